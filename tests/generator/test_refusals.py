import re

import pytest

from tests.builders import codes
from tests.generator.making import make, refused
from wordsearch.errors import WordsDoNotFit

FRUIT = "apple banana cherry damson elderberry fig grape kiwi lemon mango orange pear plum"


def faults(**fields):
    return [(each.code, each.place.pointer) for each in refused(**fields).findings]


@pytest.mark.parametrize(
    ("fields", "code", "pointer"),
    [
        ({"words": "aa", "filler": "words"}, "cannot_fill", "/filler"),
        ({"words": "ab", "forbidden": "a b", "filler": "words"}, "cannot_fill", "/filler"),
        ({"words": "cat", "exclude": "Cat"}, "too_few_words", "/exclude"),
        ({"words": "- ..."}, "too_few_words", "/words"),
        ({"words": "cat dog", "count": 3}, "too_few_words", "/count"),
        ({"dictionary": "animals", "count": 500}, "too_few_words", "/count"),
        ({"words": "cat 42"}, "invalid_letter", "/words/1"),
        ({"forbidden": "ok $$"}, "invalid_letter", "/forbidden/1"),
        ({"hidden_message": "a \ue000"}, "invalid_letter", "/hidden_message"),
        ({"hidden_message": "?!"}, "empty_word", "/hidden_message"),
        ({"hidden_message": "ab" * 2049}, "message_too_long", "/hidden_message"),
        ({"exact_message": True}, "missing_field", "/hidden_message"),
        ({"words": "cat", "word_list": "dog"}, "invalid_value", "/word_list"),
        ({"word_list": " \n"}, "too_few_words", "/word_list"),
        ({"word_list": "owl - it \x07 hoots"}, "invalid_value", "/word_list"),
        ({"words": "cat", "clues": {"AC/DC": "A band"}}, "invalid_value", "/clues/AC~1DC"),
        ({"clues": {"d0g": "It barks"}}, "invalid_letter", "/clues/d0g"),
        ({"secret_words": "ok d0g"}, "invalid_letter", "/secret_words/1"),
        ({"shape": "blob"}, "unknown_shape", "/shape"),
        ({"shape": "star", "mask": "###"}, "bad_mask", "/mask"),
        ({"mask": "### #x#"}, "bad_mask", "/mask/1"),
        ({"mask": "... ..."}, "bad_mask", "/mask"),
        ({"mask": "### ##"}, "row_length", "/mask/1"),
        ({"mask": "### ###", "height": 3}, "bad_dimensions", "/height"),
        ({"mask": "#" * 257}, "bad_dimensions", "/mask"),
    ],
)
def test_a_request_that_cannot_be_met_is_refused_with_its_place(fields, code, pointer):
    assert faults(**fields) == [(code, pointer)]


def test_the_faults_of_all_word_lists_come_together():
    found = faults(words="c4t", exclude="$", forbidden="%$", hidden_message="7!")

    assert {pointer for _, pointer in found} == {
        "/words/0",
        "/exclude/0",
        "/forbidden/0",
        "/hidden_message",
    }


def test_a_message_may_take_every_free_cell_but_no_more():
    fields = {"words": "cat", "width": 3, "height": 2}

    assert make(**fields, hidden_message="dog").puzzle.hidden_message == "DOG"
    assert "4 letters, but at most 3 cells" in refused(**fields, hidden_message="dogs").detail


def test_a_message_that_always_spells_a_word_is_quoted_up_to_there():
    error = refused(words="cat", hidden_message="No quiz", forbidden="q")

    assert codes(error.findings) == ["message_spells_word"]
    assert "NOQ" in error.detail


def test_a_word_longer_than_any_line_is_told_both_lengths():
    error = refused(WordsDoNotFit, words="cat elephant", width=9, height=5, directions="S SE")

    assert [each.word for each in error.findings] == ["ELEPHANT", None]
    assert re.search("8 letters, but .* has 5", error.findings[0].message)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "fields",
    [
        {"words": FRUIT},
        {"words": FRUIT, "shape": "star", "directions": "E"},
        {"words": FRUIT, "overlap": "avoid", "hidden_message": "Eat five a day"},
        {"count": 60},
    ],
)
def test_the_size_that_a_refusal_names_does_work(fields, seed):
    error = refused(WordsDoNotFit, **fields, width=7, height=6, seed=seed)
    width, height = map(int, re.findall(r"\d+", error.findings[-1].message))

    assert error.findings[-1].code == "size_that_works"
    assert not make(**fields, width=width, height=height, seed=seed).unplaced


def test_a_refusal_says_so_when_no_size_works():
    error = refused(WordsDoNotFit, words=["AB" * 100], shape="ring", directions="SE")

    assert codes(error.findings) == ["word_does_not_fit"]
    assert "No size up to 256 x 256" in error.detail


def test_words_left_out_are_listed_and_the_others_placed():
    made = make(words="cat elephant dog", width=4, height=4, on_no_fit="omit")

    assert (list(made.puzzle.words), made.unplaced) == (["CAT", "DOG"], ("ELEPHANT",))


def test_a_language_without_offensive_words_gets_a_warning():
    assert codes(make(words="cath ci", language="cy").warnings) == ["no_offensive_list"]
    assert codes(make(words="chat chien", language="fr").warnings) == []
