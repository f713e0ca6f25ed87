import json

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    HOSTILE,
    PETS,
    button,
    cell,
    downloaded,
    marks,
    point,
    solve_text,
)
from tests.browser.network import Held, settle
from tests.browser.puzzles import large_puzzle
from tests.checking.planting import own_book

THREE_WORDS = "WORDSEARCH 4 2\nCATS\nXGOD\n{CAT, DOG, CATS}"


@pytest.fixture
def page(page):
    page.goto("/solve")
    return page


def selected(page):
    return page.locator("#occurrences [aria-selected=true]")


def pick_file(page, content, name="puzzle.txt"):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_label("Open a file").set_input_files(file)


def test_next_and_previous_stop_at_the_ends(page):
    solve_text(page, THREE_WORDS)
    expect(selected(page)).to_have_accessible_name("CAT row 1, column 1, going right, hidden")
    button(page, "Previous").press("Enter")
    expect(page.locator("#position")).to_have_text("1 of 3")
    for _ in range(4):
        button(page, "Next").press("Enter")
    expect(page.locator("#position")).to_have_text("3 of 3")
    button(page, "Previous").click()
    expect(selected(page)).to_contain_text("DOG")


def test_revealing_one_and_all(page):
    solve_text(page, THREE_WORDS)
    for name, revealed in [("Reveal", 1), ("Show all", 3), ("Hide", 2), ("Show all", 3)]:
        button(page, name).click()
        expect(marks(page, "revealed")).to_have_count(revealed)
    button(page, "Hide all").click()
    expect(marks(page, "revealed")).to_have_count(0)


def test_rescanning_clears_the_highlights_and_selects_the_first(page):
    solve_text(page, THREE_WORDS)
    button(page, "Next").click()
    button(page, "Show all").click()
    button(page, "Solve").click()
    expect(page.locator("#position")).to_have_text("1 of 3")
    expect(marks(page, "revealed")).to_have_count(0)

    solve_text(page, "WORDSEARCH 2 1\nAB\n{ZEBRA}")
    expect(page.locator("#position")).to_have_text("0 of 0")
    expect(marks(page, "selected")).to_have_count(0)
    expect(button(page, "Show all")).to_be_disabled()


def test_clicks_on_a_cell_visit_the_occurrences_through_it(page):
    solve_text(page, THREE_WORDS)
    for position in ["3 of 3", "1 of 3"]:
        page.mouse.click(*point(page, 0, 1))
        expect(page.locator("#position")).to_have_text(position)


def test_an_error_leads_to_its_letter_which_typing_then_replaces(page):
    solve_text(page, "WORDSEARCH 4 2\nCAT\nXG0D\n{CAT}")
    expect(page.locator("#problem")).to_contain_text("“Digits count as letters” under Options")
    for link, letter in ("Line 3, column 3", "O"), ("Line 2, column 4", "S"):
        button(page, link).click()
        page.keyboard.type(letter)
    expect(page.get_by_label("Grid and words")).to_have_value("WORDSEARCH 4 2\nCATS\nXGOD\n{CAT}")


def test_missing_words_are_named_and_a_typo_is_marked_on_its_cell(page):
    button(page, "With a typo").click()
    expect(page.locator("#notes")).to_contain_text("Not in the grid: SPOON, TEAPOT")
    question = 'reads down from row 2, column 8. Should row 5, column 8 be "O"?'
    expect(page.locator("#notes")).to_contain_text(question)
    expect(marks(page, "typo")).to_have_count(1)
    assert marks(page, "fault").get_attribute("transform").startswith("translate(7.5 4.5)")


def test_a_warning_counts_rows_and_columns_as_the_list_does(page):
    solve_text(page, "WORDSEARCH 3 3 CAT XAX XXT {CAT}")
    expect(page.locator("#notes")).to_contain_text("reading down and right from row 1, column 1")
    first = page.get_by_role("option", selected=True).filter(has_text="CAT")
    expect(first).to_have_accessible_name("CAT row 1, column 1, going right, hidden")


@pytest.mark.parametrize(("sample", "words"), [("Planets", 8), ("Greek", 5)])
def test_the_other_samples_have_all_their_words(page, sample, words):
    button(page, sample).click()
    expect(page.locator("#summary")).to_contain_text(f"{words} words · {words} occurrences")


FILES = {
    "legacy with a carriage return for a size": b"\r\x01CATXXXXXXXXXX{CAT}",
    "utf-16": "WORDSEARCH 4 1\r\nCAFÉ\r\n{café}".encode("utf-16"),
}


@pytest.mark.parametrize("content", FILES.values(), ids=FILES)
def test_a_picked_file_is_sent_byte_for_byte(page, content):
    pick_file(page, content)
    expect(page.locator("#summary")).to_contain_text("1 word · 1 occurrence")


def test_a_dropped_file_is_solved_and_can_be_edited(page):
    drop = """(text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "pets.txt"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(drop, THREE_WORDS)
    expect(page.locator("#position")).to_have_text("1 of 3")
    expect(page.get_by_label("Grid and words")).to_have_value(THREE_WORDS)
    solve_text(page, THREE_WORDS.replace(", CATS", ""))
    expect(page.locator("#position")).to_have_text("1 of 2")


def test_a_grid_without_a_list_takes_a_separate_list_or_a_dictionary(page):
    solve_text(page, "QHORSE\nQQQQQQ")
    expect(page.locator("#notes")).to_contain_text("no word list")
    page.get_by_text("Options", exact=True).click()
    page.get_by_label("Also find").select_option("animals")
    button(page, "Solve").click()
    expect(selected(page)).to_contain_text("HORSE")
    page.get_by_label("Word list").fill("hor")
    button(page, "Solve").click()
    expect(page.locator("#summary")).to_contain_text("1 word · 2 occurrences")


def test_the_last_of_a_large_puzzle_scrolls_into_view_in_grid_and_list(page, client):
    text = large_puzzle()
    total = client.post("/v1/solve?limit=0", content=text).json()["total"]
    (last,) = client.post(f"/v1/solve?offset={total - 1}", content=text).json()["occurrences"]
    pick_file(page, text.encode())
    expect(page.locator("#position")).to_have_text(f"1 of {total:,}")
    button(page, "Show all").click()
    page.locator("#occurrences").press("End")
    expect(selected(page)).to_contain_text(last["word"])
    expect(selected(page)).to_be_in_viewport()
    for letter, place in zip(last["word"], last["cells"], strict=True):
        expect(cell(page, **place)).to_have_text(letter)
        expect(cell(page, **place)).to_be_in_viewport()
    assert page.locator("*").count() < 5000


def test_a_hostile_title_is_only_text(page):
    solve_text(page, json.dumps(PETS | {"title": HOSTILE}))
    expect(page.locator("#title")).to_have_text(HOSTILE)
    solve_text(page, json.dumps(PETS | {"words": ["<b>x</b>"]}))
    expect(page.locator("#problem")).to_contain_text("<b>x</b>")


def test_a_failed_request_says_so_and_keeps_the_text(page):
    expect(page.locator("#dictionary option[value=en]")).to_be_attached()
    page.context.set_offline(True)
    solve_text(page, THREE_WORDS)
    expect(page.locator("#problem")).to_contain_text("could not be reached")
    page.context.set_offline(False)
    button(page, "Solve").click()
    expect(page.locator("#position")).to_have_text("1 of 3")
    expect(page.locator("#problem")).to_be_empty()


def test_a_solved_puzzle_can_be_downloaded_and_played(page):
    solve_text(page, THREE_WORDS)
    page.get_by_label("Download format").select_option("legacy")
    name, content = downloaded(page, button(page, "Download"))
    assert name.endswith(".wrd")
    assert content.startswith(b"\x04\x02CATSXGOD{")
    button(page, "Play this puzzle").click()
    expect(page.locator("#progress")).to_have_text("0 / 3")


def test_folded_options_that_apply_are_named_and_can_be_cleared(page):
    page.get_by_text("Options", exact=True).click()
    page.get_by_label("List only").fill("zebra")
    page.get_by_text("Options", exact=True).click()
    pick_file(page, THREE_WORDS.encode())
    expect(page.locator("#summary")).to_contain_text("0 occurrences")
    expect(page.locator("#applied")).to_contain_text("zebra")
    button(page, "Clear options").click()
    expect(page.locator("#summary")).to_contain_text("3 occurrences")


def test_a_stored_puzzle_is_edited_as_text_and_the_edit_is_kept(page, client):
    stored = client.post("/v1/puzzles", json=PETS | {"clues": {"cat": "It purrs"}}).json()
    page.goto(f"/solve?puzzle={stored['id']}")
    area = page.get_by_label("Grid and words")
    expect(page.locator("#position")).to_have_text("1 of 4")
    mended = area.input_value().replace("H X C A T B", "H Y C A T B")
    area.fill(mended)

    page.get_by_label("Download format").select_option("json")
    puzzle = json.loads(downloaded(page, button(page, "Download"))[1])

    assert puzzle == stored["puzzle"] | {"grid": [list("HYCATB"), *stored["puzzle"]["grid"][1:]]}
    page.reload()
    expect(page.locator("#grid .grid-rows")).to_contain_text("HYCATB")


def test_an_error_in_the_separate_list_leads_to_that_list(page):
    page.get_by_text("Options", exact=True).click()
    page.get_by_label("Word list").fill("cat\nd0g")
    page.get_by_text("Options", exact=True).click()
    solve_text(page, "WORDSEARCH 4 2 CATS XGOD")
    button(page, "Line 2, column 2").click()
    expect(page.get_by_label("Word list")).to_be_focused()


def test_a_late_answer_for_an_earlier_puzzle_is_dropped(page):
    held = Held(page, "POST /v1/validate", reaches_service=True)
    button(page, "Planets").click()
    held.wait()
    button(page, "Greek").click()
    expect(page.locator("#position")).to_have_text("1 of 5")
    held.release()
    settle(page)
    expect(page.locator("#position")).to_have_text("1 of 5")


def test_the_language_picks_the_code_page_of_an_old_file(page):
    pick_file(page, "K;O;Č;K;A\nP;E;S;X;Y\n\nkočka\npes\n".encode("cp1250"))
    button(page, "Choose the language").click()
    page.get_by_label("Language").select_option("Czech")
    expect(page.locator("#grid .grid-rows")).to_contain_text("KOČKA")


def test_one_of_several_puzzles_is_picked(page):
    pick_file(
        page, b"F R O G\nX B E E\nH E N Q\nfrog, bee\n\nM O L E\nO W L Q\nA N T Z\nmole, owl, ant"
    )
    page.get_by_label("several puzzles").select_option("Puzzle 2")
    expect(page.locator("#position")).to_have_text("1 of 3")


def test_a_puzzle_that_is_pasted_over_a_picked_one_is_solved(page):
    pick_file(page, own_book(1, 3)[0], "book.pdf")
    page.get_by_label("several puzzles").select_option("Puzzle 3")
    expect(page.locator("#changed")).to_be_hidden()
    solve_text(page, THREE_WORDS)
    expect(page.locator("#summary")).to_contain_text("4 × 2")
    expect(page.get_by_label("several puzzles")).to_be_hidden()


@pytest.mark.parametrize("words", ["", "zebra"])
def test_a_puzzle_with_nothing_to_find_gets_advice_in_place_of_a_game(page, client, words):
    text = f"WORDSEARCH 3 1 CAT {{{words}}}"
    solve_text(page, text)
    button(page, "Play this puzzle").click()
    expect(page.locator("#export-problem")).to_contain_text("Type them below the grid")

    page.goto(f"/?puzzle={client.post('/v1/puzzles', content=text).json()['id']}")
    page.get_by_role("link", name="Change its word list").click()
    expect(page.locator("#summary")).to_contain_text("3 × 1")
