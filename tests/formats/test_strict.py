"""What strict mode refuses, besides the allowances of `text`."""

from itertools import islice, product
from string import ascii_uppercase

import pytest

from tests.formats.helpers import contents, faults


def with_answers(count):
    words = islice(map("".join, product(ascii_uppercase, repeat=3)), count)
    return f"WORDSEARCH 1 1 A {{{','.join(words)}}}"


@pytest.mark.parametrize("data", ['{"grid": ["CATS"]}', "C A T S\nX G O D\n\nCAT"])
def test_json_and_plain_are_unknown_formats(data):
    assert faults(data, strict=True) == [("unknown_format",)]


def test_the_header_begins_at_the_first_byte():
    assert faults(" WORDSEARCH 1 1 A {}", strict=True) == [("bad_header", 1, 1)]


def test_only_a_to_z_are_letters_whatever_digits_says():
    found = faults("WORDSEARCH 2 1 É7 {É}", strict=True, digits=True)
    assert found == [("invalid_letter", 1, column) for column in (16, 17, 20)]


@pytest.mark.parametrize("data", [b"WORDSEARCH 1 1 A {A,}", b"\1\1A{A,}"])
def test_an_empty_answer_is_an_error(data):
    assert [code for code, *_ in faults(data, strict=True)] == ["empty_word"]


def test_there_are_at_most_4096_answers():
    assert len(contents(with_answers(4096), strict=True)[1]) == 4096
    assert [code for code, *_ in faults(with_answers(4097), strict=True)] == ["too_many_words"]


def test_the_limit_of_256_stays_when_the_operator_raises_it():
    wide, long = "WORDSEARCH 257 1 " + "A" * 257 + " {}", "WORDSEARCH 1 1 A {" + "A" * 257 + "}"
    assert contents(wide, max_axis=300)[0] == contents(long, max_axis=300)[1] == ["A" * 257]
    assert faults(wide, strict=True, max_axis=300) == [("bad_dimensions", 1, 12)]
    assert faults(long, strict=True, max_axis=300) == [("word_too_long", 1, 19)]


def test_a_separate_list_does_not_stand_in_for_the_braces():
    assert faults("WORDSEARCH 1 1 A", "A", strict=True) == [("missing_answer_list", 1, 17)]
