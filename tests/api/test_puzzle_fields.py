"""The places that list a puzzle's fields agree with one another."""

import pytest

from tests.api.checks import refusal
from wordsearch.api.schemas import Puzzle
from wordsearch.core.puzzle import Details
from wordsearch.formats.exact.json import CARRIERS, PUZZLE_FIELDS
from wordsearch.schemas.puzzles import PuzzleInput

NOTHING_BY_DEFAULT = {
    "title": "Pets",
    "language": "en",
    "width": 4,
    "height": 3,
    "grid": [["C", "A", "T", "S"], ["X", "G", "O", "D"], ["I", "H", None, "1"]],
    "words": ["CAT", "DOG"],
    "labels": {"CAT": "c-a-t"},
    "hidden_message": "SX",
    "digits": True,
    "accents": "keep",
    "clues": {"CAT": "It purrs"},
    "secret_words": ["DOG"],
    "message_label": "S, X!",
    "message_direction": "rtl",
}


def test_the_schemas_have_the_fields_of_the_core():
    assert tuple(Puzzle.model_fields) == PUZZLE_FIELDS
    assert set(PuzzleInput.model_fields) == {*PUZZLE_FIELDS, *CARRIERS}


def test_every_field_is_read_stored_and_written(client):
    assert tuple(NOTHING_BY_DEFAULT) == PUZZLE_FIELDS
    defaults = Details().details()
    assert not [name for name in defaults if NOTHING_BY_DEFAULT[name] == defaults[name]]

    location = client.post("/v1/puzzles", json=NOTHING_BY_DEFAULT).headers["location"]

    assert client.get(location).json()["puzzle"] == NOTHING_BY_DEFAULT


def test_clues_and_secret_words_are_spelled_like_answers(client):
    puzzle = {"grid": ["CATS", "XGOD"], "words": ["cat", "dog"]}
    typed = puzzle | {"clues": {"Cat": "It purrs"}, "secret_words": ["d-o-g"]}

    read = client.post("/v1/validate", json=typed).json()["puzzle"]

    assert (read["clues"], read["secret_words"]) == ({"CAT": "It purrs"}, ["DOG"])


@pytest.mark.parametrize(
    ("field", "pointer"),
    [
        ({"clues": {"cta": "It purrs"}}, "/clues/cta"),
        ({"clues": {"cat": 5}}, "/clues/cat"),
        ({"secret_words": ["cat", "owl"]}, "/secret_words/1"),
        ({"secret_words": [5]}, "/secret_words/0"),
        ({"message_direction": "up"}, "/message_direction"),
    ],
)
def test_a_faulty_detail_is_refused_at_its_place(client, field, pointer):
    answer = client.post("/v1/solve", json={"grid": ["CAT"], "words": ["cat"]} | field)

    assert [each["pointer"] for each in refusal(answer, 422, "invalid_puzzle")] == [pointer]
