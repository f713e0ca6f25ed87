"""Coming back to a book or a sheet: after a restart, and in a browser that has never seen it."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import button, create_link, downloaded
from tests.browser.network import Held
from tests.printing.reading import pdf_texts
from tests.server import serving

LISTS = (
    "Fruit\napple\ncherry\nplum\n\n"
    "Birds\n# shape: heart\nowl - it hoots\nrobbin\nwren\n\n"
    "Trees\nbirch, maple, willow"
)
SPREADSHEET = (
    'Theme,Word,Clue\nFruit,apple,\nFruit,"fig and nut",\nBirds,owl,it hoots\nBirds,robbin,'
)


@pytest.fixture
def visit(open_page, database_url):
    """Restarts the service, and gives a page in a fresh profile and a client."""
    services = []

    def stop():
        for service, page in services:
            page.context.close()
            service.__exit__(None, None, None)
        services.clear()

    def visit(path):
        stop()
        service = serving(database_url=database_url)
        client = service.__enter__()
        page = open_page(client.base_url)
        services.append((service, page))
        page.goto(path)
        return page, client

    yield visit
    stop()


def pdf_of(page, *options, is_open=False):
    if not is_open:
        button(page, "PDF").click()
    for option in options:
        page.get_by_label(option).check()
    name, content = downloaded(page, button(page, "Download"))
    return name, pdf_texts(content)


def save(page, name="Save"):
    button(page, name).click()
    expect(page.locator("#saved")).to_be_visible()


def listed(client, **query):
    return client.get("/v1/puzzles", params=query).json()["puzzles"]


def drop(page, text):
    file = {"name": "lists.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.get_by_label("Open a spreadsheet").set_input_files(file)


def lists(page):
    return page.get_by_label("Word lists")


def own_words(page):
    return page.get_by_label("Words, one a line")


def letters(page):
    expect(button(page, "Save")).to_be_enabled()
    return page.locator("#grid .grid-rows").text_content()


def start_book(page):
    page.get_by_label("A book").check()
    page.get_by_label("Title").fill("Nature Book")
    page.get_by_label("Level").select_option("2")


def changed(before, after):
    return [at for at, pair in enumerate(zip(before, after, strict=True), 1) if len(set(pair)) > 1]


def test_a_book_is_found_printed_again_and_mended_one_list_at_a_time(visit, check_accessibility):
    page, _ = visit("/make")
    start_book(page)
    lists(page).fill(LISTS)
    page.get_by_text("Front pages").click()
    page.get_by_label("Author").fill("The editors")
    button(page, "PDF").click()
    page.get_by_label("Paper").select_option("6x9")
    page.get_by_label("Answers on a page").select_option("1")
    first = pdf_of(page, "Large print", "Outline the grid", is_open=True)

    page, client = visit("/library?word=wren")
    expect(page.locator("#puzzles .name")).to_have_text(["Nature Book"])
    expect(page.locator("#puzzles")).to_contain_text("A book of 3 puzzles")
    page.get_by_role("link", name="Print again").click()
    assert pdf_of(page, is_open=True) == first
    assert first[0] == "Nature-Book.pdf"

    expect(lists(page)).to_have_value(LISTS)
    expect(page.get_by_label("Level")).to_have_value("2")
    expect(page.locator("#page")).not_to_have_attribute("aria-busy", "true")
    check_accessibility(page)
    lists(page).fill(LISTS.replace("robbin", "robin"))
    _, mended = pdf_of(page)
    assert changed(first[1], mended) == [4, 7]
    lists(page).fill(LISTS.replace("robbin", "robin").replace("Trees", "Woods"))
    assert pdf_of(page)[1] == [text.replace("Trees", "Woods") for text in mended]
    assert sorted(each["title"] for each in listed(client)) == ["Birds", "Fruit", "Woods"]


def test_a_mended_spreadsheet_changes_only_its_mended_list(visit):
    page, _ = visit("/make")
    start_book(page)
    drop(page, SPREADSHEET)
    expect(lists(page)).to_have_value("Fruit\napple\nfig and nut\n\nBirds\nowl - it hoots\nrobbin")
    _, first = pdf_of(page)
    assert "FIG AND NUT" in first[2].upper()

    page, client = visit("/library?q=nature")
    page.get_by_label("Puzzles").get_by_role("link", name="Make").click()
    expect(page.locator("#kept")).to_contain_text("Nature Book")
    drop(page, SPREADSHEET.replace("robbin", "robin"))
    expect(page.locator("#summary")).to_have_text("2 lists")
    page.wait_for_function("() => !document.querySelector('[name=lists]').value.includes('robbin')")

    assert changed(first, pdf_of(page)[1]) == [4, 5]
    assert len(listed(client)) == 2


def test_a_corrected_sheet_keeps_its_settings_tags_and_link(visit, open_page):
    page, client = visit("/make")
    page.get_by_label("My own words").check()
    own_words(page).fill("owl - it hots\nrobbin\nwren")
    page.get_by_label("Level").select_option("1")
    page.get_by_label("Shape").select_option("heart")
    button(page, "Share").click()
    link = create_link(page).rpartition("/")[2]
    grid = letters(page)
    [old] = listed(client)
    client.patch(f"/v1/puzzles/{old['id']}", json={"tags": ["3b"]}).raise_for_status()

    page, client = visit(f"/make?puzzle={old['id']}")
    expect(page.get_by_label("Shape")).to_have_value("heart")
    own_words(page).fill("owl - it hoots\nrobbin\nwren")
    page.get_by_label("Title").fill("Birds")
    page.reload()
    expect(page.locator("#title")).to_have_text("Birds")
    assert letters(page) == grid
    save(page)
    own_words(page).fill("owl - it hoots\nrobin\nwren")
    save(page)

    [new] = listed(client)
    assert (new["tags"], new["title"], new["width"]) == (["3b"], "Birds", 10)
    pupil = open_page(client.base_url)
    pupil.goto(f"/play/{link}")
    expect(pupil.get_by_text("ROBIN", exact=True)).to_be_visible()
    assert letters(page) == pupil.locator("#grid .grid-rows").text_content()
    pupil.context.close()
    save(page, "Save as a copy")
    assert [each["tags"] for each in listed(client)] == [[], ["3b"]]


def test_going_on_to_another_sheet_leaves_the_printed_one(visit):
    page, client = visit("/make")
    page.get_by_label("My own words").check()
    for words in ("cat, dog, hampster", "cat, dog, hamster", "oak, elm, birch"):
        own_words(page).fill(words)
        pdf_of(page)
    button(page, "Shuffle").click()
    pdf_of(page)

    found = [len(listed(client, word=word)) for word in ("hampster", "hamster", "oak")]
    assert found == [0, 1, 2]


def test_a_class_set_keeps_its_numbers_and_is_mended_as_one(visit):
    page, client = visit("/healthz")
    series = {"generate": {"title": "Pets", "words": ["cat", "dog", "hampster"]}, "copies": 3}
    made = client.post("/v1/sets", json={"puzzles": [series]}).json()
    client.delete(f"/v1/puzzles/{made['puzzle_ids'][1]}").raise_for_status()

    page, client = visit(f"/make?set={made['id']}")
    expect(page.locator("#summary")).to_have_text("A set of 2 puzzles")
    own_words(page).fill("cat\ndog\nhamster")
    _, (first, second, _key) = pdf_of(page)

    assert ("1. Pets" in first, "3. Pets" in second, "HAMSTER" in second) == (True, True, True)
    assert client.get(f"/v1/sets/{made['id']}").json()["numbers"] == [1, 3]


def test_an_unsaved_list_is_not_replaced_without_asking(visit):
    page, _ = visit("/make")
    start_book(page)
    lists(page).fill(LISTS)
    drop(page, SPREADSHEET)
    button(page.get_by_role("dialog", name="Replace your list?"), "Cancel").click()
    expect(lists(page)).to_have_value(LISTS)

    page.get_by_label("My own words").check()
    own_words(page).fill("mine")
    page.goto("/make?puzzle=sample")
    expect(own_words(page)).to_have_value("mine")
    button(page, "Replace").click()
    expect(own_words(page)).not_to_have_value("mine")
    save(page)  # as a copy, since the sample is read-only


def test_a_refused_or_repeated_book_leaves_no_stray_entry(visit):
    page, client = visit("/make")
    start_book(page)
    lists(page).fill(LISTS.replace("Trees", "\U00013000"))
    expect(page.locator("#page-problem")).to_contain_text("Line 12")
    button(page, "PDF").click()
    button(page, "Download").click()
    expect(page.locator("#print-problem")).to_contain_text("No font can draw")
    assert listed(client) == []

    button(page, "Cancel").click()
    lists(page).fill(LISTS)
    held = Held(page, "POST /v1/sets", reaches_service=True)
    button(page, "Save").click()
    held.fail()
    button(page, "Try again").click()
    expect(page.locator("#saved")).to_be_visible()
    pdf_of(page, "Large print")
    assert len(listed(client)) == 3


def test_a_books_warnings_lead_to_their_line(visit):
    page, _ = visit("/make")
    start_book(page)
    lists(page).fill(LISTS.replace("wren", "wren\nOwl"))
    button(page.locator("#warnings"), "Line 11").click()
    selected = "(field) => field.value.slice(field.selectionStart, field.selectionEnd)"
    assert lists(page).evaluate(selected) == "Owl"


def test_a_spreadsheet_is_not_needed_once_it_is_open(visit, tmp_path):
    page, _ = visit("/make")
    page.get_by_label("A book").check()
    (file := tmp_path / "lists.csv").write_text(SPREADSHEET)
    page.get_by_label("Open a spreadsheet").set_input_files(file)
    expect(page.locator("#summary")).to_have_text("2 lists")
    file.write_text("changed on disk")
    assert "Birds" in "".join(pdf_of(page)[1])


def puzzles_of(client):
    stored = (client.get(f"/v1/puzzles/{each['id']}").json() for each in listed(client))
    return {each["puzzle"]["title"]: (each["id"], each["puzzle"]) for each in stored}


def test_a_spreadsheets_lists_keep_their_settings_and_words_while_they_are_mended(visit):
    rows = ["A,B,Space,Clue", "# level: 4,# level: 4,Mars,", 'oak,fir,moon,"big, old - round"']
    spreadsheet = "\n".join([*rows, "elm,ash,sunn,"])
    page, client = visit("/make")
    start_book(page)
    drop(page, spreadsheet)
    expect(page.locator("#summary")).to_have_text("3 lists")
    save(page)
    before, set_id = puzzles_of(client), listed(client)[0]["set_id"]

    page, client = visit(f"/make?set={set_id}")
    expect(page.get_by_label("Level")).to_have_value("2")
    with page.expect_response("**/v1/books?to=json"):
        drop(page, spreadsheet)
    save(page)
    assert puzzles_of(client) == before
    lists(page).fill(lists(page).input_value().replace("sunn", "sun - it shines"))
    save(page)

    after = puzzles_of(client)
    _, space = after["Space"]
    assert (after["A"], after["B"], space["width"]) == (before["A"], before["B"], 12)
    assert space["words"] == ["MARS", "MOON", "SUN"]
    assert space["clues"] == {"MOON": "big, old - round", "SUN": "it shines"}


def test_a_programs_book_is_printed_as_it_is(visit):
    page, client = visit("/healthz")
    requests = [
        {"dictionary": "animals", "count": 5, "width": 12},
        {"title": "Masked", "words": ["cat", "Spider - Man"], "mask": ["#" * 9] * 3},
        {"title": "Typed", "word_list": "1. owl\n\n2. hen", "clues": {"owl": "It hoots"}},
    ]
    options = {"page": "6x9", "name_line": True, "solution": False, "heading_language": "de"}
    body = {"puzzles": [{"generate": each} for each in requests], "print": options}
    path = client.post("/v1/sets", json=body).headers["location"]
    before, exported = puzzles_of(client), pdf_texts(client.get(f"{path}/export").content)

    page.goto(f"/make?set={path.rpartition('/')[2]}")

    assert (pdf_of(page)[1], puzzles_of(client)) == (exported, before)


def test_a_tab_does_not_undo_what_was_changed_elsewhere(visit):
    page, client = visit("/make")
    start_book(page)
    lists(page).fill(LISTS)
    save(page)
    path = f"/v1/sets/{(set_id := listed(client)[0]['set_id'])}"
    request = client.get(f"{path}/request").json() | {"author": "Another tab"}
    client.post(f"/v1/sets?replaces={set_id}", json=request).raise_for_status()

    button(page, "Save").click()
    expect(page.locator("#problem")).to_contain_text("changed elsewhere")
    client.delete(f"/v1/puzzles/{listed(client)[0]['id']}").raise_for_status()
    page.reload()
    expect(page.locator("#kept")).to_contain_text("changed elsewhere")
    save(page, "Save as a copy")

    assert (client.get(f"{path}/request").json()["author"], len(listed(client))) == (
        "Another tab",
        5,
    )


def test_copies_that_are_printed_again_after_a_mend_are_one_set(visit):
    page, client = visit("/make")
    page.get_by_label("My own words").check()
    for words in ("oak, elm, birtch", "oak, elm, birch"):
        own_words(page).fill(words)
        button(page, "PDF").click()
        page.get_by_label("Copies").fill("3")
        pdf_of(page, is_open=True)

    assert len(listed(client)) == len(listed(client, word="birch")) == 3


def test_a_heading_with_an_empty_line_under_it_is_pointed_out(visit):
    page, _ = visit("/make")
    start_book(page)
    lists(page).fill("Capitals\n\nparis\nrome")
    expect(page.locator("#summary")).to_contain_text("Line 1 has no words")
