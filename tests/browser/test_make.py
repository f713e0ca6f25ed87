from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.actions import PETS, button, create_link, downloaded, marks

WORDS = "Ice cream, sunshine\nbeach"


@pytest.fixture
def page(page):
    page.goto("/make")
    expect(page.locator("#summary")).to_contain_text("12 words")
    return page


def use_own_words(page):
    page.get_by_label("My own words").check()
    page.get_by_label("Words, one a line").fill(WORDS)
    expect(page.locator("#summary")).to_contain_text("3 words")


def letters(page):
    return page.locator("#grid .grid-rows").text_content()


def test_the_preview_follows_every_field(page):
    use_own_words(page)
    page.get_by_label("Title").fill("Summer")
    page.get_by_label("Language").select_option("French")
    page.get_by_label("Shape").select_option("heart")
    page.get_by_label("Width").fill("15")
    page.get_by_label("Height").fill("13")
    for direction in page.locator("[name=directions]:not([value=E])").all():
        direction.uncheck()
    page.get_by_label("Hidden message").fill("été")
    with page.expect_response("**/v1/generate") as response:
        button(page, "Shuffle").click()
    made = response.value.json()
    expect(page.locator("#summary")).to_have_text("15 × 13 · 3 words")
    expect(page.locator("#title")).to_have_text("Summer")
    expect(page.locator("#words")).to_contain_text("Ice cream")
    expect(marks(page, "revealed")).to_have_count(3)
    assert made["puzzle"]["hidden_message"] == "ETE"
    assert made["puzzle"]["grid"][-1][0] is None
    assert {occurrence["direction"] for occurrence in made["occurrences"]} == {"E"}


def test_a_title_leaves_the_grid_alone_and_shuffling_does_not(page):
    before = letters(page)
    page.get_by_label("Title").fill("Zoo")
    expect(page.locator("#title")).to_have_text("Zoo")
    assert letters(page) == before
    button(page, "Shuffle").click()
    expect(page.locator("#grid .grid-rows")).not_to_have_text(before)


def test_words_that_do_not_fit_are_named_and_nothing_typed_is_lost(page):
    use_own_words(page)
    page.get_by_label("Width").fill("5")
    page.get_by_label("Height").fill("5")
    expect(page.locator("#problem")).to_contain_text("SUNSHINE", ignore_case=True)
    expect(button(page, "Play")).to_be_disabled()
    page.reload()
    expect(page.get_by_label("Words, one a line")).to_have_value(WORDS)
    page.get_by_label("Width").fill("10")
    expect(page.locator("#summary")).to_have_text("10 × 5 · 3 words")


def test_the_previewed_puzzle_is_the_one_shared_and_played(page, open_page):
    previewed = letters(page)
    button(page, "Share").click()
    friend = open_page()
    friend.goto(create_link(page))
    expect(friend.get_by_label("Cheat")).to_be_visible()
    assert letters(friend) == previewed
    button(page, "Done").click()
    button(page, "Play").click()
    expect(page.locator("#progress")).to_have_text("0 / 12")
    assert letters(page) == previewed


@pytest.mark.parametrize("copies", [1, 3])
def test_a_pdf_has_a_different_page_for_each_copy(page, copies):
    use_own_words(page)
    button(page, "PDF").click()
    page.get_by_label("Copies").fill(str(copies))
    page.get_by_label("Answer pages").uncheck()
    name, content = downloaded(page, button(page, "Download"))
    assert name.endswith(".pdf")
    assert len({sheet.extract_text() for sheet in PdfReader(BytesIO(content)).pages}) == copies


def test_a_stored_puzzle_and_its_links_can_be_deleted(page, client):
    path = client.post("/v1/puzzles", json=PETS).headers["location"]
    play_id = client.post(f"{path}/links", json={}).json()["play_id"]
    button(page, "Stored puzzles").click()
    entry = page.get_by_role("listitem").filter(has_text="Pets")
    button(entry, "Links").click()
    link = page.get_by_role("listitem").filter(has_text=play_id)
    button(link, "Delete").click()
    button(page.get_by_role("dialog", name="Delete this link?"), "Delete").click()
    expect(link).to_have_count(0)
    assert client.get(f"{path}/links").json()["links"] == []
    page.keyboard.press("Escape")
    button(entry, "Delete").click()
    button(page.get_by_role("dialog", name="Delete this puzzle?"), "Delete").click()
    expect(entry).to_have_count(0)
    assert client.get(path).status_code == 404


def test_a_stored_puzzle_opens_in_solve(page, client):
    client.post("/v1/puzzles", json=PETS | {"title": "To solve"})
    button(page, "Stored puzzles").click()
    page.get_by_role("link", name="To solve").click()
    expect(page.locator("#position")).to_have_text("1 of 4")
