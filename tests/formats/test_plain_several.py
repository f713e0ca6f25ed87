"""Several puzzles in one file. In the texts here, a slash is a line break."""

from random import Random

import pytest

from tests.builders import codes
from tests.formats.helpers import content, contents, faults, reading
from tests.formats.layouts import random_sketch, typed_rows, typed_words
from tests.formats.test_plain_layouts import typed

FIRST = (["FROG", "XBEE", "HENQ"], ["FROG", "BEE"])
SECOND = (["MOLES", "XOWLQ", "ANTZZ"], ["MOLE", "OWL", "ANT"])
TWO = typed("F R O G/X B E E/H E N Q/frog, bee//M O L E S/X O W L Q/A N T Z Z/mole, owl, ant")
SOLVED = "F R O G/. B E E/. . . ."


def all_puzzles(text):
    count = reading(text).puzzle_count
    return [reading(text, puzzle_index=index).puzzle for index in range(count)]


def test_the_first_is_read_with_a_warning_unless_one_is_picked():
    first, second = reading(TWO), reading(TWO, puzzle_index=1)
    assert (content(first.puzzle), codes(first.warnings)) == (FIRST, ["several_puzzles"])
    assert (content(second.puzzle), second.warnings) == (SECOND, ())
    assert (first.puzzle_count, second.puzzle_count) == (2, 2)


def test_an_index_past_the_last_puzzle_is_refused():
    assert faults(TWO, puzzle_index=2) == [("invalid_value", "puzzle_index")]


@pytest.mark.parametrize("separator", ["", " ", ","])
@pytest.mark.parametrize(
    "layout",
    [
        "{grid}/{words}/",
        "{grid}/{words}",
        "{words}//{grid}/",
        "{title}//{grid}//Words:/{words}//",
        "{title}/{size}/{grid}/{words}",
        "{title}//{grid}//{words}//Answer key:/{first} (1, 1) E/",
    ],
)
def test_each_puzzle_has_its_own_list_and_title(layout, separator):
    parts = [
        layout.format(
            title=f"Puzzle {number}",
            size=f"{len(rows[0])} x {len(rows)}",
            grid="/".join(map(separator.join, rows)),
            words="/".join(words).lower(),
            first=words[0],
        )
        for number, (rows, words) in enumerate((FIRST, SECOND), 1)
    ]
    puzzles = all_puzzles(typed("/".join(parts)))
    assert list(map(content, puzzles)) == [FIRST, SECOND]
    titles = ["Puzzle 1", "Puzzle 2"] if "title" in layout else [None, None]
    assert [puzzle.title for puzzle in puzzles] == titles


def test_a_contest_file_has_a_count_and_then_its_cases():
    text = "2/3 4 2/FROG/XBEE/HENQ/FROG/BEE/3 5 3/MOLES/XOWLQ/ANTZZ/MOLE/OWL/ANT"
    assert list(map(content, all_puzzles(typed(text)))) == [FIRST, SECOND]


def test_two_grids_for_the_same_words_each_keep_their_list():
    text = "F R O G/X B E E//frog/bee//B E E Z/G O R F//frog/bee"
    assert [list(each.words) for each in all_puzzles(typed(text))] == [["FROG", "BEE"]] * 2


def test_a_fault_in_one_puzzle_leaves_the_other_readable():
    text = TWO.replace("X O W L Q", "X O W L")
    assert contents(text) == FIRST
    assert faults(text, puzzle_index=1) == [("row_length", 7, 8)]


@pytest.mark.parametrize("heading", ["Answer key:/", "Solution/", "Rešenje/", ""])
def test_an_answer_key_is_not_another_puzzle(heading):
    read = reading(typed(f"F R O G/X B E E/H E N Q//frog/bee//{heading}{SOLVED}"))
    assert (content(read.puzzle), read.puzzle_count) == (FIRST, 1)


def test_answer_keys_may_all_stand_at_the_end():
    keys = f"//Solutions//Puzzle 1/{SOLVED}//Puzzle 2/M O L E ./. O W L ./A N T . ."
    assert list(map(content, all_puzzles(TWO + typed(keys)))) == [FIRST, SECOND]


def test_a_long_book_is_counted_and_read_to_its_end():
    random = Random(1)
    sketches = [random_sketch(random, smallest=8, blanks=0) for _ in range(120)]
    parts = (
        [
            f"Puzzle {number}",
            "",
            *typed_rows(random, each.rows),
            "",
            *typed_words(random, each.words),
            "",
        ]
        for number, each in enumerate(sketches, 1)
    )
    text = "\n".join(line for part in parts for line in part)
    for index in (0, 60, 119):
        read = reading(text, puzzle_index=index)
        assert read.puzzle_count == 120
        assert content(read.puzzle) == (sketches[index].rows, sketches[index].words)


def test_too_many_puzzles_are_refused():
    random = Random(1)
    grids = ("/".join(" ".join(random.choices("ABCDEFGH", k=6)) for _ in "12") for _ in range(1001))
    assert faults(typed("//Puzzle:/".join(grids))) == [("too_complex",)]
