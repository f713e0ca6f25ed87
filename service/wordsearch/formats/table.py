"""The table of formats. A new format is one module and one row here."""

from collections.abc import Callable
from dataclasses import dataclass

from wordsearch.core.draft import Draft
from wordsearch.formats import picture, plain
from wordsearch.formats.assembly.puzzles import ReadPuzzle
from wordsearch.formats.documents import docx, html, odt, other_kinds, pdf, workbook
from wordsearch.formats.documents.document import Document, read_document, read_document_words
from wordsearch.formats.encoding import text_of
from wordsearch.formats.exact import json, legacy, text
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.lists.separate import SeparateList
from wordsearch.formats.options import ReadingOptions
from wordsearch.limits import JSON_PUZZLE_FACTOR


def _file_limit(options: ReadingOptions) -> int:
    return options.max_file_bytes


def _json_limit(options: ReadingOptions) -> int:
    return JSON_PUZZLE_FACTOR * options.max_file_bytes


def _document_limit(options: ReadingOptions) -> int:
    return options.max_document_bytes


def _always(_file: PuzzleFile) -> bool:
    return True


def _never(_file: PuzzleFile) -> bool:
    return False


@dataclass(frozen=True, slots=True)
class Format:
    """`detect` of a format that needs a child must also know a file by its first bytes."""

    name: str | None
    detect: Callable[[PuzzleFile], bool]
    read: Callable[[PuzzleFile], Draft | list[ReadPuzzle]]  # its one puzzle, or all that it has
    max_bytes: Callable[[ReadingOptions], int] = _file_limit
    needs_child: bool = False  # whether its parser can crash or hang
    is_quick: Callable[[PuzzleFile], bool] = _never  # whether one pass over the file reads it
    is_strict: bool = False  # whether the desktop program reads it
    read_words: Callable[[PuzzleFile], SeparateList] | None = None  # as a separate word list


def _is_legacy(file: PuzzleFile) -> bool:
    return legacy.is_legacy(file.data)


def _is_damaged_legacy(file: PuzzleFile) -> bool:
    """Text in UTF-16 can begin with control bytes too, but not once it is decoded."""
    if not legacy.is_damaged_legacy(file.data):
        return False
    decoded = text_of(file.data, file.options.charset)
    return legacy.is_damaged_legacy(decoded.encode("ascii", "replace")) and not text.is_text(
        decoded
    )


def _read_legacy(file: PuzzleFile) -> Draft:
    return legacy.read_legacy(file.data, file.options, file.report, needs_list=file.needs_list)


def _is_text(file: PuzzleFile) -> bool:
    return text.is_text(file.source.text.lstrip("\ufeff"))


def _read_text(file: PuzzleFile) -> Draft:
    return text.read_text(file.source, file.options, file.report, needs_list=file.needs_list)


def _document(
    name: str, detect: Callable[[PuzzleFile], bool], opened: Callable[[PuzzleFile], Document]
) -> Format:
    return Format(
        name,
        detect,
        lambda file: read_document(opened(file), file),
        _document_limit,
        needs_child=True,
        read_words=lambda file: read_document_words(opened(file), file),
    )


# The first row that detects a file reads it.
FORMATS = (
    Format("legacy", _is_legacy, _read_legacy, is_quick=_always, is_strict=True),
    Format("json", json.detect, json.read, _json_limit, is_quick=json.is_quick),
    _document("pdf", pdf.detect, pdf.document),
    _document("docx", docx.detect, docx.document),
    _document("odt", odt.detect, odt.document),
    _document("xlsx", workbook.is_xlsx, workbook.document),
    _document("xls", workbook.is_xls, workbook.document),
    _document("ods", workbook.is_ods, workbook.document),
    _document("html", html.detect, html.document),
    Format("picture", picture.detect, picture.read, _document_limit, needs_child=True),
    # The row without a name says what any other kind of file is, and what to do with it.
    Format(
        None,
        other_kinds.detect,
        other_kinds.refuse,
        _document_limit,
        needs_child=True,
        read_words=other_kinds.refuse,
    ),
    Format("legacy", _is_damaged_legacy, _read_legacy, is_strict=True),
    Format("text", _is_text, _read_text, is_quick=_always, is_strict=True),
    Format("plain", _always, plain.read),
)
FORMAT_NAMES = tuple(dict.fromkeys(each.name for each in FORMATS if each.name))
