"""Every planted fault is reported at its page or file, and sound puzzles get only notes.

`make bench ARGS=check` does the same with the PDFs of word-search-generator.
"""

import random

import pytest

import wordsearch
from tests.checking import planting
from tests.checking.planting import archive_files, own_book, own_puzzle, reported, zip_of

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
