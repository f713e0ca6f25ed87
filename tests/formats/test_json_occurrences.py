import json

import numpy as np
import pytest

from tests.builders import puzzle_of
from wordsearch import solve
from wordsearch.core.grid import Grid
from wordsearch.core.puzzle import Puzzle
from wordsearch.core.wordlist import WordList
from wordsearch.formats.writing.occurrences import occurrences_json


def written(found):
    return json.loads(b"[%b]" % occurrences_json(found))


def expected(found):
    return [
        {
            "word": each.word,
            "start": each.start._asdict(),
            "direction": each.direction,
            "endpoint": each.endpoint._asdict(),
            "cells": [cell._asdict() for cell in each.cells],
        }
        for each in found
    ]


@pytest.mark.parametrize(("one", "other"), ["AB", "ЯЁ", ("क्ष", "ति"), "𐐀𐐁"])
def test_letters_of_any_length_are_written_in_every_direction(one, other):
    rows = [[other] * 3, [other, one, other], [other] * 3]
    found = solve(puzzle_of(rows, [one + other, one]))

    assert len(found) == 9
    assert written(found) == expected(found)


def test_numbers_of_up_to_four_digits_are_written():
    found = solve(Puzzle(Grid(("", "A"), np.ones((1024, 1), np.uint16)), WordList.of(["AA"])))

    assert len(found) == 1023
    assert written(found) == expected(found)


def test_no_occurrences_are_no_bytes():
    assert occurrences_json(solve(puzzle_of(["A"], ["B"]))) == b""
