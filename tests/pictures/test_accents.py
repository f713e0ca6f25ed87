"""A pictured list takes its accents from the grid."""

import numpy as np
import pytest

from tests.pictures.making import draw, make_puzzle, rows_of
from tests.pictures.test_reading import read
from wordsearch.formats.lists.probe import Probe
from wordsearch.pictures.accents import with_accents
from wordsearch.pictures.chances import Chances
from wordsearch.pictures.doubt import doubts_about, settle
from wordsearch.pictures.flat_view import Edges
from wordsearch.pictures.word_list import ReadPhrase


def row_of(*parts):
    """A grid of one row, from runs of clear letters and single cells with their chances."""
    cells = []
    for part in parts:
        cells += [{each: 1} for each in part] if isinstance(part, str) else [part]
    letters = tuple(sorted({letter for cell in cells for letter in cell}))
    table = [[cell.get(letter, 0) for letter in letters] for cell in cells]
    return Chances("latin", letters, np.array([table], np.float32))


@pytest.mark.parametrize(
    ("parts", "text", "expected", "is_unclear"),
    [
        (["GĘSIWĄŻ"], "Gesi, WAZ", "Gęsi, WĄŻ", False),
        (["MEDVĚD"], "medvéd", "medvěd", False),
        (["KEDİ"], "kedi", "kedi", False),
        (["ECOLE"], "École", "École", False),
        (["ΘΑΛΑΣΣΑ"], "θάλασσα", "θάλασσα", False),
        (["GRÜSSE"], "Grüße", "Grüße", False),
        (["F", {"Å": 0.6, "Ä": 0.39, "A": 0.01}, "GEL"], "FAGEL", "FÅGEL", False),
        (["H", {"Ä": 0.6, "A": 0.4}, "US"], "HAUS", "HAUS", False),
        (["KR", {"Ő": 0.7, "Ó": 0.3}, "L"], "KRÓL", "KRÓL", False),
        (["KOŃXKON"], "KON", "KON", True),
    ],
)
def test_a_word_takes_the_accents_of_its_cells(parts, text, expected, is_unclear):
    chances = row_of(*parts)
    grid = settle(chances)
    phrase = ReadPhrase(text, Edges(0, 0, 80, 20), False, is_in_grid=True, is_unclear=False)
    spelled = with_accents(phrase, chances, Probe(grid.rows(), grid.width).occurrences)
    assert (spelled.text, spelled.is_unclear) == (expected, is_unclear)


def test_a_word_does_not_confirm_an_accent_that_it_may_have_taken():
    chances = row_of("F", {"Å": 0.6, "Ä": 0.4}, "GELXYZ")
    [doubt] = doubts_about(settle(chances, ["FÅGEL"]))
    assert (doubt.code, doubt.word, doubt.alternatives) == ("uncertain_letter", "FÅGEL", ("Ä",))


@pytest.mark.parametrize(("filler", "doubts"), [("XŻZ", [("Ś",)]), ("XYZ", [])])
def test_a_word_may_have_lost_an_accent_if_the_grid_has_any(filler, doubts):
    grid = settle(row_of({"S": 0.8, "Ś": 0.2}, "LIMAK", filler), ["SLIMAK"])
    assert [each.alternatives for each in doubts_about(grid)] == doubts


def test_a_polish_page():
    words = ["GĘSI", "PAJĄK", "ŁABĘDŹ", "ŚLIMAK", "KRÓLIK", "BOCIAN"]
    puzzle = make_puzzle(words=words)
    reading = read(draw(puzzle).image, None)
    assert rows_of(reading) == puzzle.rows
    assert set(reading.puzzle.words) == set(words)
