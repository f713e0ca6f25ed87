import random
from concurrent.futures import ThreadPoolExecutor

from tests.api.checks import refusal
from wordsearch.api.puzzles.schemas import NewPuzzle, PuzzleList, WordCounts

PUZZLE = {
    "title": "Pets",
    "language": "hi",
    "grid": ["CATS", ["क्ष", "G", "O", "D"], "TAC."],
    "words": ["cat", "D-o-g", "ice cream", "क्ष"],
    "hidden_message": "S",
}


def test_a_stored_puzzle_comes_back_whole_from_another_service(serve):
    first = serve()
    read = first.post("/v1/validate", json=PUZZLE).json()["puzzle"]
    created = first.post("/v1/puzzles", json=PUZZLE)

    fetched = serve(max_axis=2).get(created.headers["location"]).json()

    assert created.status_code == 201
    assert NewPuzzle.model_validate_json(created.content).model_dump(mode="json") == created.json()
    assert fetched | {"warnings": []} == created.json()
    assert (fetched["puzzle"], fetched["total"], fetched["missing_count"]) == (read, 4, 1)


def test_stored_occurrences_are_those_of_solving(client):
    location = client.post("/v1/puzzles", json=PUZZLE).headers["location"]
    query = "?word=cat&direction=W&include_leftover=true"

    stored = client.get(f"{location}/occurrences{query}").json()

    assert stored == client.post(f"/v1/solve{query}", json=PUZZLE).json()
    assert stored["total"] == 1


def test_words_come_with_labels_and_counts(client):
    words = client.post("/v1/puzzles", json=PUZZLE).headers["location"] + "/words"

    found = client.get(words, params={"found": True, "limit": 2}).json()
    missing = client.get(words, params={"found": False}).json()

    assert WordCounts.model_validate(found).model_dump() == found
    assert found == {
        "words": [
            {"word": "CAT", "label": "CAT", "count": 2},
            {"word": "DOG", "label": "D-o-g", "count": 1},
        ],
        "total": 3,
        "next_offset": 2,
    }
    assert missing["words"] == [{"word": "ICECREAM", "label": "ice cream", "count": 0}]


def test_a_reference_makes_a_retry_safe(client):
    # Random, so that no database can compress it to fit an index.
    reference = "".join(chr(random.Random(at).randrange(0x4E00, 0x9FFF)) for at in range(2048))
    query = {"reference": reference}

    with ThreadPoolExecutor(6) as threads:
        tries = list(
            threads.map(lambda _: client.post("/v1/puzzles", params=query, json=PUZZLE), range(6))
        )
    other = client.post("/v1/puzzles", params=query, json=PUZZLE | {"title": "Other"})
    [listed] = client.get("/v1/puzzles", params=query).json()["puzzles"]

    assert sorted(each.status_code for each in tries) == [200] * 5 + [201]
    assert {each.json()["id"] for each in tries} == {listed["id"]}
    refusal(other, 409, "conflict")


def test_the_list_is_paged_newest_first(serve):
    client = serve()
    ids = [client.post("/v1/puzzles", json=PUZZLE).json()["id"] for _ in range(5)]

    first = client.get("/v1/puzzles?limit=3").json()
    client.delete(f"/v1/puzzles/{ids[2]}")
    last = client.get("/v1/puzzles", params={"cursor": first["next_cursor"]}).json()

    assert [each["id"] for each in first["puzzles"] + last["puzzles"]] == ids[::-1]
    assert last["next_cursor"] is None
    assert PuzzleList.model_validate(first).model_dump(mode="json") == first


def test_a_refused_puzzle_is_not_stored(serve):
    client = serve()
    too_many = {"grid": ["A" * 256] * 256, "words": ["A" * n for n in range(1, 257)]}

    refusal(client.post("/v1/puzzles", content=b"WORDSEARCH 2 1 C0 {}"), 422, "invalid_puzzle")
    refusal(client.post("/v1/puzzles", json=too_many), 422, "invalid_puzzle")
    assert client.get("/v1/puzzles").json() == {"puzzles": [], "next_cursor": None}


def test_a_deleted_puzzle_is_gone_even_where_it_was_cached(serve):
    one, other = serve(), serve()
    location = one.post("/v1/puzzles", json=PUZZLE).headers["location"]
    etag = other.get(location).headers["etag"]
    assert other.get(location, headers={"if-none-match": etag}).status_code == 304
    assert other.get(f"{location}/occurrences").is_success

    assert one.delete(location).status_code == 204

    refusal(other.get(location, headers={"if-none-match": etag}), 404, "not_found")
    refusal(other.get(f"{location}/occurrences"), 404, "not_found")
    refusal(other.delete(location), 404, "not_found")


def test_a_cached_puzzle_is_still_its_owners_alone(people):
    ann, bob, visitor = people
    path = ann.post("/v1/puzzles", json=PUZZLE).headers["location"] + "/occurrences"

    first, cached = ann.get(path), ann.get(path)

    assert (first.json()["total"], cached.content) == (4, first.content)
    refusal(bob.get(path), 404, "not_found")
    refusal(visitor.get(path), 401, "unauthorized")


def test_if_none_match_takes_lists_weak_tags_and_a_star(client):
    location = client.post("/v1/puzzles", json=PUZZLE).headers["location"]
    etag = client.get(location).headers["etag"]

    def status(condition, path=location):
        return client.get(path, headers={"if-none-match": condition}).status_code

    assert [status(each) for each in ("*", f"W/{etag}", f'"a,b", {etag} , "c"')] == [304] * 3
    assert [status(each) for each in ('"*"', etag.strip('"'), f'"x{etag[1:]}')] == [200] * 3
    assert status("*", "/v1/puzzles/none") == 404


def test_the_sample_is_always_there_and_read_only(client):
    refusal(client.delete("/v1/puzzles/sample"), 403, "forbidden")

    assert client.get("/v1/puzzles/sample/occurrences").json()["total"] == 8
