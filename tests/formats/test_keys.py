"""All of a file's puzzles in one pass, each with its place and its answer key."""

import pytest

from tests.builders import codes
from tests.formats.documents.samples import FARM, SEA, Drawing, Sample, hiding
from tests.formats.documents.worksheets import bullets, grid, only_answers, page
from tests.formats.helpers import as_bytes, content
from wordsearch.findings import Place
from wordsearch.formats.reader import Files, Reader


def all_in(file):
    return list(Reader(Files(as_bytes(file))).read_all())


def as_text(sections, gap=" "):
    parts = (
        [title, "", *map(gap.join, each.rows), "", *each.labels, ""] for title, each in sections
    )
    return "\n".join(line for part in parts for line in part)


def as_joined_text(sections):
    return as_text(sections, gap="")


def as_web_page(sections):
    return page(*(f"<h1>{title}</h1>{grid(each)}{bullets(each)}" for title, each in sections))


def as_pdf(sections):
    drawing = Drawing()
    for title, each in sections:
        drawing.page_break().grid(each).lines(each.labels).lines([title], top=60)
    return drawing.file()


in_each_medium = pytest.mark.parametrize("write", [as_text, as_joined_text, as_web_page, as_pdf])


def rows_of(key):
    return ["".join(cell or "." for cell in row) for row in key.rows]


@in_each_medium
def test_keys_at_the_back_go_to_their_own_puzzles_in_any_order(write):
    keys = [("Two", Sample(FARM.rows, [])), ("One", Sample(SEA.rows, []))]
    sea, farm = all_in(write([("Sea", SEA), ("Farm", FARM), *keys]))
    assert [(content(each.reading.puzzle), each.reading.puzzle.title) for each in (sea, farm)] == [
        (SEA.content, "Sea"),
        (FARM.content, "Farm"),
    ]
    assert (rows_of(sea.key), rows_of(farm.key)) == (SEA.rows, FARM.rows)


@in_each_medium
def test_a_grid_that_comes_again_with_a_list_under_another_title_is_a_puzzle(write):
    puzzles = all_in(write([("Sea", SEA), ("Farm", FARM), ("More fun", SEA)]))
    assert [content(each.reading.puzzle) for each in puzzles] == [
        SEA.content,
        FARM.content,
        SEA.content,
    ]
    assert not any(each.key.rows for each in puzzles)


def test_a_grid_that_comes_again_without_a_seventh_of_its_letters_is_a_key():
    answers = hiding(SEA.labels, is_open=lambda row, col: (row, col) >= (1, 8))
    whole = Sample([row.replace(".", "Q") for row in answers.rows], SEA.labels)
    [puzzle] = all_in(as_text([("Sea", whole), ("Well done", answers)]))
    assert rows_of(puzzle.key) == whole.rows  # the puzzle's letters fill its gaps


@in_each_medium
@pytest.mark.parametrize("title", ["Sea", "Sea (solution)", "Lösung", "Answers to Sea"])
def test_under_its_own_title_or_that_of_a_key_it_is_none(write, title):
    [puzzle] = all_in(write([("Sea", SEA), (title, SEA)]))
    assert (content(puzzle.reading.puzzle), rows_of(puzzle.key)) == (SEA.content, SEA.rows)


@in_each_medium
def test_a_key_with_a_misprint_or_with_other_letters_is_still_the_key(write):
    misprinted = ["Q" + SEA.rows[0][1:], *SEA.rows[1:]]
    for title, rows in (("Sea", misprinted), ("Solution", FARM.rows)):
        [puzzle] = all_in(write([("Sea", SEA), (title, Sample(rows, []))]))
        assert rows_of(puzzle.key) == rows


@pytest.mark.parametrize("filler", "0X*")
def test_a_key_may_have_any_filler(filler):
    key = Sample([row.replace(".", filler) for row in only_answers(SEA).rows], [])
    assert len(all_in(as_text([("Sea", SEA), ("Rešenje", key)]))) == 1


def test_positions_are_a_key_too():
    [puzzle] = all_in(as_text([("Sea", SEA)]) + "\nWHALE (1, 2) E\nCRAB (3, 4) S")
    assert [each[:3] for each in puzzle.key.positions] == [
        ("WHALE", (1, 2), "E"),
        ("CRAB", (3, 4), "S"),
    ]


def test_each_puzzle_has_its_place():
    sections = [("Sea", SEA), ("Farm", FARM)]
    assert [each.place for each in all_in(as_text(sections))] == [Place(3, 1), Place(28, 1)]
    assert [each.place.page_number for each in all_in(as_pdf(sections))] == [2, 3]


def test_a_faulty_puzzle_does_not_end_the_pass_or_taint_the_next():
    slipped = SEA._replace(rows=[SEA.rows[0], SEA.rows[1][1:], *SEA.rows[2:]])
    refused, sound = all_in(as_text([("Sea", slipped), ("Farm", FARM)]))
    assert (codes(refused.findings), sound.reading.warnings) == (["row_length"], ())


def test_two_puzzles_with_lists_beside_them_are_not_joined_over_a_page_break():
    short = FARM._replace(rows=FARM.rows + SEA.rows[-1:])
    drawing = Drawing().grid(SEA).lines(SEA.labels, left=330, top=100).page_break()
    puzzles = all_in(drawing.grid(short).lines(FARM.labels, left=330, top=100).file())
    assert [content(each.reading.puzzle) for each in puzzles] == [SEA.content, short.content]


def test_a_word_that_runs_over_a_page_break_by_chance_does_not_join_two_puzzles():
    across = SEA.rows[-2][0] + SEA.rows[-1][0] + "".join(row[0] for row in FARM.rows[:4])
    drawing = Drawing().grid(SEA).lines([", ".join(SEA.labels)]).page_break()
    puzzles = all_in(drawing.grid(FARM).lines([*FARM.labels, across]).file())
    assert [content(each.reading.puzzle)[0] for each in puzzles] == [SEA.rows, FARM.rows]


def test_a_short_word_across_two_keys_side_by_side_does_not_join_them():
    across = SEA.rows[0][-2:] + FARM.rows[0][:2]
    drawing = Drawing().grid(SEA).grid(FARM, left=60 + 13 * 20).lines([across.title()])
    assert [each.reading.puzzle.grid.width for each in all_in(drawing.file())] == [12, 12]
