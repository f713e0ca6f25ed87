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


def expect_found(page, *labels):
    expect(page.locator("#words .found bdi")).to_have_text(list(labels), ignore_case=True)
    expect(marks(page, "found")).to_have_count(len(labels))


def strongest_channel(mark):
    stroke = mark.evaluate("mark => getComputedStyle(mark).color")
    levels = [int(level) for level in stroke[4:-1].split(",")]
    return ["red", "green", "blue"][levels.index(max(levels))]


def test_a_first_visit_starts_a_game_and_another_can_be_chosen(page):
    page.goto("/")
    expect(page.locator("#progress")).to_have_text("0 / 12")
    for level, words in [("Easy", 8), ("Hard", 22)]:
        button(page, "New game").click()
        page.get_by_label("Theme").select_option("animals")
        page.get_by_label(level).check()
        button(page, "Start").click()
        expect(page.locator("#progress")).to_have_text(f"0 / {words}")
    expect(page.get_by_role("heading", level=1)).to_have_text("Animals")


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


def test_a_shared_link_starts_a_fresh_game_under_its_own_rules(game, open_page):
    drag(game, *PET_LINES["Dog"])
    button(game, "Share").click()
    game.get_by_label("Offer the cheat box").uncheck()
    friend = open_page()
    friend.goto(create_link(game))
    expect(friend.locator("#progress")).to_have_text("0 / 4")
    expect(friend.get_by_label("Cheat")).to_be_hidden()
    drag(friend, *PET_LINES["Cat"])
    expect_found(friend, "Cat")
    friend.reload()
    expect_found(friend, "Cat")
    button(friend, "New game").click()
    button(friend, "Start again").click()
    expect_found(friend)


def test_a_link_that_has_ended_says_so(page):
    page.goto("/play/gone")
    expect(page.locator("#problem")).to_contain_text("link")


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
