"""Sets of puzzles, which can be printed again."""

import pypdfium2

from tests.api.checks import refusal
from tests.api.test_catalogue import found
from tests.api.test_corrections import correct

PETS = {"title": "Pets", "words": ["cat", "dog", "rabbit"], "seed": 1}
SERIES = [{"generate": PETS, "copies": 3}, {"generate": PETS | {"title": "More", "seed": 2}}]


def make_set(client, series=SERIES, **query):
    return client.post("/v1/sets", json={"puzzles": series, "tags": ["3b"]}, params=query)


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


def test_a_set_with_a_reference_is_safe_to_send_again(people):
    ann, bob, _ = people
    unseeded = [{"generate": {"dictionary": "animals"}, "copies": 2}]
    spelled_out = [{"copies": 2, "generate": {"filler": "language", "dictionary": "animals"}}]

    first, again = (make_set(ann, each, reference="week 1") for each in (unseeded, spelled_out))

    assert (first.status_code, again.status_code, again.json()) == (201, 200, first.json())
    assert (first.json()["reference"], len(found(ann))) == ("week 1", 2)
    refusal(make_set(ann, reference="week 1"), 409, "conflict")
    assert make_set(bob, reference="week 1").status_code == 201
    ann.delete(first.headers["location"]).raise_for_status()
    assert make_set(ann, reference="week 1").status_code == 201


def test_a_search_finds_a_set_by_its_first_puzzle_that_passes(serve):
    client = serve()
    lists = {"Pets": ["cat"], "Farm": ["cow", "año"], "Farm too": ["cow", "hen"]}
    series = [{"generate": {"title": title, "words": words}} for title, words in lists.items()]
    series[2]["generate"]["language"] = "en"
    pets, farm, last = make_set(client, series).json()["puzzle_ids"]
    client.patch(f"/v1/puzzles/{last}", json={"tags": ["3b", "hard"]}).raise_for_status()

    for query, first in [
        ({}, pets),
        ({"tag": "3b"}, pets),
        ({"q": "farm"}, farm),
        ({"word": "cow"}, farm),
        ({"word": "año"}, farm),
        ({"word": "cow", "tag": "hard"}, last),
        ({"q": "farm", "language": "en"}, last),
    ]:
        assert found(client, collapse_sets=True, **query) == [first], query


def test_words_left_out_and_other_warnings_reach_the_caller(client):
    cramped = {"words": ["cat", "elephant", "Cat"], "width": 4, "height": 4, "on_no_fit": "omit"}
    series = [SERIES[1], {"generate": cramped, "copies": 2}]

    made = make_set(client, series)
    book = client.post("/v1/books", json={"puzzles": series})

    warnings = made.json()["warnings"]
    assert [(each["code"], each["pointer"]) for each in warnings] == [
        ("word_does_not_fit", "/puzzles/1"),
        ("word_does_not_fit", "/puzzles/1"),
        ("duplicate_word", "/puzzles/1/generate/words/2"),
    ]
    assert (
        warnings[1]["message"] == "In entry 2: ELEPHANT found no room, and was left out of copy 2."
    )
    assert client.get(made.headers["location"]).json()["warnings"] == warnings
    assert book.headers["x-warning-count"] == "3"
    assert book.headers["x-warning-codes"] == "word_does_not_fit, duplicate_word"


def test_a_book_tells_of_what_was_odd_in_a_given_puzzle(client):
    book = client.post("/v1/books", json={"puzzles": [{"grid": ["CAT"], "words": ["cat", "CAT"]}]})

    assert book.headers["x-warning-codes"] == "duplicate_word"
