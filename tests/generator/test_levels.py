from collections import Counter

import pytest

from tests.builders import codes
from tests.generator.making import check, make, make_many
from tests.generator.promises import readings
from tests.oracle import STEPS
from wordsearch.words.dictionaries import built_in, familiar_english

THEMES = [name for name, each in built_in().items() if each.is_theme]


def size(made):
    return made.puzzle.grid.width, made.puzzle.grid.height


def directions(made):
    return {each.direction for each in made.occurrences}


@pytest.mark.parametrize(
    ("level", "side", "count", "ways"),
    [(1, 10, 8, 2), (2, 12, 12, 3), (3, 14, 16, 4), (4, 16, 20, 8), (5, 18, 24, 8)],
)
def test_a_level_sets_size_count_and_directions(level, side, count, ways):
    made = check(level=level)

    assert (size(made), len(made.puzzle.words)) == ((side, side), count)
    assert not made.warnings
    assert len(set().union(*map(directions, make_many(5, level=level)))) == ways


@pytest.mark.parametrize("theme", THEMES)
def test_every_theme_makes_every_level_at_its_size(theme):
    made = [make(dictionary=theme, level=level) for level in range(1, 6)]

    assert [size(each)[0] for each in made] == [10, 12, 14, 16, 18]
    assert [len(each.puzzle.words) for each in made] == [8, 12, 16, 20, 24]
    key_words = set(built_in()[theme].spelled_key_words(made[0].puzzle.spelling))
    assert max(map(len, set(made[0].puzzle.words) - key_words)) <= 6
    assert key_words <= set(built_in()[theme].spelled(made[0].puzzle.spelling).words)


@pytest.mark.parametrize("level", [1, 2])
def test_a_theme_keeps_its_own_words_at_easy_levels(level):
    made = (make(dictionary="hanukkah", level=level, seed=seed) for seed in range(40))
    counts = Counter(word for each in made for word in each.puzzle.words)

    assert min(counts["MENORAH"], counts["DREIDEL"]) >= 4


@pytest.mark.parametrize("level", [3, 4, 5])
@pytest.mark.parametrize("dictionary", ["en", "animals-de"])
def test_most_words_cross_from_the_third_level_and_their_directions_stay_even(level, dictionary):
    lone, ways = [], Counter()
    for made in make_many(20, level=level, dictionary=dictionary):
        uses = Counter(cell for each in made.occurrences for cell in each.cells)
        lone += (all(uses[cell] == 1 for cell in each.cells) for each in made.occurrences)
        ways.update(each.direction for each in made.occurrences)

    assert sum(lone) < len(lone) / 4
    assert max(ways.values()) < 1.3 * min(ways.values())


def test_words_that_may_not_cross_do_not_at_any_level():
    cells = [cell for each in check(level=4, overlap="avoid").occurrences for cell in each.cells]

    assert len(cells) == len(set(cells))


@pytest.mark.parametrize("level", [None, 1, 3, 5])
def test_a_message_can_not_be_read_off_the_top_row(level):
    message = "HAPPYBIRTHDAY"
    parts = [message[at : at + 6] for at in range(len(message) - 5)]
    made = make_many(40, level=level, hidden_message=message)
    top_rows = ["".join(each.puzzle.grid.rows()[0]) for each in made]

    assert sum(any(part in row for part in parts) for row in top_rows) <= 2


@pytest.mark.parametrize("dictionary", ["en", "en-large", "animals"])
def test_the_first_level_has_familiar_words(dictionary):
    words = {
        word for made in make_many(5, level=1, dictionary=dictionary) for word in made.puzzle.words
    }

    assert words <= {word.upper() for word in familiar_english()}


@pytest.mark.parametrize(
    ("words", "forwards"), [("cat dog horse sheep", "E"), ("חתול כלב סוסה ציפור", "W")]
)
def test_the_first_level_runs_forwards_in_the_words_own_script(words, forwards):
    assert directions(make(level=1, words=words)) == {forwards, "S"}


def test_what_is_given_overrides_the_level():
    made = check(level=1, width=15, height=12, count=5, directions="N", difficulty="easy")

    assert (size(made), len(made.puzzle.words), directions(made)) == ((15, 12), 5, {"N"})
    assert made.puzzle.words.lengths.min() > 6


def test_a_default_value_counts_as_not_given():
    assert make(level=1, directions=list(STEPS), difficulty="mixed").puzzle == make(level=1).puzzle


def test_a_small_grid_or_a_shape_gets_fewer_words():
    assert len(check(level=5, width=12, height=12).puzzle.words) == 11
    assert size(check(level=1, shape="heart")) == (10, 10)


def test_all_of_the_callers_words_are_used_even_if_the_grid_must_grow():
    twelve = "cat dog horse sheep goat duck hen pig cow mouse rabbit donkey"

    assert size(check(level=1, words=twelve)) == (10, 10)
    grown = check(level=1, words=f"{twelve} hippopotamus")
    assert (size(grown), codes(grown.warnings)) == ((12, 12), ["larger_than_level"])


def test_only_the_highest_level_repeats_the_beginnings_of_words():
    def decoys(level):
        puzzle = make(level=level, width=18, height=18, count=20).puzzle
        found = readings(puzzle.grid.rows(), {word[:3] for word in puzzle.words})
        return sum(len(places) > 1 for places in found.values())

    assert decoys(5) >= 16 > 12 > decoys(4)
