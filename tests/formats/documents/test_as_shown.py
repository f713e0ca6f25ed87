"""A document is read as a person sees it, and not as its file happens to hold it."""

from io import BytesIO
from zipfile import ZipFile

import docx
import pytest

from tests.builders import codes
from tests.formats.documents import samples
from tests.formats.documents.samples import FARM, SEA, Drawing, Sample, cells_of, column_of
from tests.formats.documents.worksheets import bullets, each, page, table
from tests.formats.helpers import content, contents, reading
from wordsearch.errors import TooLarge

MIRRORED = Sample([row[::-1] for row in SEA.rows], SEA.labels)
WORD_LIST = samples.word_paragraphs(SEA.labels)
OPEN_LIST = "".join(f"<text:p>{label}</text:p>" for label in SEA.labels)
SHEET = "xl/worksheets/sheet1.xml"


def edited(file, part, old, new):
    with ZipFile(BytesIO(file)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert old.encode() in parts[part]
    return samples.zipped(parts | {part: parts[part].replace(old.encode(), new.encode(), 1)})


def with_style(file, properties):
    style = f'<office:s text:name="S"><office:p {properties}/></office:s>'.replace(":s", ":style")
    styles = f"<office:automatic-styles>{style}</office:automatic-styles><office:body>"
    return edited(file, "content.xml", "<office:body>", styles)


def sheet_of(sample):
    return samples.xlsx(S=cells_of(sample) | column_of(sample.labels, len(sample.rows) + 1, 0))


def open_sheet(rows, attributes=""):
    rows = [*rows, [""], *([label] for label in SEA.labels)]
    return samples.open_document("spreadsheet", samples.open_table(rows, attributes=attributes))


_STYLED, _RTL = 'table:style-name="S"', 'table:writing-mode="rl-tb"'
RIGHT_TO_LEFT = {
    "docx": samples.word_file(
        samples.word_table(MIRRORED.rows, "<w:tblPr><w:bidiVisual/></w:tblPr>") + WORD_LIST
    ),
    "odt": with_style(
        samples.open_document("text", samples.open_table(MIRRORED.rows, None, _STYLED) + OPEN_LIST),
        _RTL,
    ),
    "ods": with_style(open_sheet(MIRRORED.rows, _STYLED), _RTL),
    "xlsx": edited(sheet_of(MIRRORED), SHEET, "<sheetData>", '<v rightToLeft="1"/><sheetData>'),
    "html": page(f'<div dir="rtl">{table(MIRRORED.rows)}</div>', bullets(SEA)),
}


@pytest.mark.parametrize("kind", RIGHT_TO_LEFT)
def test_a_right_to_left_table_is_not_mirrored(kind):
    assert contents(RIGHT_TO_LEFT[kind]) == SEA.content


def test_hidden_rows_and_columns_are_not_read():
    padded = Sample(["Q" * 13, *(f"{row[:5]}Q{row[5:]}" for row in SEA.rows)], SEA.labels)
    file = edited(sheet_of(padded), SHEET, '<row r="1"', '<row r="1" hidden="1"')
    file = edited(file, SHEET, "<sheetData>", '<col min="6" max="6" hidden="true"/><sheetData>')
    assert contents(file) == SEA.content

    row = "<table:table-row"
    file = open_sheet(["Q" * 12, *SEA.rows])
    assert (
        contents(edited(file, "content.xml", row, f'{row} table:visibility="collapse"'))
        == SEA.content
    )


def test_hidden_text_in_an_odt_is_not_read():
    listed = OPEN_LIST.replace(
        "</text:p>", '<text:span text:style-name="S"> in row</text:span></text:p>'
    )
    file = samples.open_document("text", samples.open_table(SEA.rows) + listed)
    assert contents(with_style(file, 'text:display="none"')) == SEA.content


@pytest.mark.parametrize("in_table", [False, True])
def test_a_text_box_that_is_anchored_in_the_grid_takes_no_rows_away(in_table):
    body = (
        samples.word_table(SEA.rows)
        if in_table
        else samples.word_paragraphs(map(" ".join, SEA.rows))
    )
    runs = body.split("</w:r>")
    runs[30 if in_table else 2] += f"<w:txbxContent>{WORD_LIST}</w:txbxContent>"
    read = reading(samples.word_file("</w:r>".join(runs)))
    assert (content(read.puzzle), read.warnings) == (SEA.content, ())


def test_a_sliver_of_a_column_is_no_column():
    rows = (
        "".join(f"<td colspan={1 + (col == 3 + row % 2)}>{c}" for col, c in enumerate(letters))
        for row, letters in enumerate(SEA.rows)
    )
    assert contents(page(f"<table>{each('tr', rows)}</table>", bullets(SEA))) == SEA.content


def test_a_letter_in_a_font_of_symbols_is_a_bullet():
    bullet = '<w:r><w:rPr><w:rFonts w:ascii="Wingdings"/></w:rPr><w:t>q</w:t></w:r>'
    body = samples.word_table(SEA.rows) + WORD_LIST.replace("<w:p>", f"<w:p>{bullet}")
    listed = each("p", [f'<span style="font-family: Wingdings">q</span>{w}' for w in SEA.labels])
    drawing = Drawing().grid(SEA).lines(SEA.labels, left=74)
    drawing.set_font("zapfdingbats")
    pdf = drawing.lines("o" * len(SEA.labels)).file()
    for file in (samples.word_file(body), page(table(SEA.rows), listed), pdf):
        assert contents(file) == SEA.content


def test_a_style_on_an_empty_cell_far_away_claims_no_range():
    far = '<row r="1048576"><c r="XFD1048576" s="1"></c></row></sheetData>'
    assert contents(edited(sheet_of(SEA), SHEET, "</sheetData>", far)) == SEA.content


def test_a_wide_sheet_may_be_printed_on_two_pages():
    left, right = (
        Sample([row[part] for row in SEA.rows], []) for part in (slice(9), slice(9, None))
    )
    drawing = Drawing().grid(left).page_break().grid(right).lines(SEA.labels, left=200, top=100)
    assert contents(drawing.file()) == SEA.content


def test_a_key_that_is_upside_down_does_not_turn_the_page():
    drawing = Drawing().grid(SEA).lines(SEA.labels)
    drawing.set_font_size(5)
    with drawing.rotation(180, 297, 420):
        drawing.lines([", ".join(f"{word} E @ (1, 2)" for word in SEA.words)] * 6, top=20, step=6)
    assert contents(drawing.file()) == SEA.content


def test_word_on_the_web_keeps_its_pictures_in_another_folder():
    document, picture, file = docx.Document(), BytesIO(), BytesIO()
    samples.picture_of(Drawing().grid(FARM).lines(FARM.labels)).save(picture, "png")
    document.add_picture(picture)
    document.save(file)
    with ZipFile(file) as archive:
        parts = {n.replace("word/media", "media"): archive.read(n) for n in archive.namelist()}
    assert contents(samples.zipped(parts)) == FARM.content


def test_a_list_that_is_a_picture_is_found_by_a_second_reading():
    drawing = Drawing().grid(FARM)
    listed = samples.picture_of(Drawing().lines(FARM.labels), (100, 760, 400, 1000))
    drawing.image(listed, 50, 380, 150)
    read = reading(drawing.file())
    assert (content(read.puzzle), read.warnings) == (FARM.content, ())


def test_a_page_whose_text_is_painted_over_is_read_as_it_looks_and_says_so():
    drawing = Drawing().grid(SEA)
    drawing.set_fill_color(255)
    drawing.rect(0, 0, 500, 380, "F")
    drawing.set_fill_color(0)
    read = reading(drawing.grid(FARM, left=64).lines(FARM.labels).file())
    assert (content(read.puzzle), codes(read.warnings)) == (FARM.content, ["doubtful_reading"])


@pytest.mark.parametrize("kind", ["text", "spreadsheet"])
@pytest.mark.parametrize(
    ("text", "repeats"), [("A", 990), ("A" * 50_000, 40)], ids=["many", "long"]
)
def test_repeats_are_counted_before_they_are_expanded(kind, text, repeats):
    with pytest.raises(TooLarge, match="300,000 characters and cells"):
        reading(samples.open_document(kind, samples.open_table([[text]], repeats)))


def test_a_string_that_many_cells_share_is_counted_for_each():
    cells = "<row>" + '<c t="s"><v>0</v></c>' * 100 + "</row></sheetData>"
    with ZipFile(BytesIO(edited(sheet_of(SEA), SHEET, "</sheetData>", cells))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts["xl/sharedStrings.xml"] = f"<sst><si><t>{'A' * 20_000_000}</t></si></sst>"
    with pytest.raises(TooLarge, match="300,000 characters and cells"):
        reading(samples.zipped(parts))
