import random

from tests.builders import puzzle_of
from wordsearch.core.grid import DIRECTIONS, Cell
from wordsearch.core.query import Filters, matching, page
from wordsearch.core.scan import solve
from wordsearch.core.wordlist import WordList

WORDS = ["A", "AB", "ABA", "BBA", "ABAB"]
CELLS = [Cell(row, col) for row in range(4) for col in range(5)]


def test_filters_agree_with_their_definition():
    for seed in range(200):
        rng = random.Random(seed)
        found = solve(puzzle_of(["".join(rng.choices("AB", k=5)) for _ in range(4)], WORDS))
        words, directions, starts, endpoints, cells = (
            tuple(rng.sample(values, rng.choice([0, 0, 1, 4])))
            for values in ([*WORDS, "Z"], DIRECTIONS, CELLS, CELLS, CELLS)
        )
        word_list = WordList.of(words) if words else None

        passing = matching(found, Filters(word_list, directions, starts, endpoints, cells))

        assert list(passing) == [
            each
            for each in found
            if (not words or each.word in words)
            and (not directions or each.direction in directions)
            and (not starts or each.start in starts)
            and (not endpoints or each.endpoint in endpoints)
            and (not cells or set(each.cells) & set(cells))
        ]


def test_a_page_ends_early_at_250_000_cells():
    found = solve(puzzle_of(["A" * 256] * 256, ["A" * 100]))

    assert len(page(found, offset=7, limit=10_000)) == 2500
