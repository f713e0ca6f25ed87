"""What a person does on the Rover page, and what they then see."""

from playwright.sync_api import expect

from tests.api.rover_calls import MAPS, dirt_map

BORDER = 12  # pixels around a map that is shown whole
COLOUR_AT = """([left, top]) => {
  const canvas = document.getElementById("canvas");
  const box = canvas.getBoundingClientRect();
  const [x, y] = [left - box.left, top - box.top].map((at) => at * devicePixelRatio);
  const pixel = [...canvas.getContext("2d").getImageData(x, y, 1, 1).data].slice(0, 3);
  const colour = "#" + pixel.map((value) => value.toString(16).padStart(2, "0")).join("");
  const names = ["rock", "hole", "dirt", "visited", "waiting", "route", "rover", "surface"];
  return names.find((name) => getComputedStyle(canvas).getPropertyValue(`--${name}`) === colour);
}"""


def open_rover(page, map_id=None):
    page.goto("/rover")
    expect(page.locator("#status")).to_have_text("Ready to run.")
    if map_id:
        page.locator("#map").select_option(map_id)
        expect(page.locator("#whereabouts")).not_to_contain_text("(121,")


def open_dirt(page, client, side=16):
    map_id = dirt_map(client, side)
    open_rover(page, map_id)
    return f"{MAPS}/{map_id}"


def point(page, x, y, side=16):
    """Where the centre of a tile is, on a square map that is shown whole."""
    box = page.locator("#canvas").bounding_box()
    scale = (min(box["width"], box["height"]) - 2 * BORDER) / side
    middle_x, middle_y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    return middle_x + (x + 0.5 - side / 2) * scale, middle_y - (y + 0.5 - side / 2) * scale


def drawn_at(page, x, y):
    return page.evaluate(COLOUR_AT, point(page, x, y))


def choose(page, name):
    page.get_by_role("radio", name=name, exact=True).check()


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end)
    page.mouse.up()


def painting(page):
    return page.expect_response(lambda response: response.url.endswith("/strokes"))


def press(page, keys):
    for key in keys:
        page.keyboard.press(key)


def upload(page, name, content):
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    page.get_by_label("Upload").set_input_files(file)
