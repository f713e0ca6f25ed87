"""Play links: sharing, a pupil's page, the teacher's page, and a game inside another site."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    HOSTILE,
    PET_LINES,
    PETS,
    button,
    cell,
    create_link,
    downloaded,
    drag,
    enter_key,
    expect_found,
    in_firefox_too,
    marks,
    start_game,
)
from tests.browser.network import Held

BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
    const get = () => { throw new DOMException("Blocked", "SecurityError"); };
    Object.defineProperty(window, name, { get });
}"""
LISTENER = """<!doctype html><link rel="icon" href="data:,"><script>
window.heard = [];
addEventListener("message", ({ data }) => heard.push(data));
</script>"""


def new_link(client, puzzle=PETS, **rules):
    """The ids of a new puzzle and of a link to it."""
    puzzle_id = client.post("/v1/puzzles", json=puzzle).json()["id"]
    link = client.post(f"/v1/puzzles/{puzzle_id}/links", json=rules).raise_for_status()
    return puzzle_id, link.json()["play_id"]


def enter_name(page, name):
    page.get_by_label("your name").fill(name)
    button(page, "Start").click()
    expect(page.locator("#notes")).to_contain_text(name, ignore_case=True)


def results(client, puzzle_id, play_id):
    games = client.get(f"/v1/puzzles/{puzzle_id}/links/{play_id}/games").json()["games"]
    return [(game["player"], game["found_count"]) for game in reversed(games)]


def finish(page):
    for line in PET_LINES.values():
        drag(page, *line)
    expect(page.locator("#finish")).to_be_visible()


def test_a_teacher_shares_a_link_and_watches_the_results_come_in(
    page, client, open_page, check_accessibility
):
    start_game(page, client)
    button(page, "Share").click()
    expect(page.get_by_role("dialog").get_by_text("protect nothing")).to_be_visible()
    page.get_by_label("Ask each player for a name").check()
    page.get_by_label("Offer the cheat box").uncheck()
    page.get_by_label("Hints for each game").select_option("1")
    link = create_link(page)
    page.get_by_role("link", name="QR code and results").click()
    expect(page.locator("#summary")).to_contain_text("Nobody has played")
    page.wait_for_function("() => document.querySelector('.qr').naturalWidth > 0")

    pupil = open_page()
    pupil.goto(link)
    expect(pupil.get_by_label("Your name")).to_be_focused()
    check_accessibility(pupil)
    enter_name(pupil, HOSTILE)
    expect(pupil.get_by_role("link")).to_have_count(0)
    expect(pupil.get_by_label("Cheat")).to_be_hidden()
    button(pupil, "Hint (1 left)").click()
    expect(button(pupil, "Hint (0 left)")).to_be_disabled()
    pupil.reload()
    expect(marks(pupil, "hint")).to_have_count(1)
    for word in "Cat", "Dog", "Bird":
        drag(pupil, *PET_LINES[word])

    row = page.locator("#games tr > *")
    expect(row).to_contain_text([HOSTILE, "3 / 4", "1", "Not finished"])
    expect(page.locator("#hardest bdi")).to_have_text(["Horse"], ignore_case=True)
    check_accessibility(page)
    assert HOSTILE.encode() in downloaded(page, button(page, "Download as CSV"))[1]


def test_the_results_outlast_a_lost_connection_and_end_with_their_link(page, client):
    puzzle_id, play_id = new_link(client)
    page.goto(f"/results?puzzle={puzzle_id}&link={play_id}")
    expect(page.locator("#summary")).to_contain_text("Nobody has played")
    lost = Held(page, "GET /words$")
    lost.fail()
    expect(page.locator("#problem")).to_contain_text("could not be reached")
    client.post("/v1/games", json={"play_id": play_id})
    expect(page.locator("#games th")).to_have_text(["Player 1"])
    expect(page.locator("#problem")).to_be_empty()
    client.delete(f"/v1/puzzles/{puzzle_id}")
    expect(page.locator("#rules")).to_contain_text("has been deleted")


@in_firefox_too
def test_pupils_who_take_turns_at_a_computer_each_go_on_with_their_own_game(page, client):
    ids = new_link(client, ask_name=True)
    page.goto(f"/play/{ids[1]}")
    enter_name(page, "Ada")
    drag(page, *PET_LINES["Cat"])
    expect_found(page, "Cat")
    page.get_by_role("button", name="Not ").click()
    page.reload()
    enter_name(page, "Bo")
    drag(page, *PET_LINES["Dog"])
    expect_found(page, "Dog")

    later = page.context.new_page()
    later.goto(f"/play/{ids[1]}")
    enter_name(later, "ada")
    expect_found(later, "Cat")
    finish(later)
    later.reload()
    enter_name(later, "Ada")
    expect_found(later)
    assert results(client, *ids) == [("Ada", 4), ("Bo", 1), ("Ada", 0)]


def test_without_names_a_finished_game_is_never_offered_and_an_unfinished_one_is_kept(page, client):
    ids = new_link(client)
    page.goto(f"/play/{ids[1]}")
    expect(cell(page, 0, 0)).to_be_visible()
    finish(page)
    for found in ["Cat"], ["Dog", "Bird"]:
        page.goto(f"/play/{ids[1]}")
        offers = ["Start anew"] if found == ["Cat"] else ["Start anew", "Go on with 1 of 4 found"]
        expect(page.locator("#card button")).to_have_text([re.compile(each) for each in offers])
        button(page, "Start anew").click()
        expect(cell(page, 0, 0)).to_be_visible()
        expect_found(page)
        for word in found:
            drag(page, *PET_LINES[word])
        expect_found(page, *found)
        page.get_by_label("Cheat").check()
        expect(marks(page, "solution")).to_have_count(4 - len(found))
        page.goto("/healthz")
    page.goto(f"/play/{ids[1]}")
    page.get_by_role("button", name="Go on with 1 of 4 found, begun").click()
    expect_found(page, "Cat")
    expect(page.get_by_label("Cheat")).not_to_be_checked()
    assert results(client, *ids) == [(None, 4), (None, 1), (None, 2)]


def test_the_results_show_no_answer_until_the_teacher_asks(page, client):
    puzzle = PETS | {"clues": {"cat": "It purrs", "dog": "It barks"}, "secret_words": ["horse"]}
    puzzle_id, play_id = new_link(client, puzzle)
    client.post("/v1/games", json={"play_id": play_id})
    page.goto(f"/results?puzzle={puzzle_id}&link={play_id}")
    words = page.locator("#hardest bdi")
    expect(words).to_have_text(["It barks", "It purrs", "BIRD", "A secret word"])
    page.get_by_label("Show the answers").check()
    expect(words).to_contain_text(["DOG", "CAT", "BIRD", "HORSE"])
    button(page, "Show the QR code large").click()
    backdrop = "dialog => getComputedStyle(dialog, '::backdrop').backgroundColor"
    assert page.get_by_role("dialog").evaluate(backdrop).startswith("rgb(")  # with no alpha


def test_results_that_belong_to_another_key_let_the_teacher_change_it(people, open_page):
    ann, _, visitor = people
    puzzle_id, play_id = new_link(ann)
    page = open_page(visitor.base_url)
    page.goto(f"/results?puzzle={puzzle_id}&link={play_id}")
    enter_key(page, "the-secret-of-bob")
    expect(page.locator("#rules")).to_contain_text("another key")
    button(page.get_by_role("main"), "Change key").click()
    enter_key(page, "the-secret-of-ann")
    expect(page.locator("#summary")).to_contain_text("Nobody has played")

    page.get_by_role("link", name="Library").click()
    button(page, "Change key").click()
    button(page, "Cancel").click()
    page.reload()
    expect(page.locator("#puzzles")).to_contain_text("Pets")
    button(page, "Change key").click()
    enter_key(page, "the-secret-of-bob")
    expect(page.locator("#empty")).to_contain_text("Nothing is stored")


def test_a_deleted_link_stops_the_game_and_asks_for_no_key(serve, open_page):
    client = serve(api_keys="teacher:a-long-enough-secret-for-tests")
    client.headers["Authorization"] = "Bearer a-long-enough-secret-for-tests"
    puzzle_id, play_id = new_link(client)
    page = open_page(client.base_url)
    page.goto(f"/play/{play_id}")
    expect(cell(page, 0, 0)).to_be_visible()
    client.delete(f"/v1/puzzles/{puzzle_id}/links/{play_id}")
    drag(page, *PET_LINES["Cat"])
    expect(page.locator("#card")).to_contain_text("has deleted it")
    expect(page.get_by_role("grid")).to_be_hidden()
    expect(page.get_by_role("button")).to_have_count(0)
    page.reload()
    expect(page.locator("#card")).to_contain_text("Ask for a new link")


@pytest.fixture
def other_site(tmp_path, browser_name):
    """The origin of a second site on loopback, which serves the files in `tmp_path`."""
    # Under another host's name the frame gets its own process, which Firefox's driver can't click.
    host = "127.0.0.1" if browser_name == "firefox" else "localhost"
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://{host}:{server.server_port}"
        server.shutdown()


@in_firefox_too
def test_the_snippet_plays_in_a_listed_site_without_storage(serve, open_page, other_site, tmp_path):
    client = serve(frame_origins=other_site)
    page = open_page(client.base_url, other_site=other_site)
    start_game(page, client)
    button(page, "Share").click()
    create_link(page)
    page.get_by_text("Put the game in another site").click()
    (tmp_path / "index.html").write_text(LISTENER + page.get_by_label("HTML").input_value())

    page.add_init_script(BLOCK_STORAGE)
    page.goto(other_site)
    game = page.frames[1]
    for line in PET_LINES.values():
        for end in line:
            cell(game, *end).click(force=True)  # the letters leave the pointer to their grid
    page.wait_for_function("() => heard.some(({ type }) => type === 'wordsearch:complete')")
    heard = page.evaluate("heard")
    assert (heard[0]["type"], heard[0]["found_count"]) == ("wordsearch:progress", 0)
    (complete,) = (each for each in heard if each["type"] == "wordsearch:complete")
    assert (complete["found_count"], complete["status"]) == (4, "complete")
    assert "id" not in complete
    assert game.evaluate("document.documentElement.scrollHeight - innerHeight") == 0


def test_a_site_that_is_not_listed_gets_no_game(serve, browser, other_site, tmp_path):
    client = serve(frame_origins="https://school.example")
    link = client.base_url.join(f"/play/{new_link(client)[1]}")
    (tmp_path / "index.html").write_text(f'<iframe src="{link}"></iframe>')
    with browser.new_page() as page:
        with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
            page.goto(other_site)
        expect(page.frame_locator("iframe").locator("#game")).to_have_count(0)
