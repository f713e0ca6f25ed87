"""Sets of puzzles, which can be printed again."""

import pypdfium2

from tests.api.checks import refusal
from tests.api.test_catalogue import found
from tests.api.test_corrections import correct

PETS = {"title": "Pets", "words": ["cat", "dog", "rabbit"], "seed": 1}
SERIES = [{"generate": PETS, "copies": 3}, {"generate": PETS | {"title": "More", "seed": 2}}]


def make_set(client, series=SERIES):
    return client.post("/v1/sets", json={"puzzles": series, "tags": ["3b"]})


def printed_text(client, entries):
    book = client.post("/v1/books?solution=true", json={"puzzles": entries}).raise_for_status()
    with pypdfium2.PdfDocument(book.content) as document:
        return [page.get_textpage().get_text_range() for page in document]


def test_a_set_prints_from_its_ids_as_the_book_of_its_series_does(client):
    made = make_set(client)

    stored = client.get(made.headers["location"]).json()

    assert (made.status_code, made.json()) == (201, stored)
    pages = printed_text(client, [{"id": each} for each in stored["puzzle_ids"]])
    assert pages == printed_text(client, SERIES)
    assert len(set(pages[:4])) == 4


def test_a_set_is_listed_corrected_and_deleted_as_a_whole_and_by_its_owner_alone(people):
    ann, bob, _ = people
    refusal(
        make_set(ann, [*SERIES, {"generate": PETS | {"width": 2, "height": 2}}]),
        422,
        "words_do_not_fit",
    )
    assert found(ann) == []
    made = make_set(ann).json()
    path, (first, second, third, fourth) = f"/v1/sets/{made['id']}", made["puzzle_ids"]
    assert found(ann, "set_id", tag="3b") == [made["id"]] * 4
    assert found(ann, collapse_sets=True) == found(ann, word="cat", collapse_sets=True) == [first]

    corrected = correct(ann, second).json()["id"]
    ann.delete(f"/v1/puzzles/{first}").raise_for_status()
    for response in (bob.get(path), bob.delete(path)):
        refusal(response, 404, "not_found")

    assert ann.get(path).json()["puzzle_ids"] == [corrected, third, fourth]
    assert found(ann, collapse_sets=True) == [corrected]
    assert ann.delete(path).status_code == 204
    assert found(ann) == []
    refusal(ann.get(path), 404, "not_found")
