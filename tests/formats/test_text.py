from itertools import count

import pytest

from tests.formats.helpers import contents, faults, placed, reading, refusal

CATS = (["CATS", "XGOD"], ["CAT", "DOG"])

DESKTOP_FORMS = {
    "rows on lines": "WORDSEARCH 4 2\nCATS\nXGOD\n{CAT, DOG}\n",
    "all on one line": "WORDSEARCH 4 2 CATS XGOD {CAT,DOG}",
    "any run of white space": "WORDSEARCH\t4\n\n 2\v CATS \f\tXGOD\r\n{ CAT ,\tDOG }",
    "white space and NUL bytes at the end": "WORDSEARCH 4 2 CATS XGOD {CAT,DOG} \n\0\0",
    "letters in lower case": "WORDSEARCH 4 2\ncats\nxGod\n{cat, Dog}",
}
ALLOWANCES = {
    "a byte order mark": "\ufeffWORDSEARCH 4 2\nCATS\nXGOD\n{CAT, DOG}",
    "a blank line before the header": "\n\nWORDSEARCH 4 2\n\nCATS\n\nXGOD\n\n{CAT, DOG}",
    "Unicode line endings": "WORDSEARCH 4 2\u2028CATS\x85XGOD\u2029{CAT, DOG}",
    "a title": "Pets\nWORDSEARCH 4 2\nCATS\nXGOD\n{CAT, DOG}",
    "a lower-case header": "wordsearch 4 2\nCATS\nXGOD\n{CAT, DOG}",
    "spaces between letters": "WORDSEARCH 4 2\nC A T S\nX G  O D\n{CAT, DOG}",
    "spaced letters on one line": "WORDSEARCH 4 2 C A T S X G O D {CAT, DOG}",
    "line breaks between answers": "WORDSEARCH 4 2\nCATS\nXGOD\n{\nCAT\nDOG\n}",
    "semicolons between answers": "WORDSEARCH 4 2\nCATS\nXGOD\n{CAT; DOG}",
    "an empty answer": "WORDSEARCH 4 2\nCATS\nXGOD\n{CAT, DOG,}",
    "a space or a dash in an answer": "WORDSEARCH 4 2\nCATS\nXGOD\n{C AT, D-OG}",
}


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("text", DESKTOP_FORMS.values(), ids=DESKTOP_FORMS)
def test_what_the_desktop_program_reads_is_read(text, strict):
    assert contents(text, strict=strict) == CATS
    assert reading(text, strict=strict).format == "text"


@pytest.mark.parametrize("text", ALLOWANCES.values(), ids=ALLOWANCES)
def test_an_allowance_is_read_but_not_in_strict_mode(text):
    assert contents(text) == CATS
    assert refusal(text, strict=True).findings


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_every_line_ending_counts_one_line(ending):
    text = ending.join(["WORDSEARCH 4 2", "CATS", "XG0D", "{CAT}"])
    assert faults(text) == [("invalid_letter", 3, 3)]


def test_a_full_stop_is_a_blank_cell():
    text = "WORDSEARCH 3 2\n.A.\nCAT\n{CAT}"
    assert reading(text).puzzle.grid.rows()[0] == [None, "A", None]
    assert faults(text, strict=True) == [("invalid_letter", 2, 1), ("invalid_letter", 2, 3)]


@pytest.mark.parametrize("strict", [False, True])
def test_empty_braces_are_an_empty_list(strict):
    assert contents("WORDSEARCH 1 2 A B {}", strict=strict) == (["A", "B"], [])


def test_the_first_line_above_the_header_is_the_title_and_others_are_ignored():
    read = reading("My  pets\nby class 4\nWORDSEARCH 4 1\nCATS\n{CAT}")
    assert (read.puzzle.title, placed(read.warnings)) == ("My pets", [("ignored_line", 2, 1)])


def test_empty_and_repeated_answers_are_warned_of_where_they_stand():
    warnings = reading("WORDSEARCH 4 1\nCATS\n{CAT,\ncat,}").warnings
    assert placed(warnings) == [("empty_word", 4, 5), ("duplicate_word", 4, 1)]


def test_a_separate_list_stands_in_for_the_braces():
    assert contents("WORDSEARCH 4 2\nCATS\nXGOD\n", "cat\ndog") == CATS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", [("empty_input",)]),
        ("\ufeff \r\n", [("empty_input",)]),
        ("WORDSEARCH four 2\nCATS\nXGOD\n{CAT}", [("bad_header", 1, 1)]),
        ("WORDSEARCH -4 2\nCATS\nXGOD\n{CAT}", [("bad_header", 1, 1)]),
        ("WORDSEARCH 0 2\n{}", [("bad_dimensions", 1, 12)]),
        ("WORDSEARCH 4 257\nCATS\n{}", [("bad_dimensions", 1, 12)]),
        ("WORDSEARCH 4 2\nCATS\nXGO\n{CAT}", [("row_length", 3, 4)]),
        ("WORDSEARCH 4 2\nCATSS\nXGOD\n{CAT}", [("row_length", 2, 5)]),
        ("WORDSEARCH 4 2\nCATS\n{CAT}", [("row_count", 3, 1)]),
        ("WORDSEARCH 4 1\nCATS\nXGOD\n{CAT}", [("row_count", 3, 1)]),
        ("WORDSEARCH 4 1\nC A 7 S\n{CAT}", [("invalid_letter", 2, 5)]),
        ("WORDSEARCH 4 1\nCATS\n{CAT, D0G}", [("invalid_letter", 3, 8)]),
        ("WORDSEARCH 4 1\nCATS\n", [("missing_answer_list", 3, 1)]),
        ("WORDSEARCH 4 1\nCATS\n{CAT, DOG", [("unclosed_answer_list", 3, 1)]),
        ("WORDSEARCH 4 1\nCATS\n{CAT} DOG", [("trailing_data", 3, 7)]),
        ("WORDSEARCH 4 1\nCATS\n{" + "A" * 257 + "}", [("word_too_long", 3, 2)]),
        ("WORDSEARCH 1 1\nA" + "\u0301" * 31 + "\n{}", [("invalid_letter", 2, 2)]),
    ],
    ids=count(),
)
def test_a_fault_is_named_with_its_line_and_column(text, expected):
    assert faults(text) == expected


def test_independent_faults_come_in_one_refusal():
    codes = {code for code, *_ in faults("WORDSEARCH 4 3\nC4TS\nXGO\n{CAT} x")}
    assert codes == {"row_count", "trailing_data", "row_length", "invalid_letter"}


def test_a_file_with_a_header_is_never_retried_as_plain():
    refused = refusal("WORDSEARCH 4 2\nCATS\nXGOD\n\nCAT\nDOG\n")
    assert (refused.format, placed(refused.findings)) == ("text", [("missing_answer_list", 5, 1)])


def test_a_title_that_says_wordsearch_is_no_header():
    assert reading("Wordsearch\n\nC A T S\nX G O D\n\nCAT\nDOG").format == "plain"


def test_the_largest_grid_is_read():
    assert contents("WORDSEARCH 256 256 " + ("A" * 256 + " ") * 256 + "{}")[0] == ["A" * 256] * 256
