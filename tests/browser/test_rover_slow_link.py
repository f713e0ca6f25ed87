"""The Rover page while requests are delayed, fail or hang."""

import re
from collections import Counter
from itertools import pairwise

from playwright.sync_api import expect

from tests.api.rover_calls import MAPS, answer, rows
from tests.browser.actions import button, downloaded
from tests.browser.network import Held, settle
from tests.browser.rover_actions import (
    choose,
    drawn_at,
    open_dirt,
    open_rover,
    point,
    press,
    upload,
)


def named_map(client, name):
    return answer(client.post(MAPS, params={"name": name}, json={"width": 16, "height": 16}))["id"]


def test_delete_waits_for_the_chosen_map_and_deletes_the_one_it_names(page, client):
    chosen, other = named_map(client, "Chosen"), named_map(client, "Other")
    open_rover(page, other)
    opening = Held(page, f"GET /maps/{chosen}$")
    page.locator("#map").select_option(chosen)
    opening.wait()
    expect(button(page, "Delete")).to_be_disabled()
    opening.release()
    button(page, "Delete").click()
    expect(page.get_by_role("dialog")).to_contain_text("Chosen")
    button(page.get_by_role("dialog"), "Delete").click()
    expect(page.locator("#map option:checked")).to_contain_text("Other")
    assert [client.get(f"{MAPS}/{each}").status_code for each in (chosen, other)] == [404, 200]


def test_a_map_that_fails_to_open_leaves_the_old_one_chosen(page):
    open_rover(page)
    opening = Held(page, "POST /searches$", times=None)
    page.locator("#map").select_option("sample-maze")
    expect(page.locator("#status")).to_have_text("Opening the map…")
    page.context.set_offline(True)
    opening.fail()
    expect(page.locator("#map")).to_have_value("sample-terrain")
    page.context.set_offline(False)
    button(page.locator("#problem"), "Try again").click()
    expect(page.locator("#map")).to_have_value("sample-maze")


def test_a_download_has_every_stroke_before_it(page, client):
    path = open_dirt(page, client)
    first_stroke = Held(page, "POST /strokes$")
    choose(page, "Rock")
    for x in range(4):
        page.mouse.click(*point(page, x, 8))
    assert [drawn_at(page, x, 8) for x in range(3)] == ["rock"] * 3
    with page.expect_download() as download:
        button(page, "Download").click()
        first_stroke.release()
    assert rows(client, path)[8].startswith("00002")
    assert download.value.path().read_bytes() == client.get(f"{path}/file").content


def test_nothing_is_painted_during_an_upload(page, client):
    path = open_dirt(page, client)
    content = client.get(f"{path}/file").content
    uploading = Held(page, r"POST /maps\?")
    choose(page, "Rock")
    upload(page, "Incoming.map", content)
    expect(page.locator("#canvas")).to_have_attribute("aria-busy", "true")
    page.mouse.click(*point(page, 8, 8))
    uploading.release()
    expect(page.locator("#map option:checked")).to_contain_text("Incoming")
    assert downloaded(page, button(page, "Download"))[1] == content
    assert client.get(f"{path}/file").content == content


def test_each_map_keeps_its_goal_and_search(page, client):
    map_id = open_dirt(page, client).rpartition("/")[2]
    choose(page, "Goal")
    page.mouse.click(*point(page, 9, 4))
    button(page, "Step").click()

    def expect_kept():
        expect(page.locator("#whereabouts")).to_contain_text("to (9, 4).")
        expect(page.locator("#operations")).to_have_text("1")
        expect(page.locator("#map")).to_have_value(map_id)

    expect_kept()
    page.locator("#map").select_option("sample-maze")
    expect(page.locator("#whereabouts")).to_contain_text("to (61, 61).")
    page.locator("#map").select_option(map_id)
    expect_kept()
    page.get_by_role("link", name="API").click()
    expect(page.locator(".opblock").first).to_be_visible()
    page.go_back()
    expect_kept()


def test_edits_made_without_a_connection_are_saved_when_it_is_back(page, client):
    path = open_dirt(page, client)
    page.context.set_offline(True)
    choose(page, "Rock")
    page.mouse.click(*point(page, 3, 8))
    choose(page, "Goal")
    page.mouse.click(*point(page, 9, 4))
    expect(page.locator("#problem")).to_contain_text("could not be reached")
    page.context.set_offline(False)
    expect(page.locator("#status")).to_have_text("Ready to run.")
    expect(page.locator("#whereabouts")).to_contain_text("to (9, 4).")
    expect(page.locator("#comparison .shortest")).to_have_count(3)
    expect(page.get_by_role("alert")).to_have_count(0)
    assert rows(client, path)[8][3] == "0"


def test_the_comparison_recovers_by_itself(page):
    comparing = Held(page, "POST /advance$")
    open_rover(page)
    comparing.fail()
    expect(page.locator("#comparison .shortest")).to_have_count(2)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_failed_comparison_does_not_move_the_map_under_the_pointer(page):
    page.set_viewport_size({"width": 1280, "height": 600})
    comparing = Held(page, "POST /advance$")
    open_rover(page)
    place = page.locator("#canvas").bounding_box()
    comparing.wait()
    page.context.set_offline(True)
    comparing.fail()
    expect(page.locator("#comparison-problem")).to_contain_text("could not be reached")
    assert page.locator("#canvas").bounding_box() == place


def test_a_step_whose_answer_is_lost_still_shows(page):
    page.clock.install()
    open_rover(page)
    expect(page.locator("#comparison .shortest")).to_have_count(2)
    step = Held(page, "POST /advance$", reaches_service=True)
    button(page, "Step").click()
    step.time_out()
    settle(page)
    expect(page.locator("#operations")).to_have_text("1")


def test_a_map_that_was_deleted_elsewhere_gives_way_to_another(page, client):
    client.delete(open_dirt(page, client))
    button(page, "Step").click()
    expect(page.locator("#problem")).to_contain_text("deleted elsewhere")
    expect(page.locator("#status")).to_have_text("Ready to run.")


def test_trying_a_lost_step_again_makes_no_second_one(page):
    page.clock.install()
    open_rover(page)
    expect(page.locator("#comparison .shortest")).to_have_count(2)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)  # or the page recovers by itself
    step = Held(page, "POST /advance$", reaches_service=True)
    button(page, "Step").click()
    step.fail()
    with page.expect_response("**/frames?*"):
        button(page, "Try again").click()
    expect(page.locator("#status")).to_have_text("Paused.")
    expect(page.locator("#operations")).to_have_text("1")


def test_a_run_makes_up_for_a_slow_answer_and_finish_ends_it_at_once(page):
    open_rover(page)
    expect(page.locator("#comparison .shortest")).to_have_count(2)
    counts = [0]
    page.on("request", lambda it: it.post_data and counts.append(it.post_data_json["to"]))
    button(page, "Run").click()
    expect(page.locator("#operations")).not_to_have_text(re.compile("^[01]$"))
    slow = Held(page, "POST /advance$")
    slow.wait()
    page.wait_for_timeout(1000)
    with page.expect_request("**/advance"):
        slow.release()
    button(page, "Finish").click()
    expect(page.locator("#status")).to_contain_text("Found a route")
    assert max(after - before for before, after in pairwise(counts[:-1])) >= 128


def test_many_clicks_during_one_request_are_saved_together_and_shown_once(page, client):
    path = open_dirt(page, client)
    expect(page.locator("#comparison .shortest")).to_have_count(3)
    first_stroke = Held(page, "POST /strokes$")
    asked = Counter()
    page.on("request", lambda request: asked.update(re.findall(r"/(strokes|tiles)", request.url)))
    choose(page, "Rock")
    for x in range(16):
        page.mouse.click(*point(page, x, 8))
    first_stroke.release()
    expect(page.locator("#comparison td").last).to_contain_text("none")
    assert rows(client, path)[8] == "0" * 16
    assert asked == {"strokes": 2, "tiles": 1}


def test_goals_and_steps_that_wait_are_sent_together(page, client):
    open_dirt(page, client)
    expect(page.locator("#comparison .shortest")).to_have_count(3)
    refreshes = []
    page.on("request", lambda request: "/tiles" in request.url and refreshes.append(request))
    first_goal = Held(page, "POST /searches$")
    choose(page, "Goal")
    for x in range(16):
        page.mouse.click(*point(page, x, 12))
    press(page, "n" * 9)
    first_goal.release()
    expect(page.locator("#operations")).to_have_text("9")
    expect(page.locator("#whereabouts")).to_contain_text("to (15, 12).")
    assert len(refreshes) == 2
