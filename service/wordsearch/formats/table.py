"""The table of formats. A new format is one module and one row here."""

import codecs
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Literal

from wordsearch.core.draft import Draft
from wordsearch.errors import InvalidPuzzle
from wordsearch.formats import picture
from wordsearch.formats.documents import docx, html, odt, other_kinds, pdf, workbook
from wordsearch.formats.encoding import codec_of
from wordsearch.formats.exact import json, legacy, text
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.lists.separate import SeparateList
from wordsearch.formats.options import ReadingOptions
from wordsearch.formats.typed.reader import read_plain
from wordsearch.limits import JSON_PUZZLE_FACTOR

# Where the service reads a file: in one of its threads, or in a child process of that lane.
Lane = Literal["thread", "documents", "pictures"]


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
    """`detect` of a format outside the thread lane must also know a file by its first bytes."""

    name: str | None
    detect: Callable[[PuzzleFile], bool]
    read: Callable[[PuzzleFile], Draft]
    max_bytes: Callable[[ReadingOptions], int] = _file_limit
    lane: Lane = "thread"
    is_quick: Callable[[PuzzleFile], bool] = _never  # whether one pass over the file reads it
    is_strict: bool = False  # whether the desktop program reads it
    read_words: Callable[[PuzzleFile], SeparateList] | None = None  # as a separate word list


def _is_legacy(file: PuzzleFile) -> bool:
    return legacy.is_legacy(file.data)


def _is_damaged_legacy(file: PuzzleFile) -> bool:
    data = file.data
    return (
        legacy.is_damaged_legacy(data)
        and not codec_of(file.options.charset).startswith(("utf_16", "utf_32"))
        and not data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE))
        and not text.is_text(data.decode("utf-8", "replace"))
    )


def _read_legacy(file: PuzzleFile) -> Draft:
    return legacy.read_legacy(file.data, file.options, file.report, needs_list=file.needs_list)


def _is_text(file: PuzzleFile) -> bool:
    return text.is_text(file.source.text.lstrip("\ufeff"))


def _read_text(file: PuzzleFile) -> Draft:
    return text.read_text(file.source, file.options, file.report, needs_list=file.needs_list)


def _read_plain(file: PuzzleFile) -> Draft:
    if "\0" in file.source.text.rstrip("\0"):
        message = (
            "The file is not text; expected a puzzle saved as plain text, CSV or JSON. "
            "UTF-16 needs a byte order mark, or a charset such as utf-16le."
        )
        raise InvalidPuzzle.at("unknown_format", message)
    return read_plain(file.source, file.options, file.report, file.separate_words())


def _document(name: str, detect: Callable[[PuzzleFile], bool], module: ModuleType) -> Format:
    return Format(
        name, detect, module.read, _document_limit, "documents", read_words=module.read_words
    )


# The first row that detects a file reads it.
FORMATS = (
    Format("legacy", _is_legacy, _read_legacy, is_quick=_always, is_strict=True),
    Format("json", json.detect, json.read, _json_limit, is_quick=json.is_quick),
    _document("pdf", pdf.detect, pdf),
    _document("docx", docx.detect, docx),
    _document("odt", odt.detect, odt),
    _document("xlsx", workbook.is_xlsx, workbook),
    _document("xls", workbook.is_xls, workbook),
    _document("ods", workbook.is_ods, workbook),
    _document("html", html.detect, html),
    Format("picture", picture.detect, picture.read, _document_limit, "pictures"),
    # The row without a name says what any other kind of file is, and what to do with it.
    Format(
        None,
        other_kinds.detect,
        other_kinds.refuse,
        _document_limit,
        "documents",
        read_words=other_kinds.refuse,
    ),
    Format("legacy", _is_damaged_legacy, _read_legacy, is_strict=True),
    Format("text", _is_text, _read_text, is_quick=_always, is_strict=True),
    Format("plain", _always, _read_plain),
)
FORMAT_NAMES = tuple(dict.fromkeys(each.name for each in FORMATS if each.name))
