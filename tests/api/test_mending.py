"""Keeping a book or a sheet with its request, and correcting it."""

import pytest

from tests.api.checks import refusal
from tests.api.test_catalogue import found
from tests.printing.reading import pdf_texts
from wordsearch.storage import puzzles, sets

LISTS = {"Fruit": "apple\nplum", "Birds": "owl - it hots\nrobbin", "Trees": "birch\nmaple"}
BOOK = {
    "title": "Nature Book",
    "contents": True,
    "print": {"page": "6x9", "solution": True, "answers_per_page": 1},
    "puzzles": [{"generate": {"title": title, "word_list": text}} for title, text in LISTS.items()],
}


@pytest.fixture
def client(serve):
    return serve()


@pytest.fixture
def book(client):
    return client.post("/v1/sets", json=BOOK).raise_for_status().json()


def request_of(client, book):
    return client.get(f"/v1/sets/{book['id']}/request").raise_for_status().json()


def correct(client, book, request):
    return client.post("/v1/sets", json=request, params={"replaces": book["id"]})


def printed(client, book, **query):
    return pdf_texts(client.get(f"/v1/sets/{book['id']}/export", params=query).content)


def grid_of(client, puzzle_id):
    return client.get(f"/v1/puzzles/{puzzle_id}").json()["puzzle"]["grid"]


def test_a_book_is_one_entry_and_prints_whole_under_its_own_name(client, book):
    file = client.get(f"/v1/sets/{book['id']}/export")

    assert file.headers["content-disposition"] == 'attachment; filename="Nature-Book.pdf"'
    assert (len(pdf_texts(file.content)), len(printed(client, book, solution=False))) == (10, 7)
    for query in ({}, {"q": "nature b"}, {"q": "birds"}, {"word": "maple"}):
        [entry] = client.get("/v1/puzzles", params=query | {"collapse_sets": True}).json()[
            "puzzles"
        ]
        assert (entry["set_title"], entry["set_size"]) == ("Nature Book", 3)


def test_a_changed_list_changes_that_puzzle_and_takes_over_its_tags_and_links(client, book):
    fruit, birds, trees = book["puzzle_ids"]
    client.patch(f"/v1/puzzles/{birds}", json={"tags": ["3b"]}).raise_for_status()
    client.post(f"/v1/puzzles/{birds}/links", json={}).raise_for_status()
    before, request = printed(client, book), request_of(client, book)
    request["puzzles"][1]["generate"]["word_list"] = "owl - it hoots\nrobin"

    first, again = correct(client, book, request), correct(client, book, request)

    assert (first.status_code, again.status_code, again.json()) == (201, 200, first.json())
    [mended] = found(client, tag="3b")
    assert (first.json()["id"], first.json()["puzzle_ids"]) == (book["id"], [fruit, mended, trees])
    assert len(client.get(f"/v1/puzzles/{mended}/links").json()["links"]) == 1
    pages = enumerate(zip(before, printed(client, book), strict=True), 1)
    assert [number for number, (old, new) in pages if old != new] == [6, 9]
    refusal(correct(client, book, request | {"title": "From an old tab"}), 409, "conflict")


@pytest.mark.parametrize(
    ("change", "is_kept"),
    [
        ({"title": "Owls"}, True),
        ({"word_list": "robbin\nowl - it hoots"}, True),
        ({"word_list": None, "words": ["owl", "robbin"], "seed": None}, True),
        ({"word_list": "owl\nrobbin\nwren"}, False),
        ({"word_list": "owl"}, False),
        ({"word_list": "owl\nrobbin\n# shape: heart"}, False),
        ({"secret_words": ["owl"], "seed": 5}, False),
    ],
)
def test_only_other_words_or_settings_give_another_grid(client, book, change, is_kept):
    request, birds = request_of(client, book), book["puzzle_ids"][1]
    request["puzzles"][1]["generate"] |= change

    sheet = client.post(f"/v1/generate?based_on={birds}", json=request["puzzles"][1]["generate"])
    new = correct(client, book, request).json()["puzzle_ids"][1]

    assert client.get(f"/v1/puzzles/{new}").json()["puzzle"] == sheet.json()["puzzle"]
    assert (new != birds, grid_of(client, new) == grid_of(client, birds)) == (True, is_kept)


def test_a_puzzle_that_is_left_out_stays_listed_only_if_it_is_shared(client, book):
    fruit, birds, trees = book["puzzle_ids"]
    client.post(f"/v1/puzzles/{birds}/links", json={}).raise_for_status()
    request = request_of(client, book)
    request["puzzles"][:2] = [{"generate": {"dictionary": "animals"}}]

    corrected = correct(client, book, request).json()

    assert (corrected["puzzle_ids"][1], corrected["numbers"]) == (trees, [1, 2])
    assert set(found(client)) == {birds, *corrected["puzzle_ids"]}
    assert client.get(f"/v1/puzzles/{fruit}").json()["temporary"]


def test_a_refused_correction_changes_nothing_and_a_stranger_gets_none(people):
    ann, bob, _ = people
    book = ann.post("/v1/sets", json=BOOK).json()
    before, request = request_of(ann, book), request_of(ann, book)
    for path in (f"sets/{book['id']}", f"puzzles/{book['puzzle_ids'][0]}"):
        refusal(bob.get(f"/v1/{path}/request"), 404, "not_found")
    refusal(correct(bob, book, request), 404, "not_found")
    refusal(bob.post("/v1/sets", json=request), 404, "not_found")
    request["puzzles"][0]["generate"]["title"] = "Changed"
    request["puzzles"][2]["generate"] |= {"width": 2, "height": 2}

    refusal(correct(ann, book, request), 422, "words_do_not_fit")

    assert request_of(ann, book) == before


def test_a_puzzle_keeps_its_number_when_another_is_deleted(client):
    series = {"generate": {"title": "Pets", "words": ["cat", "dog"]}, "copies": 3}
    made = client.post("/v1/sets", json={"puzzles": [series]}).json()
    first, second, third = made["puzzle_ids"]
    before = printed(client, made)
    client.delete(f"/v1/puzzles/{second}").raise_for_status()

    def titles(*ids):
        body = {"puzzles": [{"id": each} for each in ids]}
        [key] = pdf_texts(client.post("/v1/books?answers_only=true", json=body).content)
        return [line for line in key.splitlines() if "Pets" in line]

    assert printed(client, made)[1][:-1] == before[2][:-1]  # but for the page number
    assert (titles(first, third), titles(third)) == (["1. Pets", "3. Pets"], ["1. Pets"])


def test_a_sheet_is_stored_with_its_request(client):
    request = {"generate": {"words": ["cat", "dog"], "level": 1}, "print": {"large_print": True}}
    puzzle = client.post("/v1/generate", json=request["generate"]).json()["puzzle"]
    path = client.post("/v1/puzzles", json=puzzle).headers["location"]

    assert client.put(f"{path}/request", json=request).status_code == 204
    assert client.get(f"{path}/request").json() == request | {"is_stored": True}


def test_a_puzzle_without_a_request_has_one_for_a_puzzle_like_it(client):
    puzzle = {"grid": [[None, *"CAT"], list("DOGX")], "words": ["cat", "dog", "emu"]}
    stored = client.post("/v1/puzzles", json=puzzle).json()

    like = client.get(f"/v1/puzzles/{stored['id']}/request").json()
    clued = like["generate"] | {"clues": {"cat": "It purrs"}}
    mended = client.post(f"/v1/generate?based_on={stored['id']}", json=clued).json()["puzzle"]

    assert (like["is_stored"], clued["mask"], clued["directions"]) == (
        False,
        [".###", "####"],
        ["E"],
    )
    assert mended == stored["puzzle"] | {"clues": {"CAT": "It purrs"}}


def test_a_set_from_release_1_1_0_is_printed_and_mended(client, book):
    with client.services.database.writing() as connection:  # it has neither a row nor requests
        connection.execute(sets.table.delete())
        connection.execute(puzzles.table.update().values(request=None))
    first, *others = book["puzzle_ids"]
    request = request_of(client, book) | {"title": "Named at last"}
    request["puzzles"][0]["generate"]["title"] = "Orchard"

    corrected = correct(client, book, request).json()

    assert (corrected["title"], corrected["puzzle_ids"][1:]) == ("Named at last", others)
    assert grid_of(client, corrected["puzzle_ids"][0]) == grid_of(client, first)
    assert printed(client, book)[2].startswith("1. Orchard")


def test_a_large_request_is_not_stored_once_for_each_of_many_copies(client):
    padded = {"word_list": "cat\ndog" + "\n" * 200_000}
    made = client.post("/v1/sets", json={"puzzles": [{"generate": padded, "copies": 50}]}).json()

    like = client.get(f"/v1/puzzles/{made['puzzle_ids'][0]}/request").json()
    assert (like["is_stored"], like["generate"]["words"]) == (False, ["CAT", "DOG"])
