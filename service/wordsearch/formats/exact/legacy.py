"""The `legacy` format: a byte of width, a byte of height, the letters, and answers in braces."""

import re
from collections.abc import Callable
from functools import cache

import numpy as np

from wordsearch.core.draft import Draft, check_size
from wordsearch.core.entries import TypedWords
from wordsearch.errors import InvalidPuzzle
from wordsearch.findings import Place, Report
from wordsearch.formats.encoding import decode
from wordsearch.formats.exact.braces import STRICT_SPACE, answers_in_braces, report_missing_list
from wordsearch.formats.options import ReadingOptions

SIZE_BYTES = 2
MAX_LEGACY_AXIS = 255

# Cells may be invalid, but are never the separators or braces that other formats are made of.
_CELLS = re.compile(rb'[^\s",;{\0]{0,65536}')
_LIST_OR_END = re.compile(rb"\s*+(?:\{|\0*+\Z)")
_CONTROL_BYTES = frozenset((*range(9), *range(14, 32), 127))


def is_legacy(data: bytes) -> bool:
    """Whether the first two bytes, whatever they look like, count the cells that follow."""
    end = _end_of_cells(data)
    return (
        end > SIZE_BYTES
        and end == SIZE_BYTES + data[0] * data[1]
        and bool(_LIST_OR_END.match(data, end))
    )


def is_damaged_legacy(data: bytes) -> bool:
    """Whether a file of no other format begins with a control byte, or has cells up to a {."""
    end = _end_of_cells(data)
    runs_into_list = end > SIZE_BYTES and data.startswith(b"{", end)
    return runs_into_list or not _CONTROL_BYTES.isdisjoint(data[:SIZE_BYTES])


def read_legacy(data: bytes, options: ReadingOptions, report: Report, *, needs_list: bool) -> Draft:
    if len(data) < SIZE_BYTES:
        message = "The file ends after one byte; expected a byte of width and one of height."
        raise InvalidPuzzle.at("bad_header", message, Place(offset=len(data)))
    width, height = data[:SIZE_BYTES]
    at_fault = Place(offset=int(1 <= width <= options.axis_limit))
    check_size(width, height, min(options.axis_limit, MAX_LEGACY_AXIS), at_fault)

    end = SIZE_BYTES + width * height
    cells = data[SIZE_BYTES:end].partition(b"{")[0].decode("ascii", "replace")
    rows = [cells[at : at + width] for at in range(0, len(cells) - width + 1, width)]
    if len(cells) < width * height:
        end = SIZE_BYTES + len(cells)
        message = (
            f"The grid ends after {len(cells):,} letters; "
            f"expected {width * height:,}, for {width} columns and {height} rows."
        )
        report.errors.add("truncated_grid", message, Place(offset=end))
        needs_list = False
    answers = _answers(data, end, report, strict=options.strict, needs_list=needs_list)
    return Draft(
        width, rows, answers, lambda row, col: Place(offset=SIZE_BYTES + row * width + col)
    )


def _end_of_cells(data: bytes) -> int:
    cells = _CELLS.match(data, SIZE_BYTES)
    return cells.end() if cells else 0


def _answers(
    data: bytes, start: int, report: Report, *, strict: bool, needs_list: bool
) -> TypedWords:
    rest = data[start:].lstrip(STRICT_SPACE.encode())
    start = len(data) - len(rest)
    if not rest.startswith(b"{"):
        if needs_list or rest.strip(b"\0"):
            report_missing_list(Place(offset=start), report)
        return TypedWords("")
    text = rest.decode("ascii", "replace") if strict else _decode_list(rest, report)
    return answers_in_braces(text, 0, _byte_locator(rest, text, start), report, strict=strict)


def _decode_list(data: bytes, report: Report) -> str:
    try:
        return decode(data, None, report)
    except InvalidPuzzle:  # each stray byte is then an invalid letter, with its own offset
        return data.decode("ascii", "replace")


def _byte_locator(data: bytes, text: str, start: int) -> Callable[[int], Place]:
    """From an offset in the text to one in the file. They differ if UTF-8 took several bytes."""
    if len(text) == len(data):
        return lambda offset: Place(offset=start + offset)

    @cache
    def first_bytes() -> np.ndarray:
        return np.flatnonzero(np.frombuffer(data + b"\0", np.uint8) & 0xC0 != 0x80)

    return lambda offset: Place(offset=start + int(first_bytes()[offset]))
