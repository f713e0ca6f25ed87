import pytest
from playwright.sync_api import expect

from tests.browser.actions import HOSTILE, PETS, button
from tests.browser.network import Held, settle


@pytest.fixture(scope="module", autouse=True)
def catalogue(client):
    client.post("/v1/puzzles?tag=week 1", json=PETS).raise_for_status()
    birds = {"title": "Vögel", "language": "de", "grid": ["EULE"], "words": ["Eule"]}
    client.post("/v1/puzzles", json=birds).raise_for_status()


def names(page):
    return page.locator("#puzzles .name")


def entry(page, title):
    return page.get_by_role("listitem").filter(has_text=title)


@pytest.mark.parametrize(
    ("label", "text", "found"),
    [("Title", "VÖG", "Vögel"), ("Has the word", "eule", "Vögel"), ("Tag", "week 1", "Pets")],
)
def test_a_search_finds_its_puzzle_and_survives_a_reload(page, label, text, found):
    page.goto("/library")
    page.get_by_label(label, exact=True).fill(text)
    expect(names(page)).to_have_text([found])
    page.reload()
    expect(names(page)).to_have_text([found])


def test_the_answer_to_an_earlier_search_is_dropped(page):
    held = Held(page, "GET /v1/puzzles.*q=pets", reaches_service=True)
    page.goto("/library?q=pets")
    held.wait()
    page.get_by_label("Title").fill("vögel")
    expect(names(page)).to_have_text(["Vögel"])
    held.release()
    settle(page)
    expect(names(page)).to_have_text(["Vögel"])


def test_tags_are_edited_and_stay_text(page, client, check_accessibility):
    path = client.post("/v1/puzzles", json=PETS | {"title": "To tag"}).headers["location"]
    page.goto("/library")
    button(entry(page, "To tag"), "Tags").click()
    page.get_by_label("One a line").fill(f"year 3, {HOSTILE}")
    button(page, "Save").click()
    button(page, HOSTILE).click()
    expect(names(page)).to_have_text(["To tag"])
    assert set(client.get(path).json()["tags"]) == {"year 3", HOSTILE}
    check_accessibility(page)


def test_a_puzzle_and_its_links_can_be_deleted(page, client):
    path = client.post("/v1/puzzles", json=PETS | {"title": "To delete"}).headers["location"]
    client.post(f"{path}/links", json={})
    page.goto("/library")
    button(entry(page, "To delete"), "Links").click()
    button(entry(page, "Shared on"), "Delete").click()
    button(page.get_by_role("dialog", name="Delete this link?"), "Delete").click()
    expect(entry(page, "Shared on")).to_have_count(0)
    assert client.get(f"{path}/links").json()["links"] == []
    button(page, "Close").click()
    button(entry(page, "To delete"), "Delete").click()
    button(page.get_by_role("dialog", name="To delete"), "Delete").click()
    expect(entry(page, "To delete")).to_have_count(0)
    assert client.get(path).status_code == 404


def test_a_puzzle_opens_in_solve_and_in_make(page):
    page.goto("/library?q=pets")
    entry(page, "Pets").get_by_role("link", name="Solve").click()
    expect(page.locator("#position")).to_have_text("1 of 4")
    page.go_back()
    entry(page, "Pets").get_by_role("link", name="Make").click()
    expect(page.locator("#grid .grid-rows")).to_have_text("".join(PETS["grid"]))
    expect(page.get_by_label("Words, one a line")).to_have_value("HORSE\nDOG\nBIRD\nCAT")
