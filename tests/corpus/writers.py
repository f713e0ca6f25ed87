"""A worksheet as a web page, a Word file, a text, and the cells of a spreadsheet."""

import csv
from html import escape
from io import BytesIO, StringIO
from itertools import zip_longest

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Mm, Pt

from tests.corpus.worksheets import PAGE_BREAK, Table

_TAGS = {
    "title": "<h1>{}</h1>",
    "heading": "<h3>{}</h3>",
    "bold": "<p><b>{}</b></p>",
    "small": '<p style="font-size: 8pt">{}</p>',
    "centred": '<p align="center">{}</p>',
    "fixed": '<p style="font-family: monospace; white-space: nowrap">{}</p>',
    "bullet": "<ul><li>{}</li></ul>",
    "number": "<ol><li>{}</li></ol>",
    "page break": '<p style="page-break-before: always"></p>',
}
_STYLE = "body {font: 11pt sans-serif} p {margin: 3pt 0} td {vertical-align: top}"
_WORD_STYLES = {"title": "Title", "heading": "Heading 3", "bullet": "List Bullet"}
_WORD_STYLES |= {"number": "List Number"}
_CELL_MM = 6.5


def as_html(parts):
    head = f'<head><meta charset="utf-8"><title>Worksheet</title><style>{_STYLE}</style></head>'
    return f"<!DOCTYPE html><html>{head}<body>{_html(parts)}</body></html>".encode()


def _html(parts):
    return "".join(map(_html_of, parts)).replace("</ul><ul>", "").replace("</ol><ol>", "")


def _html_of(part):
    if not isinstance(part, Table):
        return _TAGS.get(part.style, "<p>{}</p>").format(escape(part.text) or "<br>")
    cell = '<td width="20" align="center">{}</td>' if part.is_grid else "<td>{}</td>"
    rows = ("".join(cell.format(_html(each)) for each in row) for row in part.rows)
    width = 24 * len(part.rows[0]) if part.is_grid else "100%"
    return f'<table width="{width}">{"".join(f"<tr>{row}</tr>" for row in rows)}</table>'


def as_docx(parts):
    document, file = docx.Document(), BytesIO()
    section = document.sections[0]
    section.left_margin = section.right_margin = Mm(12)
    document.styles["Normal"].paragraph_format.space_after = Pt(2)
    _add_to_word(document, parts)
    document.save(file)
    return file.getvalue()


def _add_to_word(parent, parts):
    for part in parts:
        if isinstance(part, Table):
            _add_table_to_word(parent, part)
        elif part == PAGE_BREAK:
            parent.add_page_break()
        else:
            paragraph = parent.add_paragraph(style=_WORD_STYLES.get(part.style))
            font = paragraph.add_run(part.text).font
            font.bold = part.style == "bold" or None
            font.size = Pt(8) if part.style == "small" else None
            font.name = "Courier New" if part.style == "fixed" else None
            paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER if part.style == "centred" else None


def _add_table_to_word(parent, part):
    table = parent.add_table(len(part.rows), len(part.rows[0]))
    table.autofit = False
    has_grid = [any(map(_is_grid, cell)) for cell in part.rows[0]]
    for column, is_wide in zip(table.columns, has_grid, strict=True):
        if part.is_grid or any(has_grid):
            column.width = Mm(_CELL_MM if part.is_grid else 112 if is_wide else 78)
    for row, cells in zip(table.rows, part.rows, strict=True):
        for cell, column, content in zip(row.cells, table.columns, cells, strict=False):
            cell.width = column.width
            empty = cell.paragraphs[0]._element
            _add_to_word(cell, content)
            empty.getparent().remove(empty)


def _is_grid(part):
    return part.is_grid if isinstance(part, Table) else part.style == "fixed"


def as_text(parts):
    """As on a typewriter, with spaces between the columns."""
    return "\n".join(line.rstrip() for line in _lines(parts)).encode()


def _lines(parts):
    for part in parts:
        if not isinstance(part, Table):
            yield "* " * (part.style == "bullet") + part.text
            continue
        cells = [[list(_lines(cell)) for cell in row] for row in part.rows]
        columns = zip_longest(*cells, fillvalue=[])
        widths = [max(len(line) for cell in column for line in cell) for column in columns]
        for row in cells:
            for texts in zip_longest(*row, fillvalue=""):
                yield (" " if part.is_grid else "    ").join(map(str.ljust, texts, widths))


def as_csv(parts):
    rows, text = list(_cells(parts)), StringIO()
    width = max(map(len, rows))
    csv.writer(text).writerows(row + [""] * (width - len(row)) for row in rows)
    return text.getvalue().encode()


def _cells(parts):
    for part in parts:
        if not isinstance(part, Table):
            yield [part.text]
            continue
        cells = [[list(_cells(cell)) for cell in row] for row in part.rows]
        columns = zip_longest(*cells, fillvalue=[])
        widths = [max(len(line) for cell in column for line in cell) for column in columns]
        for row in cells:
            for lines in zip_longest(*row, fillvalue=[]):
                padded = zip(lines, widths, strict=False)
                yield [text for line, width in padded for text in [*line, *[""] * width][:width]]
