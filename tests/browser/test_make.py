from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.actions import button, create_link, downloaded, marks
from tests.browser.network import Held, settle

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


def stored(client, title):
    return client.get("/v1/puzzles", params={"q": title}).json()["puzzles"]


def give_title(page, title):
    page.get_by_label("Title").fill(title)
    expect(page.locator("#title")).to_have_text(title)


def pages_of(content):
    return [sheet.extract_text() for sheet in PdfReader(BytesIO(content)).pages]


def test_a_level_sets_the_size_and_says_what_it_means(page):
    page.get_by_label("Level").select_option("1")
    expect(page.locator("#level-meaning")).to_contain_text("forwards or down")
    expect(page.locator("#summary")).to_contain_text("8 words")


def test_clues_and_secret_words_reach_the_preview_and_the_sheet(page):
    page.get_by_label("My own words").check()
    page.get_by_label("Words, one a line").fill("1. owl - it hoots\n2. robin")
    page.get_by_label("Secret words").fill("wren")
    expect(page.locator("#words li")).to_have_text(["OWLit hoots", "ROBIN", "WRENsecret"])
    button(page, "PDF").click()
    sheet, _key = pages_of(downloaded(page, button(page, "Download"))[1])
    assert "it hoots" in sheet


def test_the_printed_page_is_shown_and_letters_without_a_font_are_named(page):
    page.get_by_label("Printed page", exact=True).check()
    expect(page.locator("#page img")).to_have_js_property("naturalWidth", 794)  # A4
    page.get_by_label("Title").fill("\U00013000")
    expect(page.locator("#page-problem")).to_contain_text("No font can draw")
    expect(page.locator("#page img")).to_be_hidden()


def test_a_puzzle_is_stored_once_however_often_it_is_played_or_shared(page, client):
    give_title(page, "Only once")
    for _ in range(3):
        button(page, "Play").click()
        expect(page.locator("#progress")).to_have_text("0 / 12")
        page.goto("/make")
    [first] = stored(client, "Only once")

    client.delete(f"/v1/puzzles/{first['id']}")
    button(page, "Share").click()
    create_link(page)

    assert len(stored(client, "Only once")) == 1


def test_saving_again_after_a_lost_answer_stores_no_copy(page, client):
    give_title(page, "Lost answer")
    held = Held(page, "POST /v1/puzzles", reaches_service=True)
    button(page, "Save").click()
    held.fail()
    button(page, "Try again").click()
    expect(page.locator("#saved")).to_be_visible()
    assert len(stored(client, "Lost answer")) == 1


def test_a_cancelled_download_never_arrives(page):
    held = Held(page, "POST /v1/sets")
    downloads = []
    page.on("download", lambda download: downloads.append(download))
    button(page, "PDF").click()
    page.get_by_label("Copies").fill("200")
    button(page, "Download").click()
    held.wait()
    button(page, "Cancel").click()
    button(page, "PDF").click()
    page.get_by_label("Copies").fill("1")
    _, content = downloaded(page, button(page, "Download"))
    held.release()
    settle(page)
    assert (len(pages_of(content)), len(downloads)) == (2, 1)


def test_a_printed_set_is_printed_again_with_the_same_grids_and_key(page):
    give_title(page, "Class set")
    button(page, "PDF").click()
    page.get_by_label("Copies").fill("3")
    first = pages_of(downloaded(page, button(page, "Download"))[1])

    page.goto("/library?q=class set")
    page.get_by_role("link", name="Print again").click()

    assert pages_of(downloaded(page, button(page, "Download"))[1]) == first


@pytest.mark.parametrize("source", ["lists", "spreadsheet"])
def test_a_whole_book_is_previewed_and_printed(page, source):
    page.get_by_label("A book").check()
    if source == "lists":
        page.get_by_label("Word lists").fill("Fruit\napple, plum\n\nBirds\nowl - it hoots\nrobin")
    else:
        content = b"Fruit,Birds\r\napple,owl - it hoots\r\nplum,robin\r\n"
        file = {"name": "lists.csv", "mimeType": "text/csv", "buffer": content}
        page.get_by_label("Open a spreadsheet").set_input_files(file)
    page.get_by_text("Front pages").click()
    page.get_by_label("Author").fill("The editors")
    give_title(page, "Nature")
    expect(page.locator("#page")).to_contain_text("Page 1 of")
    button(page, "Next page").click()
    expect(page.locator("#page")).to_contain_text("Page 2 of")
    button(page, "PDF").click()
    text = "".join(pages_of(downloaded(page, button(page, "Download"))[1]))
    assert all(part in text for part in ("Nature", "The editors", "Fruit", "Birds", "it hoots"))
