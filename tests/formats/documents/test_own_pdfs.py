"""What we print reads back as the same puzzles."""

import pytest

from tests.builders import puzzle_of
from tests.formats.documents.samples import SEA, hiding
from tests.formats.helpers import content, reading
from tests.generator.making import make
from wordsearch.core.scan import solve
from wordsearch.generator.shapes import SHAPES
from wordsearch.printing.options import FrontMatter, PrintOptions
from wordsearch.printing.preparing import sheet_of
from wordsearch.printing.rendering import render_book, render_puzzle

WORDS = {
    "de": "Bär,Straße,Übung,schön",
    "vi": "Việt Nam,nước,đường",
    "tr": "ıspanak,incir,şeker",
    "ru": "кошка,ёжик,белый медведь",
    "el": "γάτα,σκύλος,άλογο",
    "ka": "კატა,ძაღლი,ცხენი",
    "he": "שלום,בית ספר,חתול",
    "ar": "سلام,كتاب,كرة القدم,مدرسة",
    "hi": "किताब,क्षत्रिय,कोर्मा,राम नगर",
    "th": "น้ำตาล,ปูม้า,ที่ดิน,เก้าอี้",
}


def sheet(puzzle):
    return sheet_of(puzzle, solve(puzzle))


def printed_content(puzzle):
    """A page leaves out the blank rows and columns around a shape, and may sort the list."""
    rows = ["".join(cell or "." for cell in row) for row in sheet(puzzle).rows]
    return rows, sorted(puzzle.words), puzzle.title


def read_back(file, **options):
    read = reading(file, **options)
    rows, words = content(read.puzzle)
    assert {warning.code for warning in read.warnings} <= {"accents_folded"}
    return (rows, sorted(words), read.puzzle.title), read.puzzle_count


def check(puzzle, **options):
    file = render_puzzle(sheet(puzzle), "pdf", PrintOptions(solution=True, **options)).file
    assert read_back(file) == (printed_content(puzzle), 1)


@pytest.mark.parametrize("language", WORDS)
def test_each_script(language):
    words = WORDS[language].split(",")
    check(make(words=words, language=language, title=words[1]).puzzle)


def test_turkish_in_lower_case_keeps_its_two_kinds_of_i():
    puzzle = make(words=WORDS["tr"].split(","), language="tr", title="Sebze").puzzle
    check(puzzle, letter_case="lower", font="serif", large_print=True)


def test_words_that_are_crossed_out_stay_in_the_list():
    check(puzzle_of(SEA.rows, SEA.labels, language="en", title="Ocean"), font="mono", page="6x9")


def test_a_hidden_message_is_neither_grid_nor_list():
    check(make(hidden_message="well done", language="en", width=8, height=8, title="Hi").puzzle)


def test_a_long_list_goes_on_over_pages_and_a_long_entry_over_lines():
    check(make(width=50, height=50, count=220, title="Many").puzzle, large_print=True)
    labels = ["The Great Barrier Reef of Queensland", "Kelp", "Eel", "Ray", "Tuna", "Cod", "Gull"]
    wide = hiding(labels, width=32)
    check(puzzle_of(wide.rows, labels, title="Wide"))


def test_digits():
    puzzle = make(words=["12345", "90210", "2024"], digits=True, title="Numbers").puzzle
    file = render_puzzle(sheet(puzzle), "pdf", PrintOptions()).file
    assert read_back(file, digits=True) == (printed_content(puzzle), 1)


@pytest.fixture(scope="module")
def shapes():
    return [
        make(shape=name, width=15, height=15, seed=seed, language="en", title=name.title()).puzzle
        for seed, name in enumerate(SHAPES)
    ]


@pytest.mark.parametrize("answer_filler", [True, False])
def test_a_book_of_every_shape_with_its_answers(shapes, answer_filler):
    front = FrontMatter("Shapes", author="A class", instructions=True, contents=True)
    options = PrintOptions(solution=True, answer_filler=answer_filler)
    book = render_book(front, list(map(sheet, shapes)), "pdf", options).file

    for index in range(answer_filler, len(shapes), 2):
        expected = printed_content(shapes[index]), len(shapes)
        assert read_back(book, puzzle_index=index) == expected


def test_a_key_without_filler_adds_nothing_to_the_list(shapes):
    for puzzle in shapes[:6]:
        check(puzzle, answer_filler=False)
