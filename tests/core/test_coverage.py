import random

from tests.builders import puzzle_of, triples
from wordsearch.core.coverage import answer_key, inside_longer, leftover, leftover_cells
from wordsearch.core.scan import solve


def test_coverage_agrees_with_sets_of_cells():
    for seed in range(100):
        rng = random.Random(seed)
        rows = ["".join(rng.choices("AABC.", k=6)) for _ in range(rng.randint(1, 6))]
        words = ["".join(rng.choices("ABC", k=rng.randint(1, 4))) for _ in range(5)]
        found = solve(puzzle_of(rows, words))
        cell_sets = [set(each.cells) for each in found]
        covered = set().union(*cell_sets)
        free = [x for r, row in enumerate(rows) for c, x in enumerate(row) if (r, c) not in covered]

        assert leftover(found) == "".join(free).replace(".", "")
        assert list(inside_longer(found)) == [any(a < b for b in cell_sets) for a in cell_sets]


def test_leftover_cells_skip_blanks_and_run_either_way():
    found = solve(puzzle_of(["XCATY", "Z.W.."], ["cat"]))

    assert list(zip(*leftover_cells(found), strict=True)) == [(0, 0), (0, 4), (1, 0), (1, 2)]
    assert list(zip(*leftover_cells(found, "rtl"), strict=True)) == [(0, 4), (0, 0), (1, 2), (1, 0)]


def test_the_key_shows_a_words_own_place():
    key = answer_key(solve(puzzle_of(["PLATINUM", "XXXXXTIN"], ["TIN", "PLATINUM", "GOLD"])))

    assert triples(key) == [("TIN", (1, 5), "E"), ("PLATINUM", (0, 0), "E")]


def test_the_key_gives_a_word_and_its_reverse_a_place_each():
    stop, pots = answer_key(solve(puzzle_of(["STOP", "XXXX", "POTS"], ["STOP", "POTS"])))

    assert {stop.start.row, pots.start.row} == {0, 2}


def test_the_key_of_no_occurrences_is_empty():
    assert len(answer_key(solve(puzzle_of(["AB"], ["C"])))) == 0
