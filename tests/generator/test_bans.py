import pytest

from tests.builders import codes
from tests.generator.languages import ANIMALS, offensive_readings
from tests.generator.making import check, make, make_many
from tests.generator.promises import readings


@pytest.mark.parametrize("named", [True, False], ids=["with language", "without"])
@pytest.mark.parametrize("language", ANIMALS)
def test_no_grid_holds_an_offensive_word(language, named):
    assert not any(offensive_readings(language, seed, named=named) for seed in range(5))


@pytest.mark.parametrize(
    ("language", "words", "offensive"),
    [
        (None, "lupa loca", "CULO"),
        (None, "pista piso", "PUTA"),
        ("es", "this hits", "SHIT"),
        ("cy", "this hits", "SHIT"),
        ("tr", "THIS HITS", "SHIT"),
    ],
)
def test_filler_from_a_few_letters_spells_no_word_of_a_readers_language(language, words, offensive):
    fields = {"words": f"{words} tuba", "filler": "words", "width": 30, "height": 30}

    for made in make_many(3, language=language, **fields):
        assert not readings(made.puzzle.grid.rows(), [offensive])


def test_a_theme_in_another_language_keeps_out_its_own_words_too():
    for made in make_many(3, dictionary="animals-fr", language="de", width=60, height=60):
        assert not readings(made.puzzle.grid.rows(), ["CON", "CUL", "ASS", "TIT"])


def test_words_break_up_a_message_that_would_offend_in_another_language():
    made = check(words="cat dog horse", hidden_message="Congratulations")

    assert not made.warnings


@pytest.mark.parametrize(
    "fields",
    [
        {"words": "dog", "hidden_message": "fan", "mask": "###.###"},
        {"words": "fa n", "overlap": "avoid", "directions": "E", "mask": "###", "forbidden": "nf"},
        {"words": "fa", "directions": "E", "mask": "###", "filler": "uniform"}
        | {"forbidden": ["nf", *"abcdefghijklmopqrstuvwxyz"]},
    ],
    ids=["message", "words", "filler"],
)
def test_another_languages_word_gets_a_warning_where_it_would_cause_a_refusal(fields):
    made = check(**fields, seed=3)

    assert [(each.code, each.word) for each in made.warnings] == [("offensive_word", "FAN")]


def test_all_of_a_theme_can_be_drawn_whatever_its_words_hold_in_another_language():
    made = make(dictionary="birds", language="fr", count=69)

    assert "COCKATOO" in list(made.puzzle.words)
    assert "offensive_word" not in codes(made.warnings)
