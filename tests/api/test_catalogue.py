"""Tags, search and temporary puzzles."""

import itertools
from datetime import timedelta

import pytest

from tests.api.checks import refusal
from tests.api.test_play_links import link_to
from wordsearch.api.puzzles.schemas import PuzzleList, StoredPuzzle
from wordsearch.limits import MAX_TAG_LENGTH, MAX_TAGS
from wordsearch.storage import puzzles
from wordsearch.storage.pruning import prune
from wordsearch.storage.schema import now
from wordsearch.storage.search_index import MAX_INDEXED_WORDS

LONG_LIST = ["".join(each) for each in itertools.product("ABCDEFGHIJK", repeat=3)]
SHELF = {
    "pets": ({"title": "My Pets", "language": "en-GB", "words": ["cat", "ice cream"]}, ["Year 3"]),
    "sale": ({"title": "100% off_", "language": "en", "words": ["cats"]}, ["year 3", "maths"]),
    "year": ({"title": "AÑO", "language": "es", "grid": ["AÑO"], "words": ["año"]}, ["Español"]),
    "cafe": ({"title": "Straße", "language": "de", "words": ["café", "Straße"]}, []),
    "book": ({"title": "IŞIK İÇİN", "language": "tr", "words": ["kitap"]}, []),
    "zoo": ({"title": "Ζώα της θάλασσας", "language": "el"}, ["ЗВЕРИ"]),
    "Wk\\12": ({"title": "Животные 動物", "digits": True, "words": ["2030"]}, []),
    "long": ({"words": [*LONG_LIST, "cat", "kite"]}, ["maths"]),
}


def store(client, puzzle=None, **query):
    body = {"grid": ["CATS"], "words": ["cat"]} | (puzzle or {})
    return client.post("/v1/puzzles", params=query, json=body).raise_for_status().json()


def found(client, field="id", **query):
    answer = client.get("/v1/puzzles", params=query).raise_for_status().json()
    assert PuzzleList.model_validate(answer).model_dump(mode="json") == answer
    return [each[field] for each in answer["puzzles"]]


@pytest.fixture(scope="module")
def shelf(client):
    assert len(LONG_LIST) > MAX_INDEXED_WORDS
    for reference, (puzzle, tags) in SHELF.items():
        store(client, {"words": []} | puzzle, reference=reference, tag=tags)
    return client


SEARCHES = [
    ({"tag": "YEAR  3"}, "pets sale"),
    ({"tag": ["year 3", "maths"]}, "sale"),
    ({"tag": "year"}, ""),
    ({"tag": "звери"}, "zoo"),
    ({"tag": "espan\u0303ol"}, "year"),
    ({"language": "EN"}, "pets sale"),
    ({"language": "en_gb"}, "pets"),
    ({"word": "Cat"}, "pets long"),
    ({"word": "ca"}, ""),
    ({"word": "Ice-Cream"}, "pets"),
    ({"word": "año"}, "year"),
    ({"word": "ano"}, ""),
    ({"word": "café"}, "cafe"),
    ({"word": "straße"}, "cafe"),
    ({"word": "kitap"}, "book"),
    ({"word": "kite"}, "long"),
    ({"word": "aaa"}, "long"),
    ({"word": "2030"}, "Wk\\12"),
    ({"word": "cat", "tag": "maths"}, "long"),
    ({"word": "cat", "language": "en", "q": "my", "reference": "pets"}, "pets"),
    ({"q": "y PE"}, "pets"),
    ({"q": "%"}, "sale"),
    ({"q": "_"}, "sale"),
    ({"q": "k\\1"}, "Wk\\12"),
    ({"q": "STRASSE"}, "cafe"),
    ({"q": "ışık için"}, "book"),
    ({"q": "ΖΩΑ ΤΗΣ"}, "zoo"),
    ({"q": "жИВОТ"}, "Wk\\12"),
    ({"q": "物"}, "Wk\\12"),
    ({"q": "pets pets"}, ""),
    ({"q": "' OR 1=1 --"}, ""),
    ({"q": "ﷺ" * 2048}, ""),
    ({"q": "", "word": ""}, " ".join(SHELF)),
]


def test_searches_find_the_same_puzzles_on_both_databases(shelf):
    answers = [(query, " ".join(found(shelf, "reference", **query)[::-1])) for query, _ in SEARCHES]
    assert answers == SEARCHES


@pytest.mark.parametrize("query", [{"word": "cat"}, {"tag": "maths"}, {"q": "pe"}, {}])
def test_a_search_can_be_read_a_page_at_a_time(shelf, query):
    paged, cursor = [], {}
    while cursor is not None:
        page = shelf.get("/v1/puzzles", params=query | cursor | {"limit": 1}).json()
        paged += [each["id"] for each in page["puzzles"]]
        cursor = page["next_cursor"] and {"cursor": page["next_cursor"]}
    assert paged == found(shelf, **query) != []


def test_tags_are_counted_whatever_their_case(shelf):
    assert shelf.get("/v1/tags?limit=3").json()["tags"] == [
        {"tag": "maths", "count": 2},
        {"tag": "Year 3", "count": 2},
        {"tag": "Español", "count": 1},
    ]


def test_a_word_that_is_no_word_is_refused(shelf):
    [error] = refusal(shelf.get("/v1/puzzles", params={"word": "c\u2603t"}), 422, "invalid_request")
    assert (error["code"], error["parameter"]) == ("invalid_letter", "word")


@pytest.mark.parametrize(
    "tags",
    [[""], [" "], ["a\0"], ["a" * (MAX_TAG_LENGTH + 1)], list(map(str, range(MAX_TAGS + 1)))],
)
def test_bad_tags_are_refused(shelf, tags):
    storing = shelf.post("/v1/puzzles", params={"tag": tags}, json={"grid": ["A"]})
    changing = shelf.patch(f"/v1/puzzles/{found(shelf)[0]}", json={"tags": tags})
    assert refusal(storing, 422, "invalid_request")[0]["parameter"] == "tag"
    assert refusal(changing, 422, "invalid_request")[0]["pointer"].startswith("/tags")


def test_changing_tags_changes_the_search_and_the_etag(serve):
    client, other = serve(), serve()
    stored = store(client, tag=["old", "Kept", "kept"])
    path = f"/v1/puzzles/{stored['id']}"
    etag = other.get(path).headers["etag"]

    changed = client.patch(path, json={"tags": ["KEPT", " new  tag"]})

    assert (stored["tags"], changed.json()["tags"]) == (["old", "Kept"], ["KEPT", "new tag"])
    assert [len(found(other, tag=tag)) for tag in ("old", "kept", "new tag")] == [0, 1, 1]
    fetched = other.get(path, headers={"if-none-match": etag})
    assert fetched.json() == changed.json()
    assert fetched.json() == StoredPuzzle(**fetched.json()).model_dump(mode="json")
    assert fetched.headers["etag"] == changed.headers["etag"] != etag
    assert client.patch(path, json={}).json() == changed.json()
    refusal(client.patch("/v1/puzzles/sample", json={"tags": []}), 403, "forbidden")


def test_nobody_finds_or_changes_another_owners_puzzles(people):
    ann, bob, _ = people
    stored = store(ann, {"title": "Pets", "language": "en"}, tag="mine")
    for query in ({"tag": "mine"}, {"word": "cat"}, {"language": "en"}, {"q": "pets"}):
        assert (found(ann, **query), found(bob, **query)) == ([stored["id"]], [])
    assert bob.get("/v1/tags").json() == {"tags": []}
    for response in (
        bob.patch(f"/v1/puzzles/{stored['id']}", json={"tags": []}),
        bob.post("/v1/puzzles", params={"replaces": stored["id"]}, json={"grid": ["A"]}),
    ):
        refusal(response, 404, "not_found")


def test_a_temporary_puzzle_is_unlisted_until_it_is_shared_saved_or_stored_again(serve):
    client = serve()
    shared, saved, again, casual = (
        store(client, temporary=True, reference=name, tag="t")["id"] for name in "abcd"
    )
    assert found(client) == found(client, word="cat") == found(client, tag="t") == []

    link_to(client, shared)
    client.patch(f"/v1/puzzles/{saved}", json={"temporary": False}).raise_for_status()
    assert store(client, reference="c")["temporary"] is False
    assert store(client, reference="c", temporary=True)["temporary"] is False

    kept = [again, saved, shared]
    assert found(client) == found(client, word="cat") == found(client, tag="t") == kept
    assert client.get(f"/v1/puzzles/{casual}").json()["temporary"] is True
    refusal(client.patch(f"/v1/puzzles/{saved}", json={"temporary": True}), 422, "invalid_request")


def test_pruning_takes_only_old_temporary_puzzles_that_nobody_plays(serve):
    client = serve()
    idle, played, shared = (store(client, temporary=True)["id"] for _ in range(3))
    permanent = store(client)["id"]
    client.post("/v1/games", json={"puzzle_id": played}).raise_for_status()
    link_to(client, shared)
    with client.services.database.writing() as connection:
        connection.execute(puzzles.table.update().values(created_at=now() - timedelta(days=9)))
    fresh = store(client, temporary=True)["id"]

    deleted = dict(prune(client.services.database, now() - timedelta(days=7)))
    assert deleted == {"Games": 0, "Searches": 0, "Temporary puzzles": 1}

    ids = idle, played, shared, permanent, fresh
    assert [client.get(f"/v1/puzzles/{each}").status_code for each in ids] == [404] + [200] * 4
