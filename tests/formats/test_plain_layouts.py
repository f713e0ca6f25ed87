"""Layouts beyond a rectangle over a list. In the texts here, a slash is a line break."""

import json

import pytest

from tests.builders import codes
from tests.formats.helpers import content, contents, faults, placed, reading, refusal

ROWS, WORDS = ["FROG", "XBEE", "HENQ"], ["FROG", "BEE", "HEN"]
GRIDS = {"joined": "FROG/XBEE/HENQ", "spaced": "F R O G/X B E E/H E N Q"}
DIAMOND = ["..X..", ".BEE.", "HENQZ", ".OWL.", "..K.."]

either_grid = pytest.mark.parametrize("grid", GRIDS.values(), ids=GRIDS)


def typed(text):
    return text.replace("/", "\n")


@pytest.mark.parametrize("head", ["1/4 4 2", "1//4 4", "1/4/4/2", "1/4", "7/4 4"])
def test_a_count_of_cases_above_the_size_is_no_size(head):
    read = reading(typed(f"{head}/QCAT/XBEE/HENQ/ZZKP/CAT/BEE"))
    assert content(read.puzzle) == (["QCAT", "XBEE", "HENQ", "ZZKP"], ["CAT", "BEE"])
    assert read.warnings == ()


def test_a_count_of_cases_does_not_hide_a_ragged_row():
    assert faults(typed("1/4 4 2/QCAT/XBE/HENQ/ZZKP/CAT/BEE")) == [("row_length", 4, 4)]


def test_a_count_of_cases_may_stand_above_a_grid_on_one_line():
    assert contents(typed("1/3 4/FROGXBEEHENQ/frog, bee, hen")) == (ROWS, WORDS)


@pytest.mark.parametrize("listed", ["OX,HE", "ox/he/"])
def test_a_list_of_short_words_is_no_title(listed):
    puzzle = reading(typed(f"{listed}/O,X,Q/H,E,Z/K,P,W")).puzzle
    assert (list(puzzle.words), puzzle.title) == (["OX", "HE"], None)


@pytest.mark.parametrize("separator", ["", " ", ","])
@pytest.mark.parametrize("sign", "-_*#")
@pytest.mark.parametrize(
    "rows",
    [["FROG..", "..BEE.", "HEN..."], ["......", "FROG..", "......", "..BEE.", "HEN...", "......"]],
    ids=["some blanks", "blank rows"],
)
def test_a_sign_may_mark_the_blanks(rows, sign, separator):
    grid = "/".join(separator.join(row.replace(".", sign)) for row in rows)
    assert contents(typed(f"{grid}//frog/bee/hen")) == (rows, WORDS)


@pytest.mark.parametrize("sign", "-_*#")
def test_a_lone_sign_among_letters_is_an_error(sign):
    assert faults(typed(f"FROG/XB{sign}E/HENQ//frog/hen")) == [("invalid_letter", 2, 3)]


@either_grid
def test_a_rule_as_wide_as_the_rows_is_no_row(grid):
    assert contents(typed(f"----/{grid}/----/frog/bee/hen")) == (ROWS, WORDS)


@pytest.mark.parametrize("separator", ["", " ", "  "])
@pytest.mark.parametrize("indent", ["", "   "])
@pytest.mark.parametrize("layout", ["{}//bee, hen, owl", "Pets/bee/hen/owl/{}", "{}/bee/hen/owl"])
def test_a_shape_may_be_drawn_with_spaces(layout, indent, separator):
    rows = (indent + separator.join(row.replace(".", " ")).rstrip() for row in DIAMOND)
    rows, words = contents(typed(layout.format("/".join(rows))))
    assert (rows, words[-3:]) == (DIAMOND, ["BEE", "HEN", "OWL"])


def test_a_shape_may_have_holes_and_need_no_list():
    assert contents(typed("A B C D/E     F/G     H/I J K L"))[0] == ["ABCD", "E..F", "G..H", "IJKL"]
    assert contents(typed("  X/ BEE/HENQZ/ OWL/  K")) == (DIAMOND, [])


@either_grid
def test_a_centred_list_is_no_shape(grid):
    text = typed(f"{grid}//  BEE/DOLPHIN/  HEN")
    assert contents(text) == (ROWS, ["BEE", "DOLPHIN", "HEN"])


def test_rows_that_end_early_are_no_shape():
    assert codes(refusal(typed("F R O G/X B E/H E N/Q W Z K/A B C D//frog")).findings) == [
        *("row_length", "row_length")
    ]


@either_grid
@pytest.mark.parametrize(
    "listed",
    [
        "frog (0,0)(3,0)   bee (1,1)(3,1)   hen (0,2)(2,2)",
        "frog (1, 1) E/bee (2, 2) E/hen (3, 1) E",
        "frog [0,0]-[3,0], bee [1,1]-[3,1], hen [0,2]-[2,2]",
        "➢ frog/➢ bee/➢ hen",
        "❏frog ❏bee ❏hen",
        "\uf0a7\tfrog/\uf0a7\tbee/\uf0a7\then",
        "Ø\tfrog/Ø\tbee/Ø\then",
        "____ Frog/____ Bee/____ Hen",
        "Frog ____/Bee ____/Hen ____",
        "____ Frog ____ Bee ____ Hen",
    ],
)
def test_what_stands_around_each_word_is_dropped(grid, listed):
    puzzle = reading(typed(f"{grid}//{listed}")).puzzle
    assert (content(puzzle), dict(puzzle.labels)) == ((ROWS, WORDS), {})


@pytest.mark.parametrize("layout", ["{grid}//frog/bee//{key}", "frog/bee//{grid}//{key}"])
def test_positions_beside_a_list_are_its_key(layout):
    read = reading(typed(layout.format(grid=GRIDS["joined"], key="frog (1,1)/bee (2,2)")))
    assert content(read.puzzle) == (ROWS, WORDS[:2])
    assert codes(read.warnings) == ["ignored_line"] * 2


@pytest.mark.parametrize(
    "text",
    [
        "FROG  frog/XBEE  bee/HENQ  hen",
        "FROG\tfrog, bee/XBEE\then/HENQ",
        "FROG   1. frog/XBEE   2. bee/HENQ   3. hen",
        "FROG   Words:/XBEE   frog/HENQ   bee/       hen",
        "frog  FROG/bee   XBEE/hen   HENQ",
    ],
)
def test_the_list_may_stand_beside_joined_rows(text):
    assert contents(typed(text)) == (ROWS, WORDS)


def test_neighbours_that_lie_in_one_line_are_a_phrase():
    grid = "DOLPHINQZ/SEATURTLE/XWHALEKJV"
    puzzle = reading(typed(f"{grid}//DOLPHIN SEA TURTLE WHALE")).puzzle
    assert list(puzzle.words) == ["DOLPHIN", "SEATURTLE", "WHALE"]
    assert puzzle.labels == {"SEATURTLE": "SEA TURTLE"}


@either_grid
@pytest.mark.parametrize("heading", ["Words:/", ""])
@pytest.mark.parametrize(
    "listed",
    [
        "frog/answer key/bee",
        "Frog/answer key/Bee",
        "X ray/frog/bee",
        "X ray/FROG/BEE",
        "frog/bee/answer key",
        "frog/bee/great white shark",
    ],
)
def test_an_entry_that_is_not_in_the_grid_is_kept(grid, heading, listed):
    words = listed.upper().replace(" ", "").split("/")
    assert contents(typed(f"{grid}//{heading}{listed}")) == (ROWS, words)


@pytest.mark.parametrize("entry", ["Word bank", "New York", "The grid"])
def test_under_a_heading_every_line_of_the_list_is_an_entry(entry):
    words = contents(typed(f"{GRIDS['spaced']}//Words:/{entry}/Frog/Bee"))[1]
    assert words == [entry.upper().replace(" ", ""), "FROG", "BEE"]


README = """# Word search

A small solver, written for a course.

{}

## Licence

MIT
"""


@either_grid
@pytest.mark.parametrize(
    "block", ["<pre>\n{}\n</pre>", '<pre lang="text"><code>{}</code></pre>', "```text\n{}\n```"]
)
def test_a_puzzle_may_stand_in_a_code_block_of_a_readme(block, grid):
    text = README.format(block.format(typed(f"{grid}//frog/bee/hen")))
    assert contents(text) == (ROWS, WORDS)


def test_the_list_may_stand_outside_the_code_block():
    text = f"Pond life\n<pre>\n{typed(GRIDS['spaced'])}\n</pre>\nfrog, bee, hen"
    assert contents(text) == (ROWS, WORDS)


def test_a_fault_in_a_code_block_has_its_place_in_the_file():
    assert faults("Pond life\n\n<pre>F R 0 G\nX B E E</pre>\nbee") == [("invalid_letter", 3, 10)]


def test_json_in_a_fence_keeps_its_line_numbers():
    puzzle = json.dumps({"grid": ROWS, "words": WORDS})
    text = f'Settings:\n```json\n{{"size": 4}}\n```\nThe puzzle:\n```json\n{puzzle}\n```\nEnjoy!'
    assert contents(text) == (ROWS, WORDS)
    assert faults(text.replace('"words"', "words"))[0][:2] == ("invalid_json", 7)
    assert reading("```\nFROG\nXBEE\n{frog}\n```").format == "plain"


@pytest.mark.parametrize("start", [",", ",,", ";"])
def test_empty_columns_on_the_left_are_no_cells(start):
    rows = (start + start[0].join(row) for row in ROWS)
    read = reading("\n".join([*rows, "", f"{start}frog", f"{start}bee", f"{start}hen"]))
    assert (content(read.puzzle), placed(read.warnings)) == ((ROWS, WORDS), [])


def test_a_size_line_may_count_an_empty_column_on_the_left():
    assert contents(typed("5 x 2/,F,R,O,G/,X,B,E,E//frog"))[0] == [".FROG", ".XBEE"]


@pytest.mark.parametrize("between", ["", "/"])
def test_a_table_that_lost_its_line_breaks_is_refused_with_advice(between):
    [finding] = refusal(typed(between.join("FROGXBEEHENQOWLS") + "//frog, bee, moth")).findings
    assert (finding.code, "single line" in finding.message) == ("ambiguous_layout", True)


def test_letters_on_one_line_are_turned_if_the_words_need_it():
    assert contents(typed("4 3/FROGXBEEHENQ/frog, bee, hen")) == (ROWS, WORDS)


@pytest.mark.parametrize(
    "text", ["F,R,O,G/,,,/X,B,E,E/,,,/H,E,N,Q//frog", "F,R,O,G/X,B,E,E/,,,/H,E,N,Q//frog, geq"]
)
def test_a_row_of_empty_fields_is_none_after_each_row_or_where_a_word_crosses_it(text):
    assert contents(typed(text))[0] == ROWS
