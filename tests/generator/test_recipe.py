import pytest

from wordsearch.core.grid import DIRECTIONS
from wordsearch.errors import InvalidRequest
from wordsearch.generator.recipe import Recipe


@pytest.mark.parametrize(
    ("fields", "pointer", "complaint"),
    [
        ({"words": "cat"}, "/words", "is 'cat'; expected a list"),
        ({"words": []}, "/words", "has 0 entries; expected 1 to 4,096"),
        ({"words": ["cat", 5]}, "/words/1", "is 5; expected text"),
        ({"words": ["c\x00t"]}, "/words/0", "control character"),
        ({"forbidden": ["a"] * 10_001}, "/forbidden", "10,001 entries"),
        ({"level": 6}, "/level", "from 1 to 5"),
        ({"clues": ["owl"]}, "/clues", "a map from word to clue"),
        ({"clues": {"owl": None}}, "/clues/owl", "expected text"),
        ({"word_list": "a" * 500_001}, "/word_list", "at most 500,000"),
        ({"count": 0}, "/count", "from 1 to 4,096"),
        ({"count": True}, "/count", "whole number"),
        ({"width": "5"}, "/width", "whole number"),
        ({"seed": 2**53}, "/seed", "whole number"),
        ({"seed": 10**5000}, "/seed", "too large"),
        ({"difficulty": "tough"}, "/difficulty", "one of easy, medium, hard, mixed"),
        ({"directions": ["e", "up"]}, "/directions/1", "one of E, W, S"),
        ({"language": "French"}, "/language", "such as fr"),
        ({"title": "x" * 2049}, "/title", "at most 2,048"),
        ({"title": "a" + "\u0301" * 31}, "/title", "combining marks"),
        ({"dictionary": None}, "/dictionary", "expected text"),
        ({"digits": 1}, "/digits", "one of False, True"),
        ({"count": 0, "pointer": "/puzzles/2"}, "/puzzles/2/count", "is 0"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_value_is_refused_with_its_place(fields, pointer, complaint):
    with pytest.raises(InvalidRequest) as caught:
        Recipe(**fields)

    [finding] = caught.value.findings
    assert (finding.code, finding.place.pointer) == ("invalid_value", pointer)
    assert complaint in finding.message


def test_values_take_the_form_that_the_service_gives_them():
    recipe = Recipe(words={" dog", "cat "}, directions=["se"], title=" Pets ")

    assert recipe == Recipe(words=("dog", "cat"), directions=("SE",), title="Pets")


def test_the_default_directions_are_all_of_them():
    assert Recipe().directions == DIRECTIONS
