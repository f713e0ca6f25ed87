"""What a person does on the pages, and what they then see."""

import pytest
from playwright.sync_api import expect

in_firefox_too = pytest.mark.parametrize("browser_name", ["chromium", "firefox"])

# CAT runs right, DOG left, BIRD down, and HORSE down and right.
PETS = {
    "title": "Pets",
    "grid": ["HXCATB", "QOXZQI", "ZXRQXR", "XQZSZD", "GODXEQ"],
    "words": ["Horse", "Dog", "Bird", "Cat"],
}
PET_LINES = {
    "Cat": ((0, 2), (0, 4)),
    "Dog": ((4, 2), (4, 0)),
    "Bird": ((0, 5), (3, 5)),
    "Horse": ((0, 0), (4, 4)),
}
HOSTILE = "<img src=x onerror=alert(1)><script>alert(2)</script>"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def cell(page, row, col):
    return page.locator(f"#grid-{row}-{col}")


def marks(page, layer):
    return page.locator(f"#grid .grid-marks .{layer} rect")


def point(page, row, col):
    """Where a cell's centre is on the screen. Fractions lie between centres."""
    box = cell(page, 0, 0).bounding_box()
    return box["x"] + (col + 0.5) * box["width"], box["y"] + (row + 0.5) * box["height"]


def drag(page, start, end, release=True):
    page.mouse.move(*point(page, *start))
    page.mouse.down()
    page.mouse.move(*point(page, *end), steps=3)
    if release:
        page.mouse.up()


def downloaded(page, trigger):
    """The name and bytes of the file that a click on `trigger` saves."""
    with page.expect_download() as download:
        trigger.click()
    return download.value.suggested_filename, download.value.path().read_bytes()


def start_game(page, client, puzzle=PETS):
    puzzle_id = client.post("/v1/puzzles", json=puzzle).raise_for_status().json()["id"]
    page.goto(f"./?puzzle={puzzle_id}")
    expect(cell(page, 0, 0)).to_be_visible()
    return puzzle_id


def expect_found(page, *labels):
    expect(page.locator("#words .found > bdi")).to_have_text(list(labels), ignore_case=True)
    expect(marks(page, "found")).to_have_count(len(labels))


def solve_text(page, text):
    page.get_by_label("Grid and words").fill(text)
    button(page, "Solve").click()


def create_link(page):
    """Finishes the open share dialog, and gives the link's address."""
    button(page, "Create link").click()
    return page.get_by_label("Play link").input_value()


def enter_key(page, key):
    page.get_by_label("API key").fill(key)
    button(page, "Continue").click()
