"""The `xlsx`, `xls` and `ods` formats: each visible sheet is a page."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial, reduce
from io import BytesIO
from string import ascii_uppercase
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from wordsearch.findings import Place
from wordsearch.formats.documents.document import Document
from wordsearch.formats.documents.package import (
    COMPOUND_FILE,
    ZIP,
    Package,
    attribute,
    automatic_styles,
    count_in,
    has_stream,
    local_name,
    open_document_type,
    part_names,
)
from wordsearch.formats.documents.pictured import Picture
from wordsearch.formats.documents.refusals import DocumentTally, check_page_count, damaged, locked
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.placed.flow import Paragraph, Table, TableCell, page_of
from wordsearch.formats.placed.words import PagePieces

_KIND = "workbook"
_SPANNED = "cells between the first and the last that are filled"
_FILLED = "characters and cells"
_FILLED_CELL = re.compile(
    rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]{1,7})(\d{1,10})[^<>]*(?<!/)>(?!\s*</)"""
)
_SHARED_CELL = re.compile(rb"""\bt=["']s["'][^<>]*>\s*<(?:\w+:)?v>\s*(\d{1,10})""")
_SHARED_STRING = re.compile(rb"<(?:\w+:)?si/?>")
_TAG = re.compile(rb"<[^<>]*>")
_HIDDEN = re.compile(rb"""<(?:\w+:)?(row|col)\s[^<>]*?\bhidden=["'](?:1|true)[^<>]*""")
_NUMBER = re.compile(rb"""\b(?:r|min|max)=["'](\d{1,10})""")
_RIGHT_TO_LEFT = re.compile(rb"""\brightToLeft=["'](?:1|true)""")
_LINKS = "xl/_rels/workbook.xml.rels"
_PICTURE_FOLDERS = ("xl/media/", "Pictures/")


class _View(NamedTuple):
    """How a sheet is shown, which the library does not tell."""

    hidden_rows: Sequence[range] = ()
    hidden_columns: Sequence[range] = ()
    is_right_to_left: bool = False


class Worksheet(NamedTuple):
    name: str
    rows: list[list[str]]  # from A1, without the empty cells at each row's end
    view: _View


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


def cell_name(row: int, col: int) -> str:
    """B7 for row 6 and column 1."""
    letters = ""
    while col >= 0:
        col, letters = col // 26 - 1, ascii_uppercase[col % 26] + letters
    return f"{letters}{row + 1}"


def sheets(file: PuzzleFile) -> list[Worksheet]:
    """The visible sheets. Raises TooLarge or InvalidPuzzle."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

    views = _views(Package(file, _KIND), file) if file.data.startswith(ZIP) else {}
    cells, characters = DocumentTally(_SPANNED), DocumentTally(_FILLED, file)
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
                characters.add(sum(len(text) + 1 for row in rows for text in row if text))
                rows[:0] = ([] for _ in range(top))
                found.append(Worksheet(about.name, rows, views.get(about.name, _View())))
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


def _views(package: Package, file: PuzzleFile) -> dict[str | None, _View]:
    """Each sheet's view by its name. Refuses what the library would need too much memory for.

    The library fills the whole range between a sheet's cells, and copies each repeated one.
    """
    spanned = DocumentTally(_SPANNED)
    if "content.xml" in package.names:
        content, size = package.xml("content.xml"), DocumentTally(_FILLED, file)
        styles = automatic_styles(content)
        return {
            attribute(table, "name"): _view_in_ods(table, styles, spanned, size)
            for table in content.iterfind(".//{*}spreadsheet/{*}table")
        }
    views, size = {}, DocumentTally(_FILLED, file)
    uses, lengths = Counter[int](), list[int]()  # of the strings that cells share
    for name in package.names:
        if not name.startswith(_PICTURE_FOLDERS):
            part = package.read(name)
            size.add(part.count(b"v>") // 2)
            views[name.rpartition("/")[2]] = _view_in_xlsx(part, spanned)
            uses.update(map(int, _SHARED_CELL.findall(part)))
            lengths += (len(_TAG.sub(b"", each)) for each in _SHARED_STRING.split(part)[1:])
    size.add(
        sum(length * uses[at] for at, length in enumerate(lengths)) // 4
    )  # 4 bytes to a letter
    links = package.xml(_LINKS) if _LINKS in package.names else ()
    parts = {each.get("Id"): each.get("Target", "").rpartition("/")[2] for each in links}
    listed = package.xml("xl/workbook.xml").iterfind("{*}sheets/{*}sheet") if parts else ()
    return {
        each.get("name"): views.get(parts.get(attribute(each, "id"), ""), _View())
        for each in listed
    }


def _view_in_xlsx(part: bytes, spanned: DocumentTally) -> _View:
    """By patterns, which take a tenth of the time that parsing a large sheet would."""
    width = height = 0
    for cell in _FILLED_CELL.finditer(part):
        col = reduce(lambda number, letter: 26 * number + letter % 32, cell[1], 0)
        width, height = max(width, col), max(height, int(cell[2]))
    spanned.add(width * height)
    hidden: dict[bytes, list[range]] = {b"row": [], b"col": []}
    for tag in _HIDDEN.finditer(part):
        numbers = [int(each) for each in _NUMBER.findall(tag[0])] or [0]
        hidden[tag[1]].append(range(min(numbers) - 1, max(numbers)))
    return _View(hidden[b"row"], hidden[b"col"], bool(_RIGHT_TO_LEFT.search(part)))


def _view_in_ods(
    table: Element,
    styles: Mapping[str | None, Mapping[str, str]],
    spanned: DocumentTally,
    size: DocumentTally,
) -> _View:
    height = width = 0
    for row, rows in _repeated(table.iterfind(".//{*}table-row"), "rows"):
        for cell, columns in _repeated(row, "columns"):
            if len(cell) or any(local_name(key).endswith("value") for key in cell.attrib):
                height, width = rows.stop, max(width, columns.stop)
                texts = (*cell.itertext(), attribute(cell, "string-value") or "")
                spaces = sum(count_in(each, "c") for each in cell.iterfind(".//{*}s"))
                size.add_copies(1 + spaces + sum(map(len, texts)), len(rows) * len(columns) - 1)
                size.add(spaces)
    spanned.add(height * width)
    hidden = (
        [
            span
            for each, span in _repeated(table.iterfind(path), kind)
            if attribute(each, "visibility") in ("collapse", "filter")
        ]
        for path, kind in ((".//{*}table-row", "rows"), (".//{*}table-column", "columns"))
    )
    direction = styles.get(attribute(table, "style-name"), {}).get("writing-mode")
    return _View(next(hidden), next(hidden), direction == "rl-tb")


def _repeated(elements: Iterable[Element], kind: str) -> Iterator[tuple[Element, range]]:
    """Each row or cell, with the indices that it stands for."""
    stop = 0
    for each in elements:
        start, stop = stop, stop + count_in(each, f"number-{kind}-repeated")
        yield each, range(start, stop)


def document(file: PuzzleFile) -> Document:
    def pictures(*_pages: object) -> Iterable[Picture]:
        is_zip = file.data.startswith(ZIP)
        return Package(file, _KIND).pictures(*_PICTURE_FOLDERS) if is_zip else ()

    return Document(_KIND, map(_page, sheets(file)), pictures)


def _page(sheet: Worksheet) -> PagePieces:
    """The sheet as it is shown."""
    rows = _shown(len(sheet.rows), sheet.view.hidden_rows)
    columns = _shown(max(map(len, sheet.rows), default=0), sheet.view.hidden_columns)
    cells = [
        TableCell(rows[row], columns[col], [Paragraph(text, place)])
        for row in rows
        for col, text in enumerate(sheet.rows[row])
        if text and col in columns
        for place in [Place(sheet=sheet.name, cell=cell_name(row, col))]
    ]
    return page_of([Table(cells, sheet.view.is_right_to_left)])


def _shown(count: int, hidden: Iterable[range]) -> dict[int, int]:
    """Of each row or column that is not hidden, its index among those that are shown."""
    is_shown = np.ones(count, bool)
    for span in hidden:
        is_shown[span.start : span.stop] = False
    return {index: at for at, index in enumerate(is_shown.nonzero()[0].tolist())}
