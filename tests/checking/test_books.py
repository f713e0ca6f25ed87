"""Every planted fault is reported at its page or file, and sound puzzles get only notes.

`make bench ARGS=check` does the same with the PDFs of word-search-generator.
"""

import random
from dataclasses import replace

import pytest

import wordsearch
from tests.checking import planting
from tests.checking.planting import archive_files, own_book, own_puzzle, reported, zip_of
from wordsearch.generator.shapes import SHAPES
from wordsearch.printing.flow import PAPERS
from wordsearch.printing.options import FrontMatter, PrintOptions
from wordsearch.printing.preparing import sheet_of
from wordsearch.printing.rendering import render_book

ways_to_print = pytest.mark.parametrize(
    "options", [{}, {"page": "6x9", "large_print": True}, {"letter_case": "lower", "font": "mono"}]
)


@ways_to_print
def test_each_fault_in_our_own_book_is_found_at_its_page(options):
    book, faults = own_book(1, 14, list(planting.OWN_FAULTS), **options)
    report = wordsearch.check(book)
    assert (report.puzzle_count, report.passed) == (14, False)
    assert reported(report, "page_number") == faults


@ways_to_print
@pytest.mark.parametrize("answer_filler", [True, False])
def test_our_own_sound_book_has_only_notes(options, answer_filler):
    report = wordsearch.check(own_book(2, 14, answer_filler=answer_filler, **options)[0])
    assert (report.puzzle_count, reported(report, "page_number")) == (14, set())
    said = "Outlines, colours" if answer_filler else "Answer keys that show only their answers"
    assert any(line.startswith(said) for line in report.summary())


@pytest.mark.parametrize("faults", [[], list(planting.FILE_FAULTS)], ids=["sound", "faulty"])
def test_an_archive_of_legacy_and_text_files(faults):
    files, expected = archive_files(4, 30, faults)
    report = wordsearch.check(zip_of(files))
    assert [each.file for each in report.puzzles] == list(files)
    assert reported(report, "file") == expected


@pytest.mark.parametrize(
    "extras",
    [
        {},
        {"secret_words": ["Zephyr", "Quartz"]},
        {"hidden_message": "A message that is long enough to be wrapped over two rows of blanks"},
    ],
)
def test_our_own_sheet_with_its_solution_has_its_message_checked(extras):
    puzzle = own_puzzle(random.Random(5), **{"hidden_message": "Well done"} | extras)
    report = wordsearch.check(wordsearch.export(puzzle, solution=True))
    assert [each.message[:8] for _, each in report.findings()] == ["Outlines"]


CLUES = {
    "owl": "It hoots at night",
    "horse": "You can ride it",
    "zebra": "A horse in stripes",
    "penguin": "A bird that swims but cannot fly",
    "whale": "The largest animal that has ever lived on Earth",
    "frog": "Croaks",
    "rabbit": "It has long ears and hops",
    "spider": "It spins a web",
    "camel": "It has a hump",
    "beaver": "Builds dams",
}


def clued_book(seed):
    chance, puzzles = random.Random(seed), []
    for index, shape in enumerate([None, *chance.sample(list(SHAPES), 5)]):
        clues = dict(chance.sample(list(CLUES.items()), chance.randint(4, 10)))
        own = {
            "title": "On the farm",
            "words": [*clues, "donkey"][: len(clues) + index % 2],
            "clues": clues,
        }
        fields = own if index % 3 else {"dictionary": "food", "hidden_message": "Well done"}
        fields |= {"shape": shape, "level": chance.randint(1, 5), "language": "en", "seed": index}
        puzzles.append(wordsearch.generate(**fields).puzzle)
    return puzzles, [sheet_of(each, wordsearch.solve(each)) for each in puzzles]


def large_print(sheets, page):
    options = PrintOptions(page, large_print=True, shape_outline=True, solution=True)
    front = FrontMatter("Big Letters", instructions=True, contents=True)
    return render_book(front, sheets, "pdf", options).file


@pytest.mark.parametrize(("seed", "page"), list(enumerate(PAPERS)))
def test_a_large_print_book_with_shapes_and_clues_is_read_whole_and_has_only_notes(seed, page):
    puzzles, sheets = clued_book(seed)
    book = large_print(sheets, page)
    assert reported(wordsearch.check(book), "page_number") == set()
    for index, puzzle in enumerate(puzzles):
        assert set(
            wordsearch.read(book, wordsearch.ReadingOptions(puzzle_index=index)).puzzle.words
        ) == set(puzzle.words)


def test_a_clued_word_that_the_grid_lacks_is_an_error():
    _, sheets = clued_book(0)
    first, *others = sheets[1].entries
    sheets[1] = replace(
        sheets[1], entries=[first._replace(label="OCTOPUS", capitals="OCTOPUS"), *others]
    )
    report = wordsearch.check(large_print(sheets, "6x9"))
    assert [each.word for _, each in report.findings() if each.severity == "error"] == ["OCTOPUS"]
