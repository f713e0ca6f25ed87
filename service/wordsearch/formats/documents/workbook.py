"""The `xlsx`, `xls` and `ods` formats: each visible sheet is a page."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from io import BytesIO
from string import ascii_uppercase
from typing import NamedTuple
from xml.etree.ElementTree import Element

from wordsearch.core.draft import Draft
from wordsearch.findings import Place
from wordsearch.formats.documents.package import (
    COMPOUND_FILE,
    ZIP,
    Package,
    count_in,
    has_stream,
    local_name,
    open_document_type,
    part_names,
)
from wordsearch.formats.documents.pictured import Picture
from wordsearch.formats.documents.reading import Document, read_document, read_document_words
from wordsearch.formats.documents.refusals import Tally, check_page_count, damaged, locked
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.placed.flow import Cell, Paragraph, Table, page_of
from wordsearch.formats.placed.page import Page
from wordsearch.formats.source import Source

_KIND = "workbook"
_SPANNED = "cells between the first and the last that are filled"
_FILLED_CELL = re.compile(
    rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]{1,7})(\d{1,10})[^<>]*(?<!/)>"""
)
_PICTURE_FOLDERS = ("xl/media/", "Pictures/")


class Sheet(NamedTuple):
    name: str
    rows: list[list[str]]  # from A1, without the empty cells at each row's end


def is_xlsx(file: PuzzleFile) -> bool:
    names = part_names(file.data)
    return any(name.startswith("xl/") for name in names) and "xl/workbook.bin" not in names


def is_xls(file: PuzzleFile) -> bool:
    if not file.data.startswith(COMPOUND_FILE):
        return False
    has = partial(has_stream, file.data)
    return (has("Workbook") or has("Book")) and not (
        has("WordDocument") or has("PowerPoint Document")
    )


def is_ods(file: PuzzleFile) -> bool:
    return open_document_type(file.data) == "spreadsheet"


def detect(file: PuzzleFile) -> bool:
    return is_xlsx(file) or is_xls(file) or is_ods(file)


def read(file: PuzzleFile) -> Draft:
    return read_document(_document(file), file)


def read_words(file: PuzzleFile) -> Source:
    return read_document_words(_document(file), file)


def cell_name(row: int, col: int) -> str:
    """B7 for row 6 and column 1."""
    letters = ""
    while col >= 0:
        col, letters = col // 26 - 1, ascii_uppercase[col % 26] + letters
    return f"{letters}{row + 1}"


def sheets(file: PuzzleFile) -> list[Sheet]:
    """The visible sheets. Raises TooLarge or InvalidPuzzle."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

    if file.data.startswith(ZIP):
        _check_extent(Package(file, _KIND))
    cells, characters = Tally(_SPANNED), Tally("characters")
    found = []
    try:
        with CalamineWorkbook.from_filelike(BytesIO(file.data)) as book:
            check_page_count(len(book.sheet_names), "sheets")
            for index, about in enumerate(book.sheets_metadata):
                if about.visible != SheetVisibleEnum.Visible:
                    continue
                sheet = book.get_sheet_by_index(index)
                top, left = sheet.start or (0, 0)
                cells.add(top + sheet.height * (left + sheet.width))
                rows = [_texts(row, left) for row in sheet.to_python()]
                characters.add(sum(len(text) for row in rows for text in row))
                found.append(Sheet(about.name, [[] for _ in range(top)] + rows))
    except PasswordError:
        raise locked(_KIND, file.origin) from None
    except BaseException as error:
        # The library's Rust code panics on some damage, and that exception can't be imported.
        if isinstance(error, CalamineError | OSError) or type(error).__name__ == "PanicException":
            raise damaged(_KIND, file.origin) from None
        raise
    return found


def _texts(values: Sequence[object], left: int) -> list[str]:
    texts = [""] * left + [_text(value) for value in values]
    while texts and not texts[-1].strip():
        texts.pop()
    return texts


def _text(value: object) -> str:
    """A spreadsheet takes the words TRUE and FALSE for values, and 7 for 7.0."""
    if isinstance(value, bool):
        return str(value).upper()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _check_extent(package: Package) -> None:
    """The library fills the whole range between a sheet's cells, and two can be far apart."""
    cells = Tally(_SPANNED)
    if "content.xml" in package.names:
        for table in package.xml("content.xml").iterfind(".//{*}spreadsheet/{*}table"):
            cells.add(_extent_in_ods(table))
        return
    for name in package.names:
        if not name.startswith(_PICTURE_FOLDERS):
            filled = _FILLED_CELL.findall(package.read(name))
            last = max(
                (col.upper() for col, _ in filled), key=lambda col: (len(col), col), default=b""
            )
            width = sum((letter - 64) * 26**at for at, letter in enumerate(reversed(last)))
            cells.add(width * max((int(row) for _, row in filled), default=0))


def _extent_in_ods(table: Element) -> int:
    """Rows and cells can be marked as repeated, and the empty ones at the end usually are."""
    height = width = rows = 0
    for row in table.iterfind(".//{*}table-row"):
        rows += count_in(row, "number-rows-repeated")
        columns = 0
        for cell in row:
            columns += count_in(cell, "number-columns-repeated")
            if len(cell) or any(local_name(key).endswith("value") for key in cell.attrib):
                height, width = rows, max(width, columns)
    return height * width


def _document(file: PuzzleFile) -> Document:
    def pictures() -> Iterable[Picture]:
        is_zip = file.data.startswith(ZIP)
        return Package(file, _KIND).pictures(*_PICTURE_FOLDERS) if is_zip else ()

    return Document(_KIND, map(_page, sheets(file)), pictures)


def _page(sheet: Sheet) -> Page:
    cells = [
        Cell(row, col, [Paragraph(text, Place(sheet=sheet.name, cell=cell_name(row, col)))])
        for row, texts in enumerate(sheet.rows)
        for col, text in enumerate(texts)
        if text
    ]
    return page_of([Table(cells)])
