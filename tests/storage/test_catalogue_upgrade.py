"""Puzzles that release 1.0.0 stored join the catalogue."""

import hashlib
import itertools
import json

import pytest

from tests.api.checks import refusal
from tests.api.test_catalogue import LONG_LIST, found
from tests.release import databases, snapshots
from wordsearch.storage import search_terms

MESSAGE = {"grid": ["CATHI"], "words": ["CAT"], "hidden_message": "HI"}


def row_of_first_release(number, words, grid="CATHI", reference=None, title=None, **details):
    """The row as 1.0.0 wrote it, for a grid of one row."""

    def encoded(letters):
        alphabet = sorted({"", *letters})
        return alphabet, b"".join(alphabet.index(it).to_bytes(2, "little") for it in letters).hex()

    grid_letters, cells = encoded(grid)
    word_letters, codes = encoded(list(itertools.chain(*([*word, ""] for word in words))))
    defaults = {"labels": {}, "language": None, "hidden_message": None, "digits": False}
    letters = {"grid_letters": grid_letters, "word_letters": word_letters, "accents": "auto"}
    return {
        "id": f"{number:032x}",
        "owner": "default",
        "reference": reference,
        "reference_digest": reference and hashlib.sha256(reference.encode()).hexdigest(),
        "created_at": f"2026-06-01T12:00:00.{number:06}+00:00",
        "format": "json",
        "title": title,
        "width": len(grid),
        "height": 1,
        "word_count": len(words),
        "details": json.dumps(defaults | letters | details),
        "cells": cells,
        "words": codes,
    }


@pytest.fixture
def upgraded(database_kind, database_url, serve):
    rows = {name: [] for name in snapshots.load("1.0.0", "rows")}
    rows["alembic_version"] = [{"version_num": "0001"}]
    rows["puzzles"] = [
        row_of_first_release(1, ["CAT"], reference="Week-1", hidden_message="HI"),
        row_of_first_release(2, ["AÑO"], "AÑO", title="Año Nuevo", language="es-MX"),
        row_of_first_release(3, [*LONG_LIST, "CAT"]),
        row_of_first_release(4, []),
        *(row_of_first_release(number, ["OWL"]) for number in range(5, 125)),
    ]
    databases.restore(database_url, snapshots.load("1.0.0", "schema")[database_kind], rows)
    return serve()


def test_old_puzzles_can_be_searched_and_tagged(upgraded):
    def numbers(**query):
        return [int(each, 16) for each in found(upgraded, **query)]

    upgraded.patch(f"/v1/puzzles/{4:032x}", json={"tags": ["old"]}).raise_for_status()

    assert numbers(word="cat") == [3, 1]
    assert numbers(word="aaa") == [3]
    assert numbers(word="año") == numbers(q="NUEVO") == numbers(language="es") == [2]
    assert numbers(q="week") == [1]
    assert numbers(tag="old") == [4]
    assert found(upgraded, "language", q="nuevo") == ["es-MX"]
    page = upgraded.get("/v1/puzzles", params={"word": "owl"}).json()
    assert numbers(word="owl", cursor=page["next_cursor"]) == list(range(24, 4, -1))


def test_storing_an_old_puzzle_again_is_a_retry_although_it_now_has_a_message_label(upgraded):
    def store(reference, **more):
        return upgraded.post("/v1/puzzles", params={"reference": reference}, json=MESSAGE | more)

    for again in (store("Week-1"), store("Week-1", message_label="Hi!")):
        assert (again.status_code, int(again.json()["id"], 16)) == (200, 1)
    refusal(store("Week-1", clues={"CAT": "a pet"}), 409, "conflict")
    assert store("new").status_code == 201
    refusal(store("new", message_label="Hi!"), 409, "conflict")


def test_what_the_index_stores_stays_the_same():
    """A change here loses the puzzles that are indexed already, unless a migration comes too."""
    assert search_terms.word_term("default", "AÑO") == 947106232494155609
    assert search_terms.tag_term("default", "Year  3") == 1062142525287394811
    assert search_terms.searchable_text("İyi Ζώα", "Straße") == "iyi ζωα\nstrasse"
