from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from tests.generator.making import make, make_many
from wordsearch.generator.word_choice import LengthClasses

TWELVE = "yak owl elk cat wolf toad mole hare zebra tiger otter camel"


def lengths_by_class(made):
    lengths = {}
    for word, name in made.word_classes.items():
        lengths.setdefault(name, []).append(len(word))
    return lengths


def test_the_classic_game_has_five_words_of_each_class_and_the_short_ones_are_hard():
    for made in make_many(20):
        lengths = lengths_by_class(made)
        assert [len(lengths[name]) for name in ("hard", "medium", "easy")] == [5, 5, 5]
        assert max(lengths["hard"]) < min(lengths["medium"])
        assert max(lengths["medium"]) < min(lengths["easy"])


@pytest.mark.parametrize("count", [1, 2, 4, 20])
def test_a_mixed_selection_is_as_even_as_its_count_allows(count):
    classes = Counter(make(count=count).word_classes.values())

    assert classes.total() == count
    assert max(classes.values()) == -(-count // 3)


@pytest.mark.parametrize(("difficulty", "length"), [("hard", 3), ("medium", 4), ("easy", 5)])
def test_a_difficulty_draws_only_its_class(difficulty, length):
    made = make(words=TWELVE, count=4, difficulty=difficulty)

    assert lengths_by_class(made) == {difficulty: [length] * 4}


def test_a_class_that_runs_out_borrows_from_the_nearest():
    made = make(words=TWELVE, count=6, difficulty="easy")

    assert lengths_by_class(made) == {"medium": [4] * 2, "easy": [5] * 4}


@pytest.mark.parametrize(
    ("counts", "classes"),
    [
        ({3: 5, 4: 5, 5: 5}, ["hard", "medium", "easy"]),
        ({3: 1, 4: 1, 5: 2, 8: 1, 9: 1}, ["hard", "hard", "medium", "easy", "easy"]),
        ({3: 100, 4: 1, 5: 1}, ["hard", "medium", "easy"]),
        ({3: 1, 9: 1}, ["hard", "easy"]),
        ({6: 9}, ["medium"]),
    ],
)
def test_lengths_are_cut_into_thirds_of_the_words(counts, classes):
    cut = LengthClasses.by_thirds(np.array([counts.get(length, 0) for length in range(10)]))

    assert list(map(cut.of, counts)) == classes


def test_drawn_words_are_no_palindromes_and_never_lie_inside_one_another():
    for made in make_many(5, count=300, difficulty="hard"):
        words = list(made.puzzle.words)
        assert all(word != word[::-1] for word in words)
        assert not any(a in b or a[::-1] in b for a, b in permutations(words, 2))


def test_no_drawn_word_is_excluded_or_holds_a_forbidden_one():
    last_week = list(make(dictionary="animals").puzzle.words)

    for made in make_many(10, dictionary="animals", exclude=last_week, forbidden="ra"):
        words = list(made.puzzle.words)
        assert not set(words) & set(last_week)
        assert not any("RA" in word or "AR" in word for word in words)


@pytest.mark.parametrize("side", [7, 8, 10])
def test_a_small_grid_gets_its_count_of_words_that_fit(side):
    for made in make_many(5, width=side, height=side, count=side + 2):
        assert len(made.puzzle.words) == side + 2


def test_a_series_repeats_no_word_until_all_are_used():
    first, second, third, fourth = (
        set(made.puzzle.words) for made in make_many(4, words=TWELVE, count=4)
    )

    assert len(first | second | third) == 12
    assert len(fourth) == 4


def test_a_dictionarys_words_are_listed_alphabetically():
    words = list(make().puzzle.words)

    assert words == sorted(words)


@pytest.mark.parametrize("count", [None, 7])
def test_the_callers_words_keep_their_order(count):
    words = list(make(words=TWELVE, count=count).puzzle.words)

    assert words == [word for word in TWELVE.upper().split() if word in words]


def test_a_whole_list_is_not_drawn_so_it_has_no_classes():
    assert make(words=TWELVE).word_classes == {}


@pytest.mark.parametrize(
    ("fields", "fewest"),
    [
        ({"difficulty": "easy"}, 25),
        ({"difficulty": "medium"}, 35),
        ({"difficulty": "hard"}, 25),
        ({"level": 3}, 35),
        ({"level": 3, "difficulty": "medium"}, 35),
    ],
    ids=str,
)
def test_seeds_vary_the_words_of_a_theme(fields, fewest):
    puzzles = (make(dictionary="animals", seed=seed, **fields).puzzle for seed in range(10))

    assert len({word for puzzle in puzzles for word in puzzle.words}) >= fewest


def test_a_widened_class_still_has_words_of_its_own_length():
    made = make(dictionary="animals", difficulty="medium", count=30)

    assert {name: set(each) for name, each in lengths_by_class(made).items()} == {
        "medium": {5, 6, 7}
    }
