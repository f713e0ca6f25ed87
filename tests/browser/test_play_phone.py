"""The Play page on a phone, where all that matters must be in view."""

import pytest
from playwright.sync_api import expect

import wordsearch
from tests.browser.actions import PET_LINES, PETS, button, cell, drag, start_game
from tests.browser.chromium import PHONE

LONG_CLUE = "The small animal that purrs on a warm windowsill, and chases mice through the barn"
SCREENS = [(375, 740), (320, 568), (740, 360)]


@pytest.fixture(params=SCREENS, ids=str)
def phone(request, open_page):
    width, height = request.param
    size = {"viewport": {"width": width, "height": height}}
    return open_page(**PHONE | size, reduced_motion="reduce")


def expect_whole(element):
    expect(element).to_be_in_viewport(ratio=0.99)
    assert element.evaluate("it => it.scrollHeight <= it.clientHeight + 1")


def test_a_grid_that_scrolls_says_so_and_shades_the_edges_that_hide_more(phone, client):
    rows = wordsearch.generate(words=["cat"], width=24, height=24, seed=1).puzzle.grid.rows()
    start_game(phone, client, {"grid": rows, "words": ["cat"]})
    expect(phone.locator("#status")).to_contain_text("Scroll to see all 24 × 24 letters")
    expect_whole(phone.locator("#status"))
    grid = phone.locator("#grid")
    expect(grid).to_contain_class("more-right more-below")
    grid.evaluate("grid => grid.scrollTo(9999, 9999)")
    expect(grid).to_have_class("grid more-left more-above")


def test_the_hint_for_a_long_clue_is_in_view(phone, client):
    clues = {word: f"{LONG_CLUE} {len(word)}" for word in PETS["words"]}
    start_game(phone, client, PETS | {"clues": clues})
    for count in range(1, 4):
        button(phone, "Hint").click()
        expect(phone.locator("#words .hinted")).to_have_count(count)
        expect_whole(phone.locator("#status"))
        expect_whole(phone.locator("#words .hinted").last)


def test_the_hidden_message_is_in_view_at_the_finish(phone, client):
    label = "Well done, and now go and feed all of the animals!"
    start_game(phone, client, PETS | {"hidden_message": "XQXZQ", "message_label": label})
    for line in PET_LINES.values():
        drag(phone, *line)
    expect(phone.locator("#message")).to_contain_text(label)
    for part in phone.locator("#message"), phone.locator("#finish"), cell(phone, 0, 0):
        expect_whole(part)
