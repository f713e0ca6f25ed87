"""What holds for all pages: keys, a path prefix, accessibility and small screens."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    PET_LINES,
    button,
    create_link,
    drag,
    enter_key,
    marks,
    solve_text,
    start_game,
)
from tests.browser.chromium import PHONE

SECRET = "a-long-enough-secret-for-tests"
LOOKS = {"light desktop": {}, "dark phone": PHONE | {"color_scheme": "dark"}}


def test_a_key_is_asked_for_once_and_a_play_link_needs_none(serve, open_page):
    url = serve(api_keys=f"teacher:{SECRET}").base_url
    page = open_page(url)
    page.goto("/make")
    enter_key(page, "wrong")
    expect(page.get_by_role("dialog")).to_contain_text("not accepted")
    enter_key(page, SECRET)
    button(page, "Play").click()
    expect(page.locator("#progress")).to_be_visible()
    button(page, "Share").click()

    pupil = open_page(url)
    pupil.goto(create_link(page))
    button(pupil, "Hint").click()
    expect(marks(pupil, "hint")).to_have_count(1)
    button(pupil, "New game").click()
    button(pupil, "Start again").click()
    expect(marks(pupil, "hint")).to_have_count(0)
    expect(pupil.get_by_role("dialog")).to_have_count(0)


def test_declining_to_give_a_key_shows_the_refusal(serve, open_page):
    page = open_page(serve(api_keys=f"teacher:{SECRET}").base_url)
    page.goto("/solve")
    button(page, "Cancel").click()
    expect(page.locator("#problem")).to_contain_text("needs a key")
    solve_text(page, "WORDSEARCH 3 1 CAT {CAT}")
    enter_key(page, SECRET)
    expect(page.locator("#position")).to_have_text("1 of 1")


def test_declining_to_give_a_key_for_a_game_speaks_of_no_header(serve, open_page):
    page = open_page(serve(api_keys=f"teacher:{SECRET}").base_url)
    page.goto("/play")
    button(page, "Cancel").click()
    expect(page.locator("#problem")).to_contain_text("needs a key")
    expect(page.locator("#problem")).not_to_contain_text("Authorization")
    button(page, "Try again").click()
    enter_key(page, SECRET)
    expect(page.locator("#progress")).to_have_text("0 / 12")


@pytest.mark.parametrize("path", ["/", "/solve", "/make", "/library", "/rover", "/docs"])
def test_nothing_scrolls_sideways_on_a_narrow_screen_or_with_large_text(open_page, path):
    page = open_page(viewport={"width": 320, "height": 640})
    page.goto(path, wait_until="networkidle")
    for size in "100%", "200%":
        page.evaluate("(size) => (document.documentElement.style.fontSize = size)", size)
        page.wait_for_function("() => document.documentElement.scrollWidth <= 320")


def test_the_pages_stay_under_a_path_prefix(open_page, client):
    prefix = str(client.base_url.join("/tools/words/"))
    page = open_page(prefix)  # which fails the test for a request outside the prefix

    def strip_prefix(route):
        route.continue_(url=route.request.url.replace("/tools/words/", "/", 1))

    page.route(f"{prefix}**", strip_prefix)
    page.goto("make")
    button(page, "Play").click()
    expect(page.locator("#progress")).to_be_visible()
    button(page, "Share").click()
    link = create_link(page)
    assert link.startswith(f"{prefix}play/")
    page.goto(link)
    expect(page.locator("#progress")).to_have_text("0 / 12")
    page.go_back()
    page.get_by_role("link", name="Solve").click()
    button(page, "Planets").click()
    expect(page.locator("#position")).to_have_text("1 of 8")


@pytest.fixture(params=LOOKS.values(), ids=LOOKS)
def any_page(request, open_page):
    return open_page(**request.param, reduced_motion="reduce")


@pytest.fixture
def check_look(any_page, check_accessibility):
    def check_look():
        check_accessibility(any_page)
        width = any_page.evaluate("document.documentElement.scrollWidth")
        assert width == any_page.viewport_size["width"]

    return check_look


def test_play_is_accessible_and_fits_the_screen(any_page, client, check_look):
    start_game(any_page, client)
    drag(any_page, *PET_LINES["Cat"])
    button(any_page, "Hint").click()
    any_page.get_by_label("Cheat").check()
    expect(marks(any_page, "solution")).to_have_count(3)
    check_look()
    button(any_page, "New game").click()
    expect(any_page.get_by_role("dialog")).to_be_visible()
    check_look()


def test_solve_is_accessible_and_fits_the_screen(any_page, check_look):
    any_page.goto("/solve")
    solve_text(any_page, "WORDSEARCH 3 1 C4T {CAT}")
    any_page.get_by_text("Options", exact=True).click()
    expect(any_page.locator("#problem")).to_contain_text("Line 1")
    check_look()
    button(any_page, "With a typo").click()
    button(any_page, "Reveal").click()
    check_look()


def test_make_is_accessible_and_fits_the_screen(any_page, check_look):
    any_page.goto("/make")
    any_page.get_by_label("Shape").select_option("heart")
    expect(any_page.get_by_role("gridcell", name="blank").first).to_be_attached()
    check_look()
    button(any_page, "PDF").click()
    check_look()


def test_a_game_outlasts_a_visit_with_another_key(people, open_page):
    page = open_page(people[2].base_url)
    page.goto("/")
    enter_key(page, "the-secret-of-ann")
    button(page, "Hint").click()
    expect(marks(page, "hint")).to_have_count(1)
    for name in "bob", "ann":
        button(page, "Change key").click()
        with page.expect_navigation():
            enter_key(page, f"the-secret-of-{name}")
        expect(page.locator("#progress")).to_have_text("0 / 12")
    button(page, "New game").click()
    page.get_by_role("button", name="0 of 12").click()
    expect(marks(page, "hint")).to_have_count(1)
