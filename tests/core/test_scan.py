import random

import pytest

from tests.builders import codes, puzzle_of, triples
from tests.oracle import STEPS, exhaustive_scan, line
from wordsearch.core.scan import scan, solve
from wordsearch.core.trie import Index
from wordsearch.errors import InvalidPuzzle


def han(count):
    return [chr(0x4E00 + offset) for offset in range(count)]


ALPHABETS = {
    "one letter": "A",
    "two letters": "AB",
    "blanks": "ABC..",
    "latin": "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "the most for one level": han(31),
    "two levels": han(32),
    "three levels": han(3000),
    "clusters": ["क्ष", "ति", "क", "र्मा"],
}

CASES = {
    "overlaps": (["AAAB"], ["AA"], [("AA", (0, 0), "E"), ("AA", (0, 1), "E")]),
    "prefix": (["CATS"], ["CATS", "CAT"], [("CATS", (0, 0), "E"), ("CAT", (0, 0), "E")]),
    "same cells": (["STOP"], ["STOP", "POTS"], [("STOP", (0, 0), "E"), ("POTS", (0, 3), "W")]),
    "palindrome down": (["E", "Y", "E"], ["EYE"], [("EYE", (0, 0), "S")]),
    "palindrome rising": (["XXE", "XYX", "EXX"], ["EYE"], [("EYE", (0, 2), "SW")]),
    "one letter": (["AB", "BA"], ["A"], [("A", (0, 0), "E"), ("A", (1, 1), "E")]),
    "duplicate answer": (["CAT"], ["cat", "CAT"], [("CAT", (0, 0), "E")]),
    "no answers": (["CAT"], [], []),
    "longer than the grid": (["CAT"], ["CATS"], []),
    "across a blank": (["CA.T"], ["CAT"], []),
    "around the edge": (["XCA", "TXX"], ["CAT"], []),
    "only blanks": (["..", ".."], ["A"], []),
}


@pytest.mark.parametrize(("rows", "words", "expected"), CASES.values(), ids=CASES)
def test_named_case(rows, words, expected):
    assert triples(solve(puzzle_of(rows, words))) == expected


@pytest.mark.parametrize("direction", STEPS)
def test_each_direction_has_its_endpoint_and_cells(direction):
    cells = line((2, 2), direction, 3)
    rows = [["X"] * 5 for _ in range(5)]
    for (row, col), letter in zip(cells, "CAT", strict=True):
        rows[row][col] = letter

    [found] = solve(puzzle_of(rows, ["CAT"]))

    assert (found.start, found.direction, found.endpoint) == ((2, 2), direction, cells[-1])
    assert list(found.cells) == cells


def test_the_row_ababa_has_six_occurrences():
    assert len(solve(puzzle_of(["ababa"], ["aba", "BAB", "ABABABA", "A", "MISSING"]))) == 6


def random_puzzle(rng, alphabet):
    height, width = rng.choice([(1, rng.randint(1, 20)), (rng.randint(1, 20), 1), None, None]) or (
        rng.randint(2, 9),
        rng.randint(2, 9),
    )
    pool = rng.sample(alphabet, min(len(alphabet), rng.choice([5, 40])))
    rows = [rng.choices(pool, k=width) for _ in range(height)]
    letters = [letter for letter in alphabet if letter != "."]
    words = [tuple(rng.choices(letters, k=rng.randint(1, 5))) for _ in range(10)]
    for _ in range(25):
        start = rng.randrange(height), rng.randrange(width)
        cells = line(start, rng.choice(list(STEPS)), rng.randint(1, 9))
        word = [rows[r][c] for r, c in cells if 0 <= r < height and 0 <= c < width]
        if rng.random() < 0.3:
            word[-1] = rng.choice(letters)
        if "." not in word:
            words.append(tuple(word))
    # Words that use the whole alphabet make the trie as deep as it gets for that alphabet.
    words += [tuple(letters[at : at + 200]) for at in range(0, len(letters), 200)]
    return rows, list(dict.fromkeys(words))


@pytest.mark.parametrize("alphabet", ALPHABETS.values(), ids=ALPHABETS)
def test_agrees_with_an_exhaustive_scan(alphabet):
    for seed in range(75):
        rows, words = random_puzzle(random.Random(seed), alphabet)
        found = solve(puzzle_of(rows, ["".join(word) for word in words]))
        assert triples(found) == exhaustive_scan(rows, words), f"seed {seed}"


@pytest.mark.parametrize("side", [5, 40])
@pytest.mark.parametrize("spare_letters", [0, 100, 2000])
def test_the_order_holds_over_many_batches_of_walks_and_many_words(side, spare_letters):
    rng = random.Random(side)
    rows = [rng.choices("ABC", k=side) for _ in range(side)]
    words = ["".join(rng.choices("ABC", k=rng.randint(1, 9))) for _ in range(150)]
    words = [*dict.fromkeys(words), *(chr(0x4E00 + at) for at in range(spare_letters))]
    rng.shuffle(words)

    assert triples(solve(puzzle_of(rows, words))) == exhaustive_scan(rows, words)


def test_one_index_serves_grids_in_other_alphabets():
    index = Index.of(puzzle_of(["X"], ["CAT", "КОТ"]).words)

    assert triples(scan(puzzle_of(["ZCATÉ"]).grid, index)) == [("CAT", (0, 1), "E")]
    assert triples(scan(puzzle_of(["ТОКЯ"]).grid, index)) == [("КОТ", (0, 2), "W")]


def test_millions_of_occurrences_are_refused():
    puzzle = puzzle_of(["A" * 256] * 256, ["A" * length for length in range(1, 257)])

    with pytest.raises(InvalidPuzzle) as refusal:
        solve(puzzle)

    assert codes(refusal.value.findings) == ["too_many_occurrences"]


def test_the_longest_walks_of_a_256_grid_stay_within_the_step_budget():
    assert len(solve(puzzle_of(["A" * 256] * 256, ["A" * 255 + "B"]))) == 0


def test_a_search_past_its_step_budget_is_refused():
    puzzle = puzzle_of(["A" * 20] * 20, ["A" * 19 + "B"])

    with pytest.raises(InvalidPuzzle) as refusal:
        scan(puzzle.grid, Index.of(puzzle.words), max_steps=1000)

    assert codes(refusal.value.findings) == ["too_complex"]
