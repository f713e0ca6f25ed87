"""The Solve page on a 256 x 256 puzzle with 25,000 occurrences, in headless Chromium."""

import statistics
import tempfile

from tests.benchmarks.measure import figure, goal
from tests.browser.chromium import CHROMIUM, DESKTOP, NO_CHROMIUM, launched
from tests.browser.puzzles import OCCURRENCES, large_puzzle
from tests.server import running

ROUNDS = 5

# From dropping the file until the frame after its result has been painted.
OPEN = """async (text) => {
    const frame = () => new Promise(requestAnimationFrame);
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "large.txt"));
    const started = performance.now();
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    while (!document.querySelector("#grid [role=gridcell], #problem .notice")) await frame();
    await frame();
    return performance.now() - started;
}"""

# Scrolls at 1,800 pixels a second for three seconds, and gives the time between frames.
SCROLL = """async ([id, across, down]) => {
    const element = document.getElementById(id);
    element.scrollTo(0, 0);
    const times = [];
    for (let count = 0; count < 190; count++) {
        times.push(await new Promise(requestAnimationFrame));
        element.scrollBy(30 * across, 30 * down);
    }
    if (element.scrollTop < 5000) throw new Error(`${id} did not scroll`);
    return times.slice(10).map((time, index) => time - times[index + 9]);
}"""


def run():
    if not CHROMIUM:
        print(f"skipped: {NO_CHROMIUM}")
        return
    text = large_puzzle()
    with tempfile.TemporaryDirectory() as folder, running(folder) as server, launched() as browser:
        page = browser.new_page(**DESKTOP)
        times = [open_puzzle(page, server.url, text) for _ in range(ROUNDS)]
        goal("open 256 x 256, 25,000 occurrences", statistics.median(times), "ms", at_most=2000)
        figure("  the first time", times[0], "ms")
        page.get_by_role("button", name="Show all").click()
        scroll(page, "grid down, all revealed", ["grid", 0, 1])
        scroll(page, "grid diagonally, all revealed", ["grid", 1, 1])
        scroll(page, "list", ["occurrences", 0, 1])


def open_puzzle(page, url, text):
    page.goto(f"{url}/solve", wait_until="networkidle")
    milliseconds = page.evaluate(OPEN, text)
    listed = page.locator("#position").inner_text().removeprefix("1 of ")
    assert int(listed.replace(",", "")) >= OCCURRENCES
    return milliseconds


def scroll(page, name, movement):
    gaps = page.evaluate(SCROLL, movement)
    goal(f"scroll the {name}", 1000 / statistics.mean(gaps), "fps", at_least=50)
    figure("  the longest frame", max(gaps), "ms")
