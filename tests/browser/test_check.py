"""Checking a book or a zip on the Solve page."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.actions import HOSTILE, button, downloaded, marks, solve_text
from tests.browser.test_solve import pick_file
from tests.checking.planting import FARM, SEA, own_book, zip_of
from tests.formats.test_keys import as_text

SLOW = {"timeout": 60_000}  # a child process has to start


@pytest.fixture
def page(page):
    page.goto("/solve")
    return page


def faulty(page):
    return page.locator("#faulty > li")


def test_a_book_is_checked_and_each_fault_can_be_opened(page):
    book, faults = own_book(1, 5, ["obscenity", "misprinted key"])
    page_of = {code: number for number, code, _ in faults}
    pick_file(page, book, "book.pdf")
    button(page, "Check all 5 puzzles").click(**SLOW)
    expect(page.locator("#check-summary")).to_contain_text("Failed: 2 errors, 0 warnings", **SLOW)

    for code, cells in (("key_mismatch", 1), ("offensive_word", 4)):
        item = faulty(page).filter(has_text=f"page {page_of[code]}:")
        expect(item).to_contain_text("row ")
        item.get_by_role("button").click()
        expect(marks(page, "noted")).to_have_count(cells)
    expect(faulty(page)).to_have_count(2)

    name, report = downloaded(page, button(page, "Report as CSV"))
    assert (name, report.count(b'"book.pdf"') > 2) == ("Check-report.csv", True)
    assert downloaded(page, button(page, "Report as PDF"))[1].startswith(b"%PDF")


def test_a_zip_lists_its_faulty_files_and_opens_one_at_its_line(page):
    titled = json.dumps({"title": HOSTILE, "grid": ["DOG"], "words": ["owl"]})
    files = {"ok.txt": "WORDSEARCH 3 1 CAT {CAT}", HOSTILE: titled, "sound.mp3": b"ID3\x03"}
    pick_file(page, zip_of(files | {"short.txt": "WORDSEARCH 3 2\nCAT\nGO\n{CAT}"}), "all.zip")
    button(page, "Check all puzzles").click()
    expect(faulty(page)).to_contain_text([HOSTILE, "a sound or a video", "short.txt"], **SLOW)

    faulty(page).first.get_by_role("button").click()
    expect(page.locator("#title")).to_have_text(HOSTILE)
    faulty(page).last.get_by_role("button").click()
    expect(page.locator("#problem")).to_contain_text("Row 2 has 2 cells")
    text = page.get_by_label("Grid and words")
    expect(text).to_be_focused()
    page.keyboard.type("D")
    expect(text).to_have_value("WORDSEARCH 3 2\nCAT\nGOD\n{CAT}")

    pick_file(page, files["ok.txt"].encode())
    expect(page.locator("#check")).to_be_hidden()


def test_a_text_whose_first_puzzle_cannot_be_read_is_offered_too(page):
    slipped = SEA._replace(rows=[SEA.rows[0], SEA.rows[1][1:], *SEA.rows[2:]])
    solve_text(page, as_text([("Sea", slipped), ("Farm", FARM)]))
    expect(button(page, "Check all puzzles")).to_be_visible()
    page.get_by_label("Grid and words").fill(as_text([("Sea", SEA), ("Farm", FARM)]))
    expect(page.locator("#check")).to_be_hidden()
    button(page, "Solve").click()
    button(page, "Check all 2 puzzles").click()
    expect(page.locator("#check-summary")).to_contain_text("Passed: 0 errors, 0 warnings")

    page.get_by_label("Grid and words").fill(as_text([("Sea", SEA), ("Again", SEA)]))
    button(page, "Solve").click()
    button(page, "Check all 2 puzzles").click()
    expect(faulty(page)).to_contain_text(["Puzzle 2: "])
