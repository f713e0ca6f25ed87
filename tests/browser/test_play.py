import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    HOSTILE,
    PET_LINES,
    PETS,
    button,
    cell,
    create_link,
    drag,
    expect_found,
    in_firefox_too,
    marks,
    point,
    start_game,
)
from tests.browser.chromium import PHONE

RECORD_TONES = """window.tones = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) {
    window.tones.push(this.frequency.value);
    start.call(this, when);
};"""


@pytest.fixture
def game(page, client):
    start_game(page, client)
    return page


def status(page):
    return page.locator("#status").inner_text()


def strongest_channel(mark):
    stroke = mark.evaluate("mark => getComputedStyle(mark).color")
    levels = [int(level) for level in stroke[4:-1].split(",")]
    return ["red", "green", "blue"][levels.index(max(levels))]


def test_a_first_visit_starts_a_game_that_stays_out_of_the_library(serve, open_page):
    client = serve()
    page = open_page(client.base_url)
    page.goto("/")
    expect(page.locator("#progress")).to_have_text("0 / 12")
    assert client.get("/v1/puzzles").json()["puzzles"] == []
    button(page, "Share").click()
    create_link(page)
    assert len(client.get("/v1/puzzles").json()["puzzles"]) == 1


def test_each_level_and_size_gives_what_the_dialog_says(game):
    for level, size in [*((level, "") for level in "12345"), ("5", "8"), ("1", "24")]:
        button(game, "New game").click()
        game.get_by_label("Theme").select_option("animals")
        game.get_by_label("Size").select_option(size)
        game.locator(f"[name=level][value='{level}']").check()
        meaning = game.get_by_role("dialog").get_by_role("status").inner_text()
        side, words = re.search(r"(\d+) . \1, (\d+) words", meaning).groups()
        expect(game.locator("option[value=en-large]")).to_have_count(0)
        button(game, "Start").click()
        expect(game.locator("#progress")).to_have_text(f"0 / {words}")
        expect(game.get_by_role("grid")).to_have_attribute("aria-rowcount", side)
    expect(game.get_by_role("heading", level=1)).to_have_text("Animals")


@pytest.mark.parametrize("screen", [(360, 640), (640, 360), (1366, 650)], ids=str)
@in_firefox_too
def test_the_words_to_find_are_in_view_with_the_largest_level(open_page, client, screen):
    page = open_page(viewport=dict(zip(("width", "height"), screen, strict=True)))
    made = client.post("/v1/generate", json={"dictionary": "animals", "level": 5, "seed": 1}).json()
    start_game(page, client, made["puzzle"])
    before = page.get_by_role("grid").bounding_box()
    for each in sorted(made["occurrences"], key=lambda each: len(each["word"]))[:6]:
        drag(page, *((each[end]["row"], each[end]["col"]) for end in ("start", "endpoint")))
    expect(page.locator("#progress")).to_have_text("6 / 24")
    for part in [
        cell(page, 0, 0),
        cell(page, 17, 17),
        *page.locator("#words li:not(.found)").all(),
    ]:
        expect(part).to_be_in_viewport(ratio=0.9)
    assert page.get_by_role("grid").bounding_box() == before


@in_firefox_too
def test_a_clue_stands_for_its_word_and_a_secret_word_is_a_bonus(page, client):
    start_game(page, client, PETS | {"clues": {"CAT": "It purrs"}, "secret_words": ["HORSE"]})
    expect(page.locator("#words")).to_contain_text("It purrs (3")
    for _ in range(3):
        with page.expect_response("**/hints"):
            button(page, "Hint").click()
        expect(button(page, "Hint")).not_to_have_attribute("aria-busy", "true")
        assert not re.search("CAT|HORSE", page.locator(".panel").inner_text() + status(page))
    for word in "Cat", "Dog", "Bird":
        drag(page, *PET_LINES[word])
    expect(page.locator("#finish")).to_contain_text("with 3 hints")
    expect(page.locator("#words li", has_text="It purrs")).to_contain_text("CAT")
    drag(page, *PET_LINES["Horse"])
    expect(page.locator("#secrets")).to_have_text("1 / 1")
    expect(page.locator("#words li", has_text="HORSE")).to_contain_text("secret word")


def test_a_hebrew_word_leaves_the_status_in_order_and_the_message_comes_last(page, client):
    message = {"hidden_message": "כןלא", "message_label": "כן, לא!", "message_direction": "rtl"}
    start_game(page, client, {"grid": ["גדןכ", "בדאל"], "words": ["דג", "דב"], **message})
    drag(page, (0, 1), (0, 0))
    expect(page.locator("#status")).to_have_text("Found \u2068דג\u2069. 1 word to go.")
    expect(page.locator("#message")).to_be_hidden()
    drag(page, (1, 1), (1, 0))
    expect(page.locator("#message strong")).to_have_text("כן, לא!")
    expect(page.locator("#message strong")).to_have_css("direction", "rtl")
    expect(marks(page, "message")).to_have_count(4)


@in_firefox_too
def test_a_whole_game_by_dragging(game):
    expect(game.locator("#words li")).to_have_text(["CAT", "DOG", "BIRD", "HORSE"])
    for start, end in PET_LINES.values():
        drag(game, start, end)
    expect_found(game, "Cat", "Dog", "Bird", "Horse")
    expect(game.locator("#finish")).to_contain_text("without help")
    button(game, "Play another").click()
    expect(game.locator("#progress")).to_have_text("0 / 12")


def test_a_sloppy_drag_is_red_then_green_and_struck_out(game):
    drag(game, (0.3, -0.3), (3.2, 4.9), release=False)
    assert strongest_channel(marks(game, "selection")) == "red"
    game.mouse.up()
    expect_found(game, "Horse")
    assert strongest_channel(marks(game, "found")) == "green"
    expect(game.locator("#words .found bdi")).to_have_css("text-decoration-line", "line-through")


def test_a_miss_clears_the_selection(game):
    drag(game, (1, 0), (1, 3))
    expect(game.locator("#status")).to_have_text("That is not one of the words.")
    expect(marks(game, "selection")).to_have_count(0)
    expect(marks(game, "pending")).to_have_count(0)
    expect_found(game)


def test_two_clicks_select_from_either_end_and_a_stray_click_spoils_no_drag(game):
    game.mouse.click(*point(game, 3, 5))
    game.mouse.click(*point(game, 0, 5))
    game.mouse.click(*point(game, 2, 1))
    drag(game, *PET_LINES["Cat"])
    expect_found(game, "Cat", "Bird")


def test_a_finger_drags_or_taps_twice(open_page, client):
    page = open_page(**PHONE)
    start_game(page, client)
    screen = page.context.new_cdp_session(page)
    for kind, rows in [("Start", [0]), ("Move", [1]), ("Move", [2]), ("Move", [3]), ("End", [])]:
        points = [dict(zip("xy", point(page, row, 5), strict=True)) for row in rows]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    for end in PET_LINES["Dog"]:
        page.touchscreen.tap(*point(page, *end))
    expect_found(page, "Dog", "Bird")


@in_firefox_too
def test_a_whole_game_by_keyboard(game):
    grid = game.get_by_role("grid")
    button(game, "New game").press("Tab")
    expect(grid).to_be_focused()
    game.keyboard.press("Enter")
    game.keyboard.press("ArrowRight")
    expect(game.locator("#announcer")).to_have_text("H X")
    expect(grid).to_have_attribute("aria-activedescendant", "grid-0-1")
    game.keyboard.press("Escape")
    row, col = 0, 1
    for to_row, to_col in (end for line in PET_LINES.values() for end in line):
        keys = ["ArrowDown"] * (to_row - row) + ["ArrowUp"] * (row - to_row)
        keys += ["ArrowRight"] * (to_col - col) + ["ArrowLeft"] * (col - to_col)
        for key in [*keys, "Enter"]:
            game.keyboard.press(key)
        row, col = to_row, to_col
    expect(game.get_by_role("heading", name="You found them all!")).to_be_focused()


def test_a_word_of_one_letter_in_a_shape_is_picked_twice(page, client):
    start_game(page, client, {"grid": ["猫犬.", ".鳥魚"], "words": ["犬"]})
    page.mouse.dblclick(*point(page, 0, 1))
    expect_found(page, "犬")


def test_the_cheat_box_shows_and_hides_the_solution(game):
    game.get_by_label("Cheat").check()
    expect(marks(game, "solution")).to_have_count(4)
    expect(game.locator("#words")).to_contain_text("row 5, column 3, going left")
    game.get_by_label("Cheat").uncheck()
    expect(marks(game, "solution")).to_have_count(0)
    expect(game.locator("#words small")).to_have_count(0)


def test_a_hint_marks_a_first_letter_until_its_word_is_found(game):
    button(game, "Hint").click()
    label = game.locator("#words .hinted").inner_text().title()
    (row, col), end = PET_LINES[label]
    expect(game.locator("#status")).to_contain_text(f"row {row + 1}, column {col + 1}")
    expect(marks(game, "hint")).to_have_count(1)
    drag(game, (row, col), end)
    expect(marks(game, "hint")).to_have_count(0)


def test_a_reload_goes_on_with_the_game_and_its_timer(page, client):
    page.clock.install()
    start_game(page, client)
    drag(page, *PET_LINES["Dog"])
    expect_found(page, "Dog")
    page.clock.fast_forward("05:00")
    page.reload()
    expect_found(page, "Dog")
    expect(page.locator("#timer")).to_contain_text("5:")


def test_success_rises_and_failure_falls_unless_muted(page, client):
    page.add_init_script(RECORD_TONES)
    start_game(page, client)
    drag(page, *PET_LINES["Dog"])
    drag(page, (1, 0), (1, 3))
    expect(page.locator("#status")).to_contain_text("not one of the words")
    page.get_by_label("Mute").check()
    drag(page, *PET_LINES["Cat"])
    expect_found(page, "Cat", "Dog")
    found_first, found_last, miss_first, miss_last = page.evaluate("tones")
    assert miss_last < miss_first < found_first < found_last
    page.reload()
    expect(page.get_by_label("Mute")).to_be_checked()


def test_a_deleted_game_gives_way_to_a_new_one(page, client):
    client.delete(f"/v1/puzzles/{start_game(page, client)}")
    page.reload()
    expect(page.locator("#progress")).to_have_text("0 / 12")


def test_a_hostile_title_and_label_are_only_text(page, client):
    start_game(page, client, PETS | {"title": HOSTILE, "labels": {"CAT": HOSTILE}})
    expect(page.get_by_role("heading", level=1)).to_have_text(HOSTILE)
    expect(page.locator("#words li").first).to_have_text(HOSTILE)
    expect(page.locator("main :is(img, script)")).to_have_count(0)
    expect(cell(page, 0, 0)).to_have_text("H")
