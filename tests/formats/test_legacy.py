from itertools import product

import pytest

from tests.formats.helpers import content, contents, faults, reading, refusal


def legacy(width, height):
    return bytes((width, height)) + b"A" * (width * height) + b"{A}"


@pytest.mark.parametrize("strict", [False, True])
def test_the_bytes_are_width_height_letters_and_answers(strict):
    read = reading(b"\4\2CATSxgod{CAT, dog}\r\n\0", strict=strict)
    assert (read.format, content(read.puzzle)) == ("legacy", (["CATS", "XGOD"], ["CAT", "DOG"]))


ODD_SIZES = [
    *product(b'\t\n\r {["', repeat=2),
    *map(tuple, [b"\xff\xfe", b"\xfe\xff", b"\xef\xbb", b"WO", b"{}", b"15", b"\xff\xff", b"\1\1"]),
]


@pytest.mark.parametrize("strict", [False, True])
def test_the_size_bytes_may_look_like_anything(strict):
    for width, height in ODD_SIZES:
        read = reading(legacy(width, height), strict=strict)
        assert (read.format, content(read.puzzle)) == ("legacy", (["A" * width] * height, ["A"]))


def test_a_grid_may_complete_the_word_wordsearch():
    data = b"WO" + b"RDSEARCH".ljust(87 * 79, b"X") + b"{}"
    assert reading(data).format == "legacy"


def test_a_declared_charset_does_not_touch_the_size_bytes():
    assert contents(legacy(200, 2), charset="utf-16")[0] == ["A" * 200] * 2


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"\4", ("bad_header", 1)),
        (b"\0\2{}", ("bad_dimensions", 0)),
        (b"\4\0{}", ("bad_dimensions", 1)),
        (b"\4\2CATSX", ("truncated_grid", 7)),
        (b"\4\2CATSX{CAT}", ("truncated_grid", 7)),
        (b"\n\nCATSX{CAT}", ("truncated_grid", 7)),
        (b"\4\2CATSXG0D{CAT}", ("invalid_letter", 8)),
        (b"\4\2CATSXG\xd6D{CAT}", ("invalid_letter", 8)),
        (b"\4\2CATSXGOD{C4T}", ("invalid_letter", 12)),
        ("\4\2CATSXGOD{É,C4T}".encode(), ("invalid_letter", 15)),
        (b"\4\2CATSXGOD", ("missing_answer_list", 10)),
        (b"\4\2CATSXGODS{CAT}", ("missing_answer_list", 10)),
        (b"\4\2CATSXGOD{CAT", ("unclosed_answer_list", 10)),
        (b"\4\2CATSXGOD{CAT}!", ("trailing_data", 15)),
    ],
)
def test_a_fault_is_named_with_its_offset(data, expected):
    assert faults(data) == [expected]
    assert refusal(data).format == "legacy"


def test_white_space_at_the_start_is_no_sign_of_a_damaged_file():
    assert reading(b"\t\nC A T S\nX G O D\n").format == "plain"


def test_a_fixed_format_is_not_detected_again():
    assert faults(b"WORDSEARCH 1 1 A {}", format="legacy")[0][0] == "truncated_grid"
    assert faults(b"\1\1A{}", format="text") == [("bad_header", 1, 1)]
