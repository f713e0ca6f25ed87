"""Workbooks and Word files as people fill them."""

from io import BytesIO

import docx
import pytest

from tests.builders import codes
from tests.formats.documents.samples import (
    FARM,
    SEA,
    Drawing,
    Sample,
    cells_of,
    column_of,
    open_document,
    picture_of,
    word_file,
    word_paragraphs,
    xlsx,
    zipped,
)
from tests.formats.helpers import content, contents, reading, refusal
from wordsearch.errors import TooLarge
from wordsearch.findings import Place
from wordsearch.limits import MAX_UNPACKED_BYTES

GRID = cells_of(SEA)
LIST = column_of(SEA.labels, 13, 0)
SHEETS = {
    "list_below": GRID | LIST,
    "list_right_below": GRID | column_of(SEA.labels, 12, 0),
    "list_on_the_left": cells_of(SEA, 2, 1) | column_of(SEA.labels, 2, 0),
    "list_in_a_row": GRID | {(14, 2 * at): label for at, label in enumerate(SEA.labels)},
    "list_in_one_cell": GRID | {(13, 0): ", ".join(SEA.labels)},
    "list_in_lines_of_a_cell": GRID | {(0, 14): "\n".join(SEA.labels)},
    "numbered_list": GRID | column_of(range(1, 10), 0, 12) | column_of(SEA.labels, 0, 13),
    "list_with_empty_rows": GRID | {(13 + 2 * at, 0): each for at, each in enumerate(SEA.labels)},
    "list_spelled_in_cells": GRID | cells_of(Sample(SEA.words, []), 14),
    "a_row_in_each_cell": column_of(SEA.rows, 0, 0) | column_of(SEA.labels, 0, 2),
    "spaced_rows_in_cells": column_of(map(" ".join, SEA.rows), 0, 0) | LIST,
    "padded_letters": {at: f" {letter.lower()}\xa0" for at, letter in GRID.items()} | LIST,
    "merged_cells": {(2 * row, 2 * col): each for (row, col), each in GRID.items()}
    | column_of(SEA.labels, 0, 25),
    "an_empty_row_in_the_grid": {(row + (row > 4), col): c for (row, col), c in GRID.items()}
    | column_of(SEA.labels, 15, 0),
    "an_empty_column_in_the_grid": {(row, col + (col > 4)): c for (row, col), c in GRID.items()}
    | LIST,
    "key_beside": GRID | cells_of(SEA, 0, 13) | LIST,
}


@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet(name):
    read = reading(xlsx(Puzzle=SHEETS[name]))
    assert (content(read.puzzle), read.puzzle_count, read.warnings) == (SEA.content, 1, ())


def test_the_list_may_have_a_sheet_of_its_own_and_hidden_sheets_are_not_read():
    read = reading(xlsx(["Old"], Old=cells_of(FARM), Words=LIST, Grid=GRID))
    assert (content(read.puzzle), read.puzzle_count) == (SEA.content, 1)


def test_each_sheet_may_have_a_puzzle():
    file = xlsx(Sea=GRID | LIST, Farm=cells_of(FARM) | column_of(FARM.labels, 0, 13))
    assert contents(file, puzzle_index=1) == FARM.content


def test_numbers_are_cells_with_digits():
    cells = {(row, col): (3 * row + col) % 10 for row in range(4) for col in range(4)}
    file = xlsx(Sheet=cells | column_of([3456, 678], 5, 0))
    assert contents(file, digits=True) == (["0123", "3456", "6789", "9012"], ["3456", "678"])


def test_a_finding_names_its_sheet_and_cell():
    cells = cells_of(SEA, 1, 25) | {(3, 27): "AB"} | column_of([*SEA.labels, "R2D2"], 14, 25)
    refused = refusal(xlsx(Tabelle=cells))
    assert [each.place for each in (*refused.findings, refused.warnings[0])] == [
        Place(sheet="Tabelle", cell="AB4"),
        Place(sheet="Tabelle", cell="Z24"),
    ]


def test_one_empty_cell_in_a_rectangle_gets_a_warning():
    [warning] = reading(xlsx(S={at: c for at, c in (GRID | LIST).items() if at != (1, 1)})).warnings
    assert (warning.code, warning.cells) == ("empty_cell", ((1, 1),))


def test_a_workbook_as_a_separate_list():
    words = column_of(["Word", "GOAT", "BARN", "DUCK", "GOAT"], 0, 0)
    clues = column_of(["Clue", "It butts", "Hay loft", "It quacks", "Again"], 0, 1)

    read = reading("\n".join(FARM.rows), words=xlsx(List=words | clues))

    assert list(read.puzzle.words) == ["GOAT", "BARN", "DUCK"]
    repeated = next(each for each in read.warnings if each.code == "duplicate_word")
    assert repeated.place == Place(parameter="words", sheet="List", cell="A5")


def test_two_cells_cannot_claim_a_vast_range():
    with pytest.raises(TooLarge, match="between the first and the last"):
        reading(xlsx(Sheet={(0, 0): "A", (1_048_575, 16_383): "B"}))


@pytest.mark.parametrize("kind", ["text", "spreadsheet"])
def test_repeated_cells_cannot_claim_a_vast_range(kind):
    cell = '<table:table-cell table:number-columns-repeated="4000000"><text:p>A</text:p>'
    row = f'<table:table-row table:number-rows-repeated="99999">{cell}</table:table-cell>'
    with pytest.raises(TooLarge):
        reading(open_document(kind, f"<table:table>{row}</table:table-row></table:table>"))


def test_an_odt_with_its_list_in_a_frame():
    def paragraphs(texts):
        return "".join(f"<text:p>{text}</text:p>" for text in texts)

    frame = f"<draw:frame><draw:text-box>{paragraphs(SEA.labels)}</draw:text-box></draw:frame>"
    rows = ["<text:s/>".join(row) for row in SEA.rows]
    assert contents(open_document("text", paragraphs([frame, *rows]))) == SEA.content


def test_an_odt_with_a_password():
    file = open_document("text", "", **{"META-INF/manifest.xml": "<manifest:encryption-data/>"})
    assert codes(refusal(file).findings) == ["password_protected"]


def test_text_boxes_and_insertions_are_read_and_deleted_or_hidden_text_is_not():
    box = f"<w:txbxContent>{word_paragraphs(SEA.labels[:-1])}{{}}</w:txbxContent>".format(
        "<w:sdt><w:sdtContent><w:p><w:del><w:r><w:t>Eel</w:t></w:r></w:del>"
        "<w:ins><w:r><w:t>Sq</w:t></w:r></w:ins><w:r><w:t>uid</w:t></w:r></w:p></w:sdtContent>"
        f"</w:sdt>{word_paragraphs(['Secret'], '<w:rPr><w:vanish/></w:rPr>')}"
    )
    both = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    anchor = f"<w:p><w:r><mc:AlternateContent>{both}</mc:AlternateContent></w:r></w:p>"

    read = reading(word_file(word_paragraphs(map(" ".join, SEA.rows)) + anchor))

    assert (content(read.puzzle), read.warnings) == (SEA.content, ())


def test_a_word_files_findings_name_their_page():
    new_page = '<w:p><w:r><w:br w:type="page"/><w:lastRenderedPageBreak/></w:r></w:p>'
    file = word_file(word_paragraphs(SEA.rows) + new_page + word_paragraphs([*SEA.labels, "Crab"]))
    assert [each.place for each in reading(file).warnings] == [Place(page_number=2)]


def test_a_word_file_with_its_grid_as_a_picture():
    document, file = docx.Document(), BytesIO()
    for drawing in (Drawing().lines(["Logo"], top=100), Drawing().grid(SEA)):
        picture = BytesIO()
        picture_of(drawing, (60, 140, 620, 700)).save(picture, "png")
        document.add_picture(picture)
    for label in SEA.labels:
        document.add_paragraph(label, "List Bullet")
    document.save(file)

    assert contents(file.getvalue()) == SEA.content


@pytest.mark.parametrize(
    ("file", "kind"),
    [
        (word_file(word_paragraphs(SEA.rows))[:-40], "docx"),
        (word_file("<w:p>"), "docx"),
        (word_file(word_paragraphs(["&a;"]), '<!DOCTYPE d [<!ENTITY a "cat">]>'), "docx"),
        (word_file("<w:sdt>" * 5000 + "</w:sdt>" * 5000), "docx"),
        (xlsx(Sheet=GRID)[:-40], "xlsx"),
        (zipped({"xl/workbook.xml": "not XML"}), "xlsx"),
    ],
    ids=["cut", "bad_xml", "entities", "nested", "cut_workbook", "bad_workbook"],
)
def test_damage_is_named(file, kind):
    refused = refusal(file)
    assert (codes(refused.findings), refused.format) == (["damaged_file"], kind)


def test_a_zip_bomb_is_refused_before_it_is_unpacked():
    with pytest.raises(TooLarge, match="unpacks to more than"):
        reading(zipped({"word/document.xml": bytes(MAX_UNPACKED_BYTES + 1)}))
