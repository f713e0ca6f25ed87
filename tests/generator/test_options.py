from collections import Counter

import numpy as np
import pytest

from tests.generator.making import make, make_many
from tests.generator.promises import leftover
from tests.oracle import STEPS
from wordsearch.generator.shapes import SHAPES, shape_mask


def crossings(overlap):
    made = make_many(10, overlap=overlap, width=20, height=20)
    cells = ([cell for each in one.occurrences for cell in each.cells] for one in made)
    return sum(len(each) - len(set(each)) for each in cells)


def filler_counts(**fields):
    return Counter(leftover(make(width=60, height=60, **fields).puzzle))


def test_words_cross_never_by_chance_or_often():
    assert 0 == crossings("avoid") < crossings("allow") < crossings("prefer") / 3


def test_filler_is_as_frequent_as_the_languages_letters():
    english = filler_counts(words="cat", language="en")
    finnish = filler_counts(words="kissa", language="fi")

    assert english["E"] > 20 * english["Q"] > 0
    assert finnish["K"] > 3 * english["K"]
    assert finnish["Ä"] > english["Ä"] == 0


def test_uniform_filler_has_each_letter_about_as_often():
    counts = filler_counts(words="cat", language="en", filler="uniform")

    assert len(counts) == 26
    assert max(counts.values()) < 2 * min(counts.values())


def test_filler_from_the_words_has_no_other_letters():
    assert set(filler_counts(words="cat dog", filler="words")) == set("CATDOG")


def test_a_number_search_is_filled_with_digits():
    assert set(filler_counts(words="1984 2001", digits=True)) == set("0123456789")


def test_an_open_size_leaves_about_half_of_the_cells_to_the_filler():
    for made in make_many(20, count=30):
        grid = made.puzzle.grid
        assert grid.width == grid.height
        assert 0.4 < len(leftover(made.puzzle)) / grid.width**2 < 0.7


def test_one_open_axis_grows_while_the_other_is_kept():
    grid = make(words="hippopotamus rhinoceros", width=3).puzzle.grid

    assert (grid.width, grid.height) == (3, 15)


def pieces(mask):
    """How many groups of cells there are that touch, at a side or a corner."""
    left, count = set(map(tuple, np.argwhere(mask).tolist())), 0
    while left:
        reached, count = [left.pop()], count + 1
        for row, col in reached:
            near = left & {(row + down, col + right) for down, right in STEPS.values()}
            left -= near
            reached += near
    return count


@pytest.mark.parametrize("name", SHAPES)
def test_a_shape_is_one_symmetric_piece_that_spans_its_grid(name):
    for side in range(12, 51):
        mask = shape_mask(name, side, side)
        assert pieces(mask) == 1, side
        is_symmetric = np.array_equal(mask, mask[::-1]) or np.array_equal(mask, mask[:, ::-1])
        assert is_symmetric or name == "moon", side  # which is tilted
        assert max(mask.any(axis=0).sum(), mask.any(axis=1).sum()) >= side - 1, side
        assert 0.4 < mask.mean() < 0.9, side
