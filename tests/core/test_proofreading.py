import itertools
import random

import pytest

from tests.builders import codes, puzzle_of
from wordsearch.core.coverage import NO_HOST, hosts
from wordsearch.core.grid import DIRECTIONS, Cell
from wordsearch.core.proofreading import proofread
from wordsearch.core.scan import solve
from wordsearch.core.trie import Index
from wordsearch.core.wordlist import WordList
from wordsearch.findings import Suggestion


def warnings_of(rows, words, offensive=None):
    puzzle = puzzle_of(rows, words)
    return proofread(puzzle, solve(puzzle), offensive and Index.of(WordList.of(offensive)))


def random_puzzle(seed, shortest, longest):
    rng = random.Random(seed)
    width, height = rng.randint(1, 8), rng.randint(1, 8)
    rows = [rng.choices("ABC.", [5, 4, 2, 1], k=width) for _ in range(height)]
    lengths = [rng.randint(shortest, longest) for _ in range(30)]
    return puzzle_of(rows, ["".join(rng.choices("ABCD", [5, 4, 2, 1], k=n)) for n in lengths])


def lines_one_letter_off(grid, word):
    for row, col, direction in itertools.product(range(grid.height), range(grid.width), DIRECTIONS):
        cells = [Cell(row, col).moved(direction, step) for step in range(len(word))]
        if all(cell in grid and grid[cell] for cell in cells):
            odd = [cell for cell, letter in zip(cells, word, strict=True) if grid[cell] != letter]
            if len(odd) == 1:
                found = "".join(grid[cell] for cell in cells)
                yield Suggestion(cells[0], direction, cells[-1], found, odd[0])


def likeliest_line(grid, word, found):
    needed = {cell for each in found for cell in each.cells}
    return min(lines_one_letter_off(grid, word), key=lambda line: line.cell in needed, default=None)


def test_a_sound_puzzle_has_no_warnings():
    assert warnings_of(["CATS", "XGOD"], ["cat", "dog"], ["BAD"]) == ()


def test_a_missing_word_points_at_the_mistyped_cell():
    [warning] = warnings_of(["QQQQQQQ", "QREGITQ"], ["timer"])
    assert (warning.code, warning.word, warning.cells) == ("word_missing", "TIMER", ((1, 3),))
    assert warning.suggestion == Suggestion((1, 5), "W", (1, 1), "TIGER", (1, 3))
    assert 'be "M"' in warning.message


@pytest.mark.parametrize(
    ("row", "word"),
    [("CAT", "cut"), ("TIGER", "tamer"), ("TI.ER", "timer"), ("TIGE", "tiger")],
    ids=["three letters", "two letters off", "across a blank", "past the edge"],
)
def test_a_missing_word_without_a_near_miss_has_no_suggestion(row, word):
    [warning] = warnings_of([row], [word])
    assert (warning.code, warning.suggestion) == ("word_missing", None)


def test_a_cell_that_no_found_word_needs_is_preferred():
    [warning] = warnings_of(["PEACHX", "QWZVKJ", "XPZARQ"], ["peach", "pear"])
    assert (warning.suggestion.cell, warning.cells) == ((2, 2), ((2, 2),))


def test_a_suggestion_that_would_break_a_word_says_so():
    [warning] = warnings_of(["PEACH"], ["peach", "pear"])
    assert warning.cells == ((0, 3),)
    assert "Another word runs through that cell" in warning.message


def test_equally_likely_cells_are_named():
    [warning] = warnings_of(["PEAKX", "QWZVJ", "XPZAR"], ["pear"])
    assert (warning.suggestion.cell, warning.cells) == ((0, 3), ((0, 3), (2, 2)))
    assert warning.message.endswith('As likely: cell (2, 2) to "E".')


def test_a_suggestion_counts_cells_not_code_points():
    [warning] = warnings_of(["किताबें" + "म"], ["किलाबेंम"])
    assert (warning.suggestion.cell, warning.suggestion.endpoint) == ((0, 1), (0, 3))


@pytest.mark.parametrize("seed", range(40))
def test_suggestions_are_those_of_an_exhaustive_search(seed):
    puzzle = random_puzzle(seed, 4, 7)
    found = solve(puzzle)
    missing = [word for word in puzzle.words if word not in found.spelled()]
    warnings = proofread(puzzle, found, None)
    assert {each.word: each.suggestion for each in warnings if each.code == "word_missing"} == {
        word: likeliest_line(puzzle.grid, word, found) for word in missing
    }


@pytest.mark.parametrize("seed", range(40))
def test_hosts_are_those_of_an_exhaustive_search(seed):
    found = solve(random_puzzle(seed, 1, 4))
    among = found.select(slice(None, None, 2))
    candidates = [set(each.cells) for each in among]
    for guest, host in zip(found, hosts(found, among), strict=True):
        cells = set(guest.cells)
        assert (host != NO_HOST) == any(cells <= each for each in candidates)
        if host != NO_HOST:
            assert cells <= candidates[host]
            assert (cells < candidates[host]) == any(cells < each for each in candidates)


def test_a_repeated_word_shows_its_places():
    [warning] = warnings_of(["CATX", "XXXX", "XTAC"], ["cat"])
    assert (warning.code, warning.word) == ("word_repeated", "CAT")
    assert warning.cells == ((0, 0), (0, 1), (0, 2), (2, 3), (2, 2), (2, 1))


def test_neither_a_palindrome_nor_a_reversed_pair_is_a_fault():
    assert warnings_of(["LEVELSTOP"], ["level", "stop", "pots"]) == ()


@pytest.mark.parametrize("inner", ["ant", "nah"])
def test_a_word_inside_another_names_it(inner):
    [warning] = warnings_of(["ELEPHANT"], [inner, "elephant"])
    assert (warning.code, warning.word) == ("word_inside_word", inner.upper())
    assert '"ELEPHANT"' in warning.message


def test_an_offensive_word_spelled_by_accident_is_shown():
    [warning] = warnings_of(["CATX", "XDAB"], ["cat"], ["BAD"])
    assert (warning.code, warning.word) == ("offensive_word", "BAD")
    assert warning.cells == ((1, 3), (1, 2), (1, 1))


@pytest.mark.parametrize(
    ("row", "word", "expected"),
    [
        ("BADGE", "badge", []),
        ("DABS", "dabs", []),
        ("BAD", "bad", []),
        ("BAD", "dab", []),
        ("CUBAD", "cuba", ["offensive_word"]),
    ],
)
def test_an_offensive_word_wholly_inside_an_answer_is_no_accident(row, word, expected):
    assert codes(warnings_of([row], [word], ["BAD"])) == expected


def test_an_offensive_word_and_its_longer_form_are_one_warning():
    assert [each.word for each in warnings_of(["BADLY"], [], ["BAD", "BADLY"])] == ["BADLY"]


def test_a_long_list_is_cut_and_says_so():
    words = ["".join(letters) for letters in itertools.product("ABCD", repeat=4)]
    warnings = warnings_of(["XXXX"], words)
    assert [each.word for each in warnings] == words[:100]
    assert "156 more" in warnings[-1].message


def test_the_search_for_typos_is_bounded_and_says_so():
    rng = random.Random(1)
    rows = ["".join(rng.choices("AB", k=128)) for _ in range(128)]
    warnings = warnings_of(rows, ["".join(rng.choices("AB", k=40)) for _ in range(100)])
    assert codes(warnings) == ["word_missing"] * 100
    assert "cut short" not in warnings[0].message
    assert "cut short" in warnings[-1].message
