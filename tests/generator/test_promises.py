import json
import os
import subprocess
import sys
import unicodedata
from collections import Counter
from itertools import chain
from pathlib import Path

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from tests.generator.making import check, make, make_many
from tests.generator.promises import leftover, own_places, readings
from tests.oracle import STEPS
from wordsearch.errors import InvalidRequest
from wordsearch.generator.shapes import SHAPES
from wordsearch.limits import MAX_SEED

# By the first word of their letters' Unicode names: words, and a hidden message.
SCRIPTS = {
    "LATIN": ("Straße Äpfel niño cœur garçon tin platinum level T-Rex", "Well done"),
    "GREEK": ("γάτα σκύλος άλογο ψάρι πουλί λιοντάρι αρκούδα", "Μπράβο"),
    "CYRILLIC": ("кошка собака лошадь ёж медведь волк заяц", "Молодец"),
    "HEBREW": ("חתול כלב סוס ציפור אריה ארנב פרפר", "כל הכבוד"),
    "ARABIC": ("قطة حصان سمكة طائر أسد أرنب فراشة", "أحسنت"),
    "DEVANAGARI": ("बिल्ली घोड़ा मछली हाथी खरगोश तितली क्षति", "शाबाश"),
    "TELUGU": ("పిల్లి కుక్క గుర్రం ఏనుగు కుందేలు నెమలి", "శభాష్"),
    "THAI": ("แมว สุนัข ปลา ช้าง กระต่าย ผีเสื้อ", "เก่งมาก"),
    "HANGUL": ("고양이 강아지 물고기 코끼리 토끼 나비", "잘했어요"),
    "HIRAGANA": ("ねこ いぬ さかな うさぎ きりん らいおん", "よくできた"),
}
FILLERS = ("language", "uniform", "words")

seeds = st.integers(0, MAX_SEED)
options = st.fixed_dictionaries(
    {
        "seed": seeds,
        "filler": st.sampled_from(FILLERS),
        "overlap": st.sampled_from(["allow", "prefer", "avoid"]),
    },
    optional={"directions": st.lists(st.sampled_from(list(STEPS)), min_size=1, unique=True)},
)
masks = st.lists(st.text("###.", min_size=7, max_size=7), min_size=3, max_size=7)


def short_words(letters, shortest, **sizes):
    return st.lists(st.text(letters, min_size=shortest, max_size=5), unique=True, **sizes)


@settings(max_examples=60)
@given(
    options,
    st.sampled_from([None, *SHAPES]),
    st.sampled_from(["en", "animals", "countries"]),
    st.sampled_from(["easy", "medium", "hard", "mixed"]),
    st.sampled_from([None, "A classic pastime"]),
)
def test_drawn_words_keep_the_promises(options, shape, dictionary, difficulty, message):
    check(
        **options, shape=shape, dictionary=dictionary, difficulty=difficulty, hidden_message=message
    )


@pytest.mark.parametrize("script", SCRIPTS)
@settings(max_examples=15)
@given(options, st.sampled_from([None, *SHAPES]), st.booleans())
def test_each_script_keeps_the_promises_and_gets_its_own_filler(script, options, shape, hiding):
    words, message = SCRIPTS[script]

    made = check(**options, words=words, shape=shape, hidden_message=message if hiding else None)

    assert {unicodedata.name(letter[0]).split()[0] for letter in leftover(made.puzzle)} == {script}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_holds_the_classic_game_at_twelve_cells(shape):
    check(shape=shape, width=12, height=12, count=10)


@settings(max_examples=150)
@given(
    options,
    short_words("ABCD", 2, min_size=1, max_size=8),
    short_words("ABCD", 3, max_size=4),
    st.none() | st.text("ABCD", min_size=1, max_size=6),
    st.none() | masks,
)
def test_words_from_four_letters_keep_the_promises(options, words, forbidden, message, mask):
    """Here nearly every crossing and every filler letter could spell something."""
    try:
        check(
            **options,
            words=words,
            forbidden=forbidden,
            hidden_message=message,
            mask=mask,
            on_no_fit="omit",
        )
    except InvalidRequest:
        reject()


@settings(max_examples=40)
@given(options, short_words("ABCDEFG", 1, min_size=1, max_size=10), st.integers(1, 6))
def test_words_in_a_crowded_grid_are_placed_or_named(options, words, side):
    try:
        check(**options, words=words, width=side, height=side + 1, on_no_fit="omit")
    except InvalidRequest:
        reject()


@pytest.mark.parametrize("seed", range(5))
def test_words_that_barely_fit_keep_the_promises(seed):
    words = make(count=36, seed=seed).puzzle.words

    made = check(words=list(words), width=16, height=16, seed=seed)

    assert len(leftover(made.puzzle)) < 16 * 16 / 4


@pytest.mark.parametrize(
    "fields",
    [{"width": 12, "height": 12}, {"width": 14, "height": 13, "shape": "circle"}],
    ids=["square", "circle"],
)
def test_words_with_a_fifth_more_letters_than_cells_keep_the_promises(fields):
    words = [word for word in make(count=150).puzzle.words if 4 <= len(word) <= 7][:34]

    made = check(words=words, **fields)

    assert len("".join(words)) > 1.2 * sum(map(bool, chain(*made.puzzle.grid.rows())))


def test_diagonal_words_do_not_bunch_in_the_middle():
    """The middle is a quarter of the grid. By chance alone, half their cells lie there."""
    found = chain(*(made.occurrences for made in make_many(50, width=16, height=16, count=16)))
    cells = [cell for each in found if len(each.direction) == 2 for cell in each.cells]

    assert sum(4 <= row < 12 and 4 <= col < 12 for row, col in cells) < 0.43 * len(cells)


@pytest.mark.parametrize("seed", range(10))
def test_a_word_inside_another_has_its_own_place_and_a_warning(seed):
    made = check(words="tin platinum pots stop", seed=seed)

    assert Counter(each.word for each in made.occurrences) == {
        "TIN": 2,
        "PLATINUM": 1,
        "POTS": 2,
        "STOP": 2,
    }
    assert "TIN can also be read inside PLATINUM" in made.warnings[0].message


def test_filler_from_the_letters_of_an_offensive_word_never_spells_it():
    for made in make_many(10, words="this hits", filler="words", width=20, height=20):
        assert not readings(made.puzzle.grid.rows(), ["SHIT"])


def test_a_forbidden_word_may_lie_inside_a_word_that_was_asked_for():
    made = check(words="scatter", forbidden="cat", filler="words", width=20, height=20)

    assert len(readings(made.puzzle.grid.rows(), ["CAT"])["CAT"]) == 1


def test_the_largest_grid_keeps_the_promises():
    check(words="ab cab bad", forbidden="dd", filler="words", width=256, height=256)


@pytest.mark.parametrize("directions", ["E W S N SE NW NE SW", "E S SE", "N W"])
@pytest.mark.parametrize("overlap", ["allow", "prefer", "avoid"])
def test_puzzles_use_their_directions_about_evenly(directions, overlap):
    """In about one puzzle of twenty, the last few words find no room in some direction."""
    gaps = []
    for made in make_many(20, count=24, directions=directions, overlap=overlap):
        used = Counter(direction for _, direction in own_places(made.puzzle).values())
        counts = [used[direction] for direction in directions.split()]
        gaps.append(max(counts) - min(counts))

    assert sum(gap <= 2 for gap in gaps) >= 17


@pytest.mark.parametrize("overlap", ["allow", "prefer", "avoid"])
def test_words_spread_over_the_whole_grid(overlap):
    total = Counter()
    for made in make_many(30, width=24, height=24, count=20, overlap=overlap):
        cells = [cell for each in made.occurrences for cell in each.cells]
        assert len({(row // 12, col // 12) for row, col in cells}) == 4
        total.update((row // 8, col // 8) for row, col in cells)

    ninth = total.total() / 9
    assert len(total) == 9
    assert ninth / 2 < min(total.values()) <= max(total.values()) < ninth * 2


REPEATED = [
    {},
    {"dictionary": "animals", "shape": "star", "hidden_message": "A classic pastime"},
    {"count": 40, "width": 13, "height": 13, "overlap": "prefer", "filler": "uniform"},
    {"level": 5, "secret_words": "bonus extra"},
    {"count": 8, "hidden_message": "Nothing is left", "exact_message": True},
    {"words": "ab cab bad", "forbidden": "dd cc", "filler": "words"},
    *({"words": words, "hidden_message": message} for words, message in SCRIPTS.values()),
]
PROGRAM = """
import json, sys
from tests.generator.making import make
print(json.dumps([make(**fields).puzzle.grid.rows() for fields in json.load(sys.stdin)]))
"""


def test_a_seed_gives_the_same_puzzle_in_another_process():
    """That one hashes strings differently, and meets the requests in the opposite order."""
    here = [make(**fields).puzzle.grid.rows() for fields in REPEATED]

    there = subprocess.check_output(
        [sys.executable, "-c", PROGRAM],
        input=json.dumps(REPEATED[::-1]).encode(),
        env=os.environ | {"PYTHONHASHSEED": "12345"},
        cwd=Path(__file__).parents[2],
    )

    assert json.loads(there) == here[::-1]


def test_each_seed_gives_another_puzzle():
    grids = {str(make(words="cat dog", seed=seed).puzzle.grid.rows()) for seed in range(50)}

    assert len(grids) == 50
