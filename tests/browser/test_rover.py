import pytest
from playwright.sync_api import expect

from tests.api.rover_calls import dirt_map, paint, rows
from tests.browser.actions import HOSTILE, button, downloaded, in_firefox_too
from tests.browser.chromium import PHONE
from tests.browser.rover_actions import (
    choose,
    drag,
    drawn_at,
    open_dirt,
    open_rover,
    painting,
    point,
    press,
    upload,
)
from tests.server import wait_until
from wordsearch.limits import MAX_ADVANCE


def test_keys_and_buttons_step_go_back_and_restart(page):
    open_rover(page)
    counters = page.locator(".stats dd")
    press(page, "nnN")
    expect(counters).to_have_text(["4", "4", "3"])
    expect(page.locator("#whereabouts")).to_contain_text("At (7, 8), facing up.")
    expect(page.locator("#frames li").first).to_contain_text("(7, 8)")
    press(page, "b")
    expect(counters).to_have_text(["3", "3", "2"])
    press(page, "r")
    expect(counters).to_have_text(["1", "1", "0"])
    for name, operations in ("Step", "1"), ("Step", "2"), ("Back", "1"), ("Restart", "0"):
        button(page, name).click()
        expect(page.locator("#operations")).to_have_text(operations)


def test_space_runs_and_pauses_even_after_a_button_was_clicked(page):
    open_rover(page)
    button(page, "Slower").click()
    press(page, ["Space"])
    expect(page.locator("#status")).to_have_text("Searching…")
    expect(page.locator("#operations")).not_to_have_text("0")
    press(page, ["Space"])
    expect(page.locator("#status")).to_have_text("Paused.")
    expect(page.locator("#rate")).to_have_text("64 a second")


def test_space_presses_a_button_that_was_reached_by_keyboard(page):
    open_rover(page)
    button(page, "Step").press("Space")
    expect(page.locator("#operations")).to_have_text("1")
    expect(page.locator("#status")).to_have_text("Paused.")


def test_the_rate_doubles_and_halves_within_its_bounds_and_a_run_goes_in_ticks(page):
    open_rover(page)
    for keys, rate in ("+", "256"), ("-" * 10, "1"), ("+" * 20, "100,000"):
        press(page, keys)
        expect(page.locator("#rate")).to_have_text(f"{rate} a second")
    requests = []
    page.on("request", lambda request: requests.append(request))
    button(page, "Run").click()
    expect(page.locator("#status")).to_have_text("Found a route of 1,647 tiles.")
    advances = [each.post_data_json for each in requests if each.url.endswith("/advance")]
    assert len([each for each in advances if each["to"] < MAX_ADVANCE]) > 1


@in_firefox_too
def test_the_algorithms_stand_side_by_side_and_each_can_be_run(page):
    open_rover(page, "sample-maze")
    figures = ["422", "365", "1,748", "shortest 209", "1,167", "shortest 209"]
    expect(page.locator("#comparison td")).to_have_text(figures)
    choose(page, "A*")
    press(page, [*"+" * 10, "Space"])
    expect(page.locator("#status")).to_have_text("Found a route of 209 tiles.")
    page.locator("#map").select_option("sample-walled")
    expect(page.locator("#comparison td")).to_have_text(["3,282", "none"] * 3)
    button(page, "Run").click()
    expect(page.locator("#status")).to_have_text("The goal can’t be reached.")


def test_the_visited_ground_the_frontier_and_the_route_are_drawn(page, client):
    open_dirt(page, client)
    choose(page, "Breadth-first")
    press(page, "nnn")
    expect(page.locator("#operations")).to_have_text("3")
    shown = [drawn_at(page, *tile) for tile in [(0, 1), (0, 2), (0, 3)]]
    assert shown == ["visited", "waiting", "dirt"]
    choose(page, "Depth-first")
    press(page, ["Space"])
    expect(page.locator("#status")).to_have_text("Found a route of 31 tiles.")
    assert [drawn_at(page, 7, 7), drawn_at(page, 7, 6)] == ["route", "dirt"]


def test_the_view_follows_the_rover_until_it_is_scrolled(page, client):
    open_dirt(page, client, side=1024)
    press(page, [*"+" * 10, "Space"])
    expect(page.locator("#status")).to_have_text("Found a route of 2,047 tiles.")
    middle = point(page, 7.5, 7.5)
    page.mouse.move(*middle)
    assert min(map(int, page.locator("#pointed").inner_text().split(","))) > 900
    drag(page, middle, (middle[0] + 60, middle[1]))
    expect(button(page, "Follow")).to_have_attribute("aria-pressed", "false")


def test_the_ends_are_set_by_pointing_but_not_on_rock(page, client):
    map_id = dirt_map(client, 16)
    paint(client, map_id, (5, 5))
    open_rover(page, map_id)
    choose(page, "Start")
    page.mouse.click(*point(page, 0, 15))
    choose(page, "Goal")
    page.mouse.click(*point(page, 15, 0))
    page.mouse.click(*point(page, 5, 5))
    expect(page.get_by_role("alert")).to_contain_text("The goal (5, 5) is on rock")
    expect(page.locator("#whereabouts")).to_contain_text("From (0, 15) to (15, 0).")


@in_firefox_too
def test_the_editor_paints_lines_and_sprays_at_the_edges(page, client):
    path = open_dirt(page, client)
    choose(page, "Rock")
    with painting(page):
        drag(page, point(page, 12, 3), point(page, 18, 3))
    choose(page, "Hole")
    page.get_by_label("Brush").fill("1")
    with painting(page):
        page.mouse.click(*point(page, 0, 15))
    expected = ["2" * 16] * 16
    expected[3], expected[14:] = "2" * 12 + "0000", ["11" + "2" * 14] * 2
    assert rows(client, path) == expected


def test_painting_lands_under_the_pointer_after_zooming_and_scrolling(page, client):
    path = open_dirt(page, client, side=64)
    left, top = point(page, 40, 23, side=64)
    page.mouse.move(left, top)
    with page.expect_request("**/tiles?*"):
        page.mouse.wheel(0, -700)
    drag(page, (left, top), (left - 90, top - 55))
    choose(page, "Hole")
    with painting(page):
        page.mouse.click(left - 90, top - 55)
    assert "".join(rows(client, path)) == ("1".rjust(23 * 64 + 41, "2")).ljust(64 * 64, "2")


def test_the_keyboard_and_a_finger_can_paint(open_page, client):
    page = open_page(**PHONE)
    path = open_dirt(page, client)
    choose(page, "Rock")
    with painting(page):
        for key in "ArrowRight", "ArrowRight", "Enter":
            page.locator("#canvas").press(key)
    with painting(page):
        page.touchscreen.tap(*point(page, 15, 0))
    assert rows(client, path)[0] == "220" + "2" * 12 + "0"
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_painting_on_a_sample_makes_a_copy_and_a_buried_end_can_be_dug_out(page):
    open_rover(page, "sample-maze")
    choose(page, "Rock")
    page.mouse.click(*point(page, 1, 1, side=64))
    expect(page.locator("#status")).to_have_text("The start must be on dirt.")
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.locator("#map option:checked")).to_have_text("Maze (copy) · 64 × 64")
    choose(page, "Dirt")
    page.mouse.click(*point(page, 1, 1, side=64))
    expect(page.locator("#status")).to_have_text("Ready to run.")


def test_a_map_is_uploaded_downloaded_and_deleted(page):
    open_rover(page)
    upload(page, "bad.map", b"2 1\n7 x")
    expect(page.get_by_role("alert")).to_contain_text("Line 2, column 3")
    button(page, "Dismiss").click()
    expect(page.get_by_role("alert")).to_have_count(0)
    upload(page, f"{HOSTILE}.map", b"2 1 228 4294967295")
    expect(page.locator("#map option:checked")).to_have_text(f"{HOSTILE} · 8 × 4")
    expect(page.locator("#whereabouts")).to_contain_text("From (2, 0) to (7, 3).")
    assert downloaded(page, button(page, "Download"))[1] == b"2 1\n228 4294967295\n"
    button(page, "Delete").click()
    button(page.get_by_role("dialog"), "Delete").click()
    expect(page.locator("#map")).not_to_contain_text("8 × 4")


def test_a_new_map_and_its_search_outlast_a_reload(page):
    open_rover(page)
    button(page, "New").click()
    page.get_by_label("Name").press_sequentially(" run")
    page.get_by_label("Width").fill("12")
    button(page, "Create").click()
    expect(page.locator("#whereabouts")).to_contain_text("to (11, 47).")
    button(page, "Step").click()
    expect(page.locator("#operations")).to_have_text("1")
    page.reload()
    expect(page.locator("#operations")).to_have_text("1")
    expect(page.locator("#map option:checked")).to_contain_text("12 × 48")


def test_the_page_recovers_from_an_edit_elsewhere_and_from_a_lost_connection(page, client):
    path = open_dirt(page, client)
    paint(client, path.rpartition("/")[2], (9, 3))
    button(page, "Step").click()
    expect(page.get_by_role("alert")).to_contain_text("changed elsewhere")
    wait_until(lambda: drawn_at(page, 9, 3) == "rock", "the map to be fetched again")
    page.context.set_offline(True)
    button(page, "Run").click()
    expect(page.locator("#problem")).to_contain_text("could not be reached")
    expect(button(page, "Run")).to_be_visible()
    page.context.set_offline(False)
    button(page, "Run").click()
    expect(page.locator("#status")).to_have_text("Found a route of 31 tiles.")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_page_is_accessible(open_page, check_accessibility, scheme):
    page = open_page(color_scheme=scheme)
    open_rover(page)
    choose(page, "Rock")
    press(page, "n")
    expect(page.locator("#operations")).to_have_text("1")
    check_accessibility(page)


def test_maps_of_one_name_are_numbered(page, client):
    content = client.get(f"{open_dirt(page, client)}/file").content
    for name in "Twin", "Twin (2)", "Twin (3)":
        upload(page, "Twin.map", content)
        expect(page.locator("#map option:checked")).to_have_text(f"{name} · 16 × 16")
    button(page, "Delete").click()
    expect(page.get_by_role("dialog")).to_contain_text("Twin (3)")


def test_large_numbers_of_the_comparison_stay_on_one_line(page, client):
    open_dirt(page, client, side=1024)
    expect(page.locator("#comparison .shortest")).to_have_count(3)
    visited = page.locator("#comparison [data-algorithm=bfs] td").first
    expect(visited).to_have_text("1,048,576")
    lines = """(cell) => {
      const range = document.createRange();
      range.selectNodeContents(cell);
      return range.getClientRects().length;
    }"""
    assert visited.evaluate(lines) == 1


def test_a_sample_keeps_its_search_when_a_copy_of_it_is_painted(page):
    open_rover(page, "sample-maze")
    press(page, "nnn")
    expect(page.locator("#operations")).to_have_text("3")
    choose(page, "Rock")
    page.locator("#canvas").click()
    expect(page.locator("#map option:checked")).to_contain_text("(copy)")
    page.locator("#map").select_option("sample-maze")
    expect(page.locator("#operations")).to_have_text("3")


def test_zooming_in_the_middle_of_a_stroke_leaves_no_gap(page, client):
    path = open_dirt(page, client)
    choose(page, "Rock")
    page.mouse.move(*point(page, 1, 8))
    page.mouse.down()
    page.mouse.move(*point(page, 3, 8))
    for _ in range(2):
        button(page, "Zoom in").evaluate("button => button.click()")
    with painting(page):
        page.mouse.move(*point(page, 12, 8))
        page.mouse.up()
    painted = {
        (x, y) for y, row in enumerate(rows(client, path)) for x in range(16) if row[x] == "0"
    }
    reached = {(1, 8)}
    for _ in painted:
        reached |= {(x, y) for x, y in painted for a, b in reached if abs(x - a) + abs(y - b) == 1}
    assert len(painted) > 3
    assert reached == painted


def test_a_second_finger_ends_a_long_stroke_and_keeps_it(open_page, client):
    page = open_page(**PHONE)
    path = open_dirt(page, client)
    choose(page, "Rock")
    page.locator("#canvas").scroll_into_view_if_needed()
    browser = page.context.new_cdp_session(page)

    def touch(kind, *tiles):
        points = [dict(zip("xy", point(page, *tile), strict=True)) for tile in tiles]
        browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", (2, 8))
    touch("touchMove", (12, 8))
    with painting(page):
        touch("touchStart", (12, 8), (4, 3))
    touch("touchEnd")
    assert rows(client, path)[8] == "22" + "0" * 11 + "222"
