import base64

import pytest

from tests.formats.helpers import contents, faults, reading
from wordsearch.errors import TooLarge

CATS = (["CATS", "XGOD"], ["CAT", "DOG"])
TEXT = "WORDSEARCH 4 2 CATS XGOD {CAT, DOG}"


@pytest.mark.parametrize(
    "value",
    [
        {"grid": ["CATS", "xgod"], "words": ["cat", "DOG"]},
        {"grid": ["C A T S", " XGOD "], "words": "cat, dog"},
        {"grid": [list("CATS"), "XGOD"], "words": ["cat", "dog"], "title": None, "text": None},
        {"grid": ["CATS", "XGOD"], "words": ["cat", "dog"], "width": 4, "height": 2},
        {"text": TEXT},
        {"text": "CATS\nXGOD", "words": ["cat", "dog"]},
        {"base64": base64.b64encode(b"\4\2CATSXGOD{CAT,DOG}").decode()},
        {"base64": base64.encodebytes(TEXT.encode("utf-16")).decode().replace("=", "")},
    ],
)
def test_rows_words_and_carried_files_come_in_several_forms(value):
    assert contents(value) == CATS


def test_null_an_empty_string_and_a_full_stop_are_blanks():
    assert contents({"grid": [["A", None, "", "."], "A..B"]}) == (["A...", "A..B"], [])


def test_the_other_fields_are_kept():
    fields = {"title": "Pin", "language": "de", "hidden_message": "Hi", "accents": "keep"}
    value = {"grid": ["A1"], "words": ["a1"], "labels": {"A1": "A one"}, "digits": True}
    puzzle = reading(value | fields).puzzle
    assert {name: getattr(puzzle, name) for name in fields} == fields
    assert (puzzle.digits, dict(puzzle.labels)) == (True, {"A1": "A one"})


def test_options_override_the_fields():
    assert contents({"grid": ["É"], "accents": "keep"}, accents="strip")[0] == ["E"]
    assert faults({"grid": ["1"], "digits": True}, digits=False) == [("invalid_letter", "/grid/0")]


def test_the_export_of_word_search_generator_is_read_without_its_key():
    key = {"CAT": {"start_row": 40, "start_col": -1, "direction": "N"}}
    value = {"puzzle": [["C", "A", "T"], ["", "X", ""]], "words": ["CAT"], "key": key}
    assert contents(value) == (["CAT", ".X."], ["CAT"])


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ({}, ("missing_field", "/grid")),
        ([], ("invalid_value", "")),
        ([["A"], [1]], ("invalid_value", "/1/0")),
        ({"grid": "CATS"}, ("invalid_value", "/grid")),
        ({"grid": []}, ("bad_dimensions", "/grid")),
        ({"grid": ["A"] * 257}, ("bad_dimensions", "/grid")),
        ({"grid": ["A" * 257]}, ("bad_dimensions", "/grid")),
        ({"grid": ["AB", "A", "AB"]}, ("row_length", "/grid/1")),
        ({"grid": ["AB"], "width": 3}, ("row_length", "/grid/0")),
        ({"grid": ["AB"], "height": 2}, ("row_count", "/grid")),
        ({"grid": ["AB", 7]}, ("invalid_value", "/grid/1")),
        ({"grid": [["A", 7]]}, ("invalid_value", "/grid/0/1")),
        ({"grid": [["A", "BC"]]}, ("invalid_letter", "/grid/0/1")),
        ({"grid": ["A" + "\u0301" * 31]}, ("invalid_letter", "/grid/0")),
        ({"grid": ["A"], "words": ["A", 7]}, ("invalid_value", "/words/1")),
        ({"grid": ["A"], "words": ["A", "B\0C"]}, ("invalid_value", "/words/1")),
        ({"grid": ["A"], "words": ["A", "B,C"]}, ("invalid_letter", "/words/1")),
        ({"grid": ["A"], "word": ["A"]}, ("unknown_field", "/word")),
        ({"grid": ["A"], "title": "x" * 2049}, ("invalid_value", "/title")),
        ({"grid": ["A"], "language": "no such"}, ("invalid_value", "/language")),
        ({"grid": ["A"], "accents": "fold"}, ("invalid_value", "/accents")),
        ({"grid": ["A"], "digits": 1}, ("invalid_value", "/digits")),
        ({"grid": ["A"], "labels": {"a/b": 1}}, ("invalid_value", "/labels/a~1b")),
        ({"grid": ["A"], "hidden_message": "a" * 4097}, ("invalid_value", "/hidden_message")),
        ({"grid": ["A"], "text": TEXT}, ("invalid_value", "/grid")),
        ({"text": TEXT, "title": "Pets"}, ("invalid_value", "/title")),
        ({"base64": "not base64!"}, ("invalid_value", "/base64")),
        ('{"grid": ["A"],\n}', ("invalid_json", 1, 15)),
        ('{"grid": ' + "[" * 40, ("too_complex",)),
    ],
)
def test_a_fault_is_named_with_its_pointer(value, expected):
    assert faults(value) == [expected]


def test_a_carried_file_carries_no_other():
    assert ("unknown_field", "/text") in faults({"text": '{"text": "WORDSEARCH 1 1 A {}"}'})


def test_a_carried_file_has_the_limit_of_a_file():
    assert contents({"text": TEXT}, max_file_bytes=len(TEXT)) == CATS
    with pytest.raises(TooLarge):
        reading({"text": TEXT}, max_file_bytes=len(TEXT) - 1)


def test_json_in_a_markdown_fence_is_read():
    readme = '# Pets\n\n```json\n{"grid": ["CATS", "XGOD"], "words": ["cat"]}\n```\n'

    assert contents(readme) == (["CATS", "XGOD"], ["CAT"])


@pytest.mark.parametrize("rows", [["CATS", "XGOD"], [list("CATS"), list("XGOD")]])
def test_a_bare_list_is_a_grid_without_words(rows):
    assert contents(rows, "cat, dog") == CATS
    assert [each.code for each in reading(rows).warnings] == ["no_word_list"]
