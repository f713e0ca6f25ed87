"""Shapes that are drawn with spaces for their blank cells."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain, groupby
from math import gcd

import regex

from wordsearch.core.graphemes import graphemes
from wordsearch.formats.lists.probe import Probe
from wordsearch.formats.typed.evidence import begins_with_words_of, words_around
from wordsearch.formats.typed.lines import Line, LineKind, RowStyle, TypedLines

_LETTERS = regex.compile(r"[\p{L}\p{M}\p{N}\p{Zs}]+")
_PHRASE = regex.compile(r"\S+(?: \S+)+ *")


def with_spaces_as_blanks(page: TypedLines, separate: Sequence[str], max_axis: int) -> TypedLines:
    """The page with each shape that is drawn by indenting as rows of equal width."""
    lines = page.lines.copy()
    for is_spaced, alike in _blocks(page.lines):
        has_title = not is_spaced and _PHRASE.fullmatch(page.source.text, *lines[alike[0]].span)
        block = alike[1:] if has_title else alike
        typed = [page.source.text[slice(*lines[at].span)] for at in block]
        if max(map(len, typed)) > 8 * max_axis or not (shape := _as_shape(typed, is_spaced)):
            continue
        if is_spaced or _is_joined_shape(shape, page.lines, block, separate):
            for at, cells in zip(block, shape, strict=True):
                lines[at] = replace(lines[at], style=RowStyle.SEPARATED, cells=cells)
    return replace(page, lines=lines)


def _blocks(lines: Sequence[Line]) -> Iterator[tuple[bool, range]]:
    """Adjacent lines of letters, unequally long: spaced ones (True), or joined ones in one case."""
    spaced = {at for at, line in enumerate(lines) if line.is_spaced_row}
    for at in (*range(len(lines)), *reversed(range(len(lines)))):
        if len(lines[at].cells) == 1 and not spaced.isdisjoint((at - 1, at + 1)):
            spaced.add(at)  # the tip of a shape
    paragraphs = list(accumulate(line.gap > 0 for line in lines))

    def looks(at: int) -> tuple[int, str] | None:
        line = lines[at]
        is_letters = (
            line.kind is LineKind.TEXT and _LETTERS.fullmatch(line.text) and not line.delimiter
        )
        return (paragraphs[at], "spaced" if at in spaced else line.case) if is_letters else None

    for key, group in groupby(range(len(lines)), looks):
        block = list(group)
        if key and len({len(lines[at].cells) for at in block}) > 1:
            yield block[0] in spaced, range(block[0], block[-1] + 1)


def _as_shape(typed: Sequence[str], is_spaced: bool) -> list[list[str]] | None:
    """The cells by their columns in the text, if several rows are short and indented or holed.

    A row that only ends early is a ragged row, and must stay an error.
    """
    if not any(line[0].isspace() or "  " in line for line in typed):
        return None
    rows = [
        {column: cell for column, cell in enumerate(graphemes(line)) if not cell.isspace()}
        for line in typed
    ]
    columns = set(chain.from_iterable(rows))
    left = min(columns)
    pitch = gcd(*(column - left for column in columns)) or 1
    longest = max(map(len, rows))
    shaped = sum(len(row) < longest and max(row) - left >= pitch * len(row) for row in rows if row)
    if shaped < 2 or is_spaced != (pitch > 1):
        return None
    return [[row.get(at, "") for at in range(left, max(columns) + 1, pitch)] for row in rows]


def _is_joined_shape(
    shape: list[list[str]], lines: Sequence[Line], block: range, separate: Sequence[str]
) -> bool:
    """True if listed words occur in the shape. An indented list would look the same."""
    masks = [list(map(bool, row)) for row in shape]
    is_symmetric = all(mask == mask[::-1] for mask in masks)
    if is_symmetric and len(lines) <= len(block) + 1:
        return True
    # Two indents may be a grid and a list, the one indented and the other not.
    if not is_symmetric and len({mask.index(True) for mask in masks}) < 3:
        return False
    probe = Probe(shape, len(shape[0]))
    return any(
        begins_with_words_of(probe, each) for each in (*words_around(lines, block), separate)
    )
