"""The Play page with lost requests, several games and several tabs."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import PET_LINES, PETS, button, drag, expect_found, marks, start_game
from tests.browser.network import Held, settle


@pytest.fixture
def under_way(page, client):
    page.clock.install()
    start_game(page, client)
    drag(page, *PET_LINES["Dog"])
    expect_found(page, "Dog")
    return page


def choose_new_game(page):
    button(page, "New game").click()
    button(page, "Start").click()


@pytest.mark.parametrize("reaches_service", [False, True])
def test_a_guess_without_an_answer_holds_up_no_other_and_is_tried_again(under_way, reaches_service):
    page = under_way
    place = page.get_by_role("grid").bounding_box()
    lost = Held(page, "POST /guesses$", reaches_service=reaches_service)
    drag(page, *PET_LINES["Cat"])
    lost.wait()
    drag(page, *PET_LINES["Bird"])
    expect(page.locator("#status")).to_contain_text("BIRD")
    lost.time_out()
    expect(page.locator("#problem")).to_contain_text("did not answer")
    assert page.get_by_role("grid").bounding_box() == place
    button(page, "Try again").click()
    expect(page.locator("#status")).to_contain_text("CAT")
    expect_found(page, "Cat", "Dog", "Bird")
    expect(marks(page, "pending")).to_have_count(0)


def test_a_failed_guess_goes_along_with_the_next(under_way):
    lost = Held(under_way, "POST /guesses$")
    drag(under_way, *PET_LINES["Cat"])
    lost.fail()
    expect(under_way.locator("#problem")).to_contain_text("could not be reached")
    drag(under_way, *PET_LINES["Bird"])
    expect_found(under_way, "Cat", "Dog", "Bird")


def test_a_late_answer_does_not_undo_a_later_one(under_way):
    late = Held(under_way, "GET /v1/games/", reaches_service=True)
    drag(under_way, *PET_LINES["Cat"])
    late.wait()
    drag(under_way, *PET_LINES["Bird"])
    expect_found(under_way, "Cat", "Dog", "Bird")
    late.release()
    expect(marks(under_way, "pending")).to_have_count(0)
    expect_found(under_way, "Cat", "Dog", "Bird")


def test_the_cheat_box_goes_back_if_its_request_fails(under_way):
    lost = Held(under_way, "PATCH /v1/games/")
    under_way.get_by_label("Cheat").check()
    lost.fail()
    expect(under_way.get_by_label("Cheat")).not_to_be_checked()


def test_restart_asks_first(under_way):
    for answer, found in ("Cancel", ["Dog"]), ("Start again", []):
        button(under_way, "New game").click()
        button(under_way, "Restart").click()
        button(under_way.get_by_role("dialog", name="Start again?"), answer).click()
        expect_found(under_way, *found)


def test_cancelling_a_slow_start_keeps_the_game(under_way):
    slow = Held(under_way, "POST /v1/games$", reaches_service=True)
    choose_new_game(under_way)
    slow.wait()
    button(under_way, "Cancel").click()
    slow.release()
    settle(under_way)
    expect_found(under_way, "Dog")
    under_way.reload()
    expect_found(under_way, "Dog")


def test_a_game_is_kept_when_a_stored_puzzle_is_played(under_way, client):
    start_game(under_way, client, PETS | {"title": "Another"})
    expect(under_way.locator("#status")).to_contain_text("earlier game is kept")
    button(under_way, "New game").click()
    button(under_way, "Pets · 1 of 4").click()
    expect_found(under_way, "Dog")


def test_a_new_game_in_a_second_tab_leaves_the_first_its_own(under_way):
    second = under_way.context.new_page()
    second.goto("/")
    expect_found(second, "Dog")
    choose_new_game(second)
    expect(second.locator("#progress")).to_have_text("0 / 12")
    under_way.reload()
    expect_found(under_way, "Dog")


def test_a_dead_id_is_left_behind_once_a_game_has_begun(page):
    page.goto("/?puzzle=dead0beef")
    expect(page.locator("#card")).to_contain_text("no longer there")
    expect(page.locator("main")).not_to_contain_text("dead0beef")
    choose_new_game(page)
    expect(page.locator("#progress")).to_have_text("0 / 12")
    letters = page.get_by_role("grid").text_content()
    page.reload()
    expect(page.get_by_role("grid")).to_have_text(letters)


@pytest.mark.parametrize("reaches_service", [False, True])
def test_a_hint_that_is_tried_again_costs_one(under_way, reaches_service):
    page = under_way
    lost = Held(page, "POST /hints$", reaches_service=reaches_service)
    button(page, "Hint").click()
    lost.fail()
    button(page, "Try again").click()
    expect(page.locator("#words .latest")).to_have_text("CAT")
    for word in "Cat", "Bird", "Horse":
        drag(page, *PET_LINES[word])
    expect(page.locator("#finish")).to_contain_text("with 1 hint.")
