"""The Solve page with a photo: its marks, its doubts, and correcting it."""

import io
import re

import numpy as np
import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

import wordsearch
from tests.browser.actions import button, cell
from tests.browser.chromium import PHONE
from tests.browser.network import Held

WORDS = ["anchor", "beacon", "compass", "dolphin", "harbour"]
READING_PATIENCE = 120_000  # milliseconds


class Sheet:
    """A printed puzzle as a picture, with the places of its cells."""

    def __init__(self):
        self.made = wordsearch.generate(words=WORDS, width=10, height=10, seed=1)
        drawn = wordsearch.export(self.made.puzzle, to="png", page_number=1, dpi=100)
        self.image = Image.open(io.BytesIO(drawn)).convert("RGB")
        self.cells = wordsearch.read(drawn).picture.cells
        used = {each for found in self.made.occurrences for each in found.cells}
        self.filler = [each for each in np.ndindex(10, 10) if each not in used]

    def file(self, kind="JPEG", blots=()):
        image, saved = self.image.copy(), io.BytesIO()
        for row, col in blots:
            ImageDraw.Draw(image).circle(self.cells[row][col].centre, 9, fill="black")
        image.save(saved, kind)
        return {"name": "photo", "mimeType": f"image/{kind.lower()}", "buffer": saved.getvalue()}

    def show(self, page, **how):
        page.goto("/solve")
        page.get_by_label("Take a photo").set_input_files(self.file(**how))
        expect(page.locator("#photo polyline")).to_have_count(5, timeout=READING_PATIENCE)

    def tap(self, page, row, col):
        page.locator("#photo .frame").scroll_into_view_if_needed()
        box = page.locator("#photo img").bounding_box()
        x, y = np.multiply(self.cells[row][col].centre, box["width"] / self.image.width)
        page.mouse.click(box["x"] + x, box["y"] + y)


@pytest.fixture(scope="module")
def sheet():
    return Sheet()


def answer(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    button(page.get_by_role("dialog"), "Correct").click()


def test_reading_is_shown_while_it_lasts(page, sheet):
    page.goto("/solve")
    held = Held(page, "POST /v1/validate")
    page.get_by_label("Take a photo").set_input_files(sheet.file())
    expect(page.get_by_label("Reading the picture")).to_be_visible()
    held.release()
    expect(page.get_by_label("Reading the picture")).to_be_hidden(timeout=READING_PATIENCE)


@pytest.mark.parametrize("kind", ["JPEG", "TIFF"])
def test_a_tap_corrects_a_letter_and_the_marks_follow(page, sheet, kind):
    sheet.show(page, kind=kind)
    sheet.tap(page, *next(iter(sheet.made.occurrences)).start)
    answer(page, "Letter", "q")
    expect(page.locator("#photo polyline")).to_have_count(4)
    button(page, "Correct ANCHOR").click()
    answer(page, "Word", "qnchor")
    expect(page.locator("#photo polyline")).to_have_count(5)

    page.locator("#photo svg").evaluate("marks => marks.remove()")
    shown = page.locator("#photo .frame").screenshot()
    pixels = np.array(Image.open(io.BytesIO(shown)).convert("RGB"))
    assert np.ptp(pixels, axis=2).max() < 30, "the picture itself has coloured marks"


def test_every_edit_applies_to_the_one_puzzle_on_a_slow_link_too(page, sheet):
    sheet.show(page)
    area = page.get_by_label("Grid and words")
    area.fill(area.input_value() + "\nZEBRA")
    first, second = sheet.filler[:2]
    sheet.tap(page, *first)
    expect(page.get_by_role("dialog")).to_be_visible()
    held = Held(page, "POST /v1/validate", times=None)
    answer(page, "Letter", "ä")
    sheet.tap(page, *second)
    answer(page, "Letter", "ö")
    expect(area).to_have_value(re.compile("ä.*ö.*ZEBRA", re.DOTALL))
    held.release()
    expect(cell(page, *first)).to_have_text("Ä")
    expect(cell(page, *second)).to_have_text("Ö")
    expect(page.locator("#notes")).to_contain_text("Not in the grid: ZEBRA")


def test_each_doubt_stays_until_it_is_answered(page, sheet):
    sheet.show(page, blots=sheet.filler[10:60:10])
    doubts, boxes = button(page.locator("#notes"), "Correct"), page.locator("#photo .doubt")
    expect(doubts).to_have_count(5)
    doubts.first.click()
    for typed in "NM", "4", "?":
        answer(page, "Letter", typed)
        expect(page.get_by_role("dialog")).to_contain_text("A cell holds one letter")
    page.get_by_role("dialog").get_by_role("button").first.click()  # the letter as it was read
    expect(doubts).to_have_count(4)
    expect(boxes).to_have_count(4)

    area = page.get_by_label("Grid and words")
    area.fill(area.input_value() + "\nZEBRA")
    page.reload()
    expect(page.locator("#notes")).to_contain_text("ZEBRA")
    expect(doubts).to_have_count(4)
    button(page, "Planets").click()
    expect(page.locator("#summary")).to_contain_text("8 words")
    expect(doubts).to_have_count(0)


def test_on_a_phone_the_grid_fills_the_width_and_one_word_stands_out(
    open_page, sheet, check_accessibility
):
    page = open_page(**PHONE)
    sheet.show(page)

    def grid_width():
        first, *_, last = sheet.cells[0]
        share = (last.centre[0] - first.centre[0]) * 10 / 9 / sheet.image.width
        return share * page.locator("#photo img").bounding_box()["width"]

    cut = grid_width()
    assert cut > 0.85 * page.locator("#photo").bounding_box()["width"]
    button(page, "Next").click()
    opacities = page.locator("#photo polyline").evaluate_all(
        "lines => lines.map((line) => Number(getComputedStyle(line).opacity))"
    )
    assert opacities.pop(1) > 3 * max(opacities)
    expect(page.locator("#photo .frame")).to_be_in_viewport(ratio=1)
    check_accessibility(page)
    button(page, "Whole picture").click()
    assert grid_width() < cut


def test_typing_keeps_the_photo_and_a_list_that_is_not_in_the_text_yet(page, sheet):
    sheet.show(page)
    page.get_by_text("Options", exact=True).click()
    page.get_by_label("Word list").fill("zebra")
    area = page.get_by_label("Grid and words")
    grid, _ = area.input_value().split("Words:")
    area.fill("")
    area.fill(f"{grid}Words:\nanchor")
    button(page, "Solve").click()
    expect(page.locator("#notes")).to_contain_text("Not in the grid: ZEBRA")
    expect(page.locator("#photo polyline")).to_have_count(1)
    expect(page.locator("#photo")).to_be_visible()
