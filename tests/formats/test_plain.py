import re
from pathlib import Path
from random import Random

import pytest

from tests.builders import codes
from tests.formats.helpers import content, contents, faults, placed, reading, refusal
from tests.formats.layouts import random_sketch, typed_file
from wordsearch.formats.reader import UnreadablePuzzle

ROWS, WORDS = ["CATS", "XGOD", "OWLQ"], ["CAT", "DOG", "OWL"]
SPACED = "C A T S\nX G O D\nO W L Q\n"
JOINED = "CATS\nXGOD\nOWLQ\n"

MANUAL = (Path(__file__).parents[2] / "docs/formats.md").read_text("utf-8")
EXAMPLES = re.findall(r"```(?:text|json)\n(.*?)```", MANUAL, re.DOTALL)
EXAMPLES += [
    "  c a t s\n\n  x g  o d\n\n  o w l q\n\ncat dog owl\n",
    "3 4 3\nCATS\nXGOD\nOWLQ\nCAT\nDOG\nOWL\n",
    "1. Cat\n2. Dog\n3. Owl\nC A T S\nX G O D\nO W L Q\n",
    "CATS   cat\nXGOD   dog\nOWLQ   owl\n",
    "C A T S\nX G O D\nO W L Q\n\ncat - it purrs\ndog - it barks\nowl - it hoots\n",
]


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_the_examples_of_the_manual_and_more_are_the_same_puzzle(example):
    assert contents(example) == (ROWS, WORDS)


@pytest.mark.parametrize("separator", ["", " ", "  ", "\t", ",", ";", ", ", " | "])
@pytest.mark.parametrize("row", ["{}", "  {}", "{}{separator}", "{}\n"])
def test_rows_are_read_however_their_letters_are_parted(separator, row):
    rows = (row.format(separator.join(each), separator=separator) for each in ROWS)
    assert contents("\n".join([*rows, "", *WORDS])) == (ROWS, WORDS)


@pytest.mark.parametrize("size", ["4 3", "3 4", "4x3", "3 × 4", "4\n3", "3,4", "4 3 3", "3"])
def test_a_size_line_may_give_rows_or_columns_first(size):
    read = reading(f"{size}\n{JOINED}CAT\nDOG\nOWL")
    assert (content(read.puzzle), read.warnings) == ((ROWS, WORDS), ())


LISTS = [
    "cat\ndog\nowl",
    "cat, dog, owl",
    "cat;dog;owl",
    "cat dog owl",
    "cat\tdog\towl",
    "cat, dog,\nowl",
    "1. cat\n2. dog\n3. owl",
    "1) cat 2) dog 3) owl",
    "• cat\n• dog\n• owl",
    '"cat","dog","owl"',
    "Words to find:\ncat\ndog\nowl",
    "Слова: cat, dog, owl",
]


@pytest.mark.parametrize("listed", LISTS)
@pytest.mark.parametrize("layout", ["{grid}{list}", "{grid}\n{list}", "{list}\n\n{grid}"])
@pytest.mark.parametrize("grid", [SPACED, JOINED], ids=["spaced", "joined"])
def test_the_list_may_be_above_or_below_in_any_form(grid, layout, listed):
    assert contents(layout.format(grid=grid, list=listed)) == (ROWS, WORDS)


@pytest.mark.parametrize("listed", [*LISTS, '["cat", "dog", "owl"]'])
def test_the_list_may_be_a_file_of_its_own(listed):
    assert contents(JOINED, listed) == (ROWS, WORDS)


def test_a_fault_in_a_separate_list_is_placed_there():
    assert faults(JOINED, "cat\nd0g") == [("invalid_letter", "words", 2, 2)]


def test_a_phrase_on_a_line_is_one_answer():
    puzzle = reading("I C E C R E A M\nX H O T D O G X\n\nIce cream\nHot dog").puzzle
    assert dict(puzzle.labels) == {"ICECREAM": "Ice cream", "HOTDOG": "Hot dog"}


def test_an_empty_field_is_a_blank_unless_it_ends_every_row():
    assert contents(",A,,\nC,A,T,\n,A,,\n\ncat")[0] == [".A.", "CAT", ".A."]


def test_a_word_as_long_as_a_row_is_told_by_being_in_the_grid():
    rows = ["PLANT", "XQJZI", "KVWYG", "BDFHE", "MOUSR"]
    assert contents("\n".join([*rows, "TIGER", "PLAN"])) == (rows, ["TIGER", "PLAN"])


def test_a_size_line_decides_even_if_the_word_is_not_in_the_grid():
    assert contents(f"4 3\n{JOINED}BEAR\nCAT") == (ROWS, ["BEAR", "CAT"])


def test_equal_rows_that_hold_no_word_are_a_grid_without_a_list():
    assert contents(f"{JOINED}BEAR") == ([*ROWS, "BEAR"], [])


def test_a_stray_blank_line_does_not_cut_the_grid():
    text = "C A T S\nX G O D\n\nO W L Q\nB E A R\n\ncat\nbear"
    assert contents(text) == ([*ROWS, "BEAR"], ["CAT", "BEAR"])


@pytest.mark.parametrize(
    "second", ["B E A R\nK L M N\nP Q R S", "C A T .\n. . . .\n. . . .\n\ncat"]
)
def test_two_grids_are_ambiguous_and_the_error_says_what_to_add(second):
    [finding] = refusal(f"{SPACED}\n{second}").findings
    assert finding.code == "ambiguous_layout"
    assert "size line" in finding.message


@pytest.mark.parametrize("grid", [SPACED, JOINED], ids=["spaced", "joined"])
def test_a_ragged_row_is_an_error_with_its_line(grid):
    [(code, line, _)] = faults(f"{grid.replace('D', '')}\ncat\nowl")
    assert (code, line) == ("row_length", 2)


def test_a_count_of_words_is_not_taken_for_the_height_of_the_rows_that_are_whole():
    assert faults("4 3 2\nC A T\nX G O D\nO W L Q\n\ndog\nowl") == [("row_length", 2, 6)]


def test_a_size_line_that_disagrees_is_an_error():
    assert faults(f"4 x 5\n{SPACED}\ncat") == [("row_count", 1, 1)]


def test_the_title_is_kept_and_each_unused_line_is_warned_of():
    read = reading(f"My pets\n\n{SPACED}\ncat\ndog\n\nWords can go in any direction.")
    assert (read.puzzle.title, placed(read.warnings)) == ("My pets", [("ignored_line", 10, 1)])


@pytest.mark.parametrize("note", ["Go in or go on.", '"* Words can go E, W, S, and, N."'])
def test_a_note_is_no_list_for_its_short_words_being_in_the_grid(note):
    assert contents(f"G,O,I,N\nO,R,E,W\nC,A,T,S\n\ncat\n{note}")[1] == ["CAT"]


def test_a_heading_as_wide_as_a_row_is_no_row():
    text = "WORD SEARCH\n\nA B C D E F G H\nX C A T X X X X\n\nWORD LIST\ncat"
    assert contents(text) == (["ABCDEFGH", "XCATXXXX"], ["CAT"])


def test_a_list_too_long_to_classify_is_read_whole():
    words = ["".join(Random(seed).choices("ABCDEFGH", k=12)) for seed in range(5000)]
    assert contents("\n".join([SPACED, "CAT", *words])) == (ROWS, ["CAT", *words])


def test_prose_is_no_puzzle():
    assert codes(refusal("Dear Sam,\n\nthe puzzle is attached.").findings) == ["unknown_format"]


def outcome(text):
    try:
        return contents(text)
    except UnreadablePuzzle:
        return None


SEEDS = range(1500)


def test_an_ordinary_puzzle_is_read_in_any_mix_of_layouts():
    for random in map(Random, SEEDS):
        sketch = random_sketch(random)
        text = typed_file(random, sketch)
        assert outcome(text) == (sketch.rows, sketch.words), text


def test_a_tiny_puzzle_or_one_with_missing_words_is_read_or_refused_but_never_misread():
    """Most words are in the grid: nothing tells a line of missing words from a title or phrase."""
    for random in map(Random, SEEDS):
        sketch = random_sketch(random, smallest=3, missing=0.2)
        text = typed_file(random, sketch, set_apart=True)
        if 2 * sketch.missing < len(sketch.words):
            is_right = outcome(text) in (None, (sketch.rows, sketch.words))
            is_spaced = " ".join(sketch.words) in text.upper()
            assert is_right or (is_spaced and sketch.has_phrase), text


def test_a_row_that_has_lost_a_letter_is_never_read_past():
    for random in map(Random, SEEDS):
        sketch = random_sketch(random, blanks=0)
        rows, at = sketch.rows.copy(), random.randrange(len(sketch.rows))
        rows[at] = rows[at][1:]
        text = typed_file(random, sketch, rows, set_apart=True)
        assert outcome(text) is None, text
