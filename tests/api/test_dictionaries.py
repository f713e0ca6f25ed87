import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.api.checks import refusal
from tests.oracle import exhaustive_scan
from wordsearch.api.dictionaries import DictionaryList
from wordsearch.core.letters import Spelling
from wordsearch.words.dictionaries import built_in


def solved(client, grid, words=(), **query):
    response = client.post("/v1/solve", params=query, json={"grid": grid, "words": list(words)})
    return response.raise_for_status().json()


def words_in(solution):
    return [each["word"] for each in solution["occurrences"]]


@pytest.fixture
def operator(serve, tmp_path):
    """A service with lists of its own."""
    folder = tmp_path / "lists"
    folder.mkdir()
    (folder / "es.txt").write_bytes("# title: Español\r\nniño\r\naño\r\ncafé\r\n".encode("cp1252"))
    (folder / "звери.txt").write_bytes("кот\nёж\n123\n".encode("utf-16"))
    (folder / "animals.txt").write_text("aardvark")
    return serve(dictionaries=folder)


def test_the_built_in_dictionaries_are_listed(client):
    listed = DictionaryList(**client.get("/v1/dictionaries").json())
    by_name = {each.name: each for each in listed.dictionaries}
    assert list(by_name)[:3] == ["en", "en-large", "animals"]
    assert (by_name["animals"].kind, by_name["animals"].title) == ("theme", "Animals")
    assert [name for name, each in by_name.items() if not each.is_theme] == ["en", "en-large"]
    assert by_name["en-large"].word_count > 10 * by_name["en"].word_count > 50_000

    page = client.get("/v1/dictionaries", params={"offset": 1, "limit": 1}).json()
    assert [each["name"] for each in page["dictionaries"]] == ["en-large"]
    assert (page["total"], page["next_offset"]) == (len(by_name), 2)


def test_a_dictionary_finds_what_the_exhaustive_scan_finds(client):
    rng = random.Random(3)
    grid = ["".join(rng.choices("ETAOINSRLD", k=9)) for _ in range(9)]
    words = [word for word in built_in()["en"].text.upper().split() if len(word) >= 3]
    found = solved(client, grid, dictionary="en")["occurrences"]
    triples = [(at["word"], tuple(at["start"].values()), at["direction"]) for at in found]
    assert triples == exhaustive_scan(grid, words) != []


def test_dictionary_words_follow_the_answers_and_are_never_missing(client):
    solution = solved(client, ["TIGERX", "BEARXX"], ["tiger", "emu"], dictionary="animals")
    assert (words_in(solution), solution["total"]) == (["TIGER", "BEAR"], 2)
    assert (solution["missing"], solution["missing_count"]) == (["EMU"], 1)


def test_min_length_applies_to_the_dictionary_alone(client):
    def found(**query):
        return words_in(solved(client, ["FOXWOLF"], ["ox"], dictionary="animals", **query))

    assert found() == ["OX", "FOX", "WOLF"]
    assert found(min_length=4) == ["OX", "WOLF"]
    assert found(word="wolf") == found(offset=2) == ["WOLF"]


def test_a_stored_puzzle_can_be_searched_too(client):
    stored = client.post("/v1/puzzles", json={"grid": ["ARBEZ"]}).headers["location"]
    assert words_in(client.get(f"{stored}/occurrences?dictionary=animals").json()) == ["ZEBRA"]
    assert words_in(client.get(f"{stored}/occurrences").json()) == []


def test_the_leftover_is_what_no_answer_covers_whatever_is_asked(client):
    grid, words = ["CATHI", ".DOGÉ"], ["cat", "dog"]
    assert "leftover" not in solved(client, grid, words)
    for query in ({}, {"word": "cat"}, {"limit": 0}, {"dictionary": "en-large", "min_length": 2}):
        assert solved(client, grid, words, include_leftover=True, **query)["leftover"] == "HIÉ"


@pytest.mark.parametrize("name", ["klingon", "", "../general/en", "en.txt"])
def test_an_unknown_dictionary_is_refused_by_name(client, name):
    response = client.post("/v1/solve", params={"dictionary": name}, json={"grid": ["A"]})
    [error] = refusal(response, 422, "invalid_request")
    assert (error["code"], error["parameter"]) == ("unknown_dictionary", "dictionary")


def test_the_operators_lists_are_listed_and_may_replace_a_built_in_one(operator):
    listed = operator.get("/v1/dictionaries").json()["dictionaries"]
    assert [tuple(each.values()) for each in listed if each["kind"] == "custom"] == [
        ("animals", "animals", "custom", None, 1, True),
        ("es", "Español", "custom", "es", 3, True),
        ("звери", "звери", "custom", None, 2, True),
    ]


def test_a_dictionary_is_spelled_by_each_grids_own_rules(operator):
    def found(row, **query):
        return words_in(solved(operator, [row], **{"dictionary": "es"} | query))

    assert found("NINOCAFE") == ["NINO", "CAFE"]
    assert found("NIÑOCAFEANO") == ["NIÑO", "CAFE"]
    assert found("NINOCAFÉ", accents="keep") == ["CAFÉ"]
    assert found("ТОКЕЖ", dictionary="звери", min_length=2) == ["КОТ", "ЕЖ"]


def test_one_index_serves_every_grid_whose_accents_do_not_concern_it(serve):
    dictionaries = serve().services.toolkit.dictionaries
    spellings = [Spelling(kept=frozenset(letter)) for letter in "ÉÑÄÖÜÇÅØ"]
    with ThreadPoolExecutor(len(spellings)) as requests:
        first, *others = requests.map(
            lambda spelling: dictionaries.indexed(built_in()["en-large"], spelling), spellings
        )
    assert all(other is first for other in others)
