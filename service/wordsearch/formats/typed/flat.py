"""A size line, and then all the letters of the grid on one line."""

from collections.abc import Sequence

from wordsearch.errors import InvalidPuzzle
from wordsearch.formats.lists.probe import Probe
from wordsearch.formats.typed.lines import Line, LineKind, RowStyle, TypedLines
from wordsearch.formats.typed.rows import size_readings


def flat_line(page: TypedLines) -> tuple[int, int, int] | None:
    """The index of a line with as many cells as the numbers above it say, and those two numbers."""
    size_lines: list[Line] = []
    for index, line in enumerate(page.lines):
        if line.kind is LineKind.SIZE:
            size_lines.append(line)
        elif size_lines:
            is_row = line.kind is LineKind.TEXT and line.style is not RowStyle.OTHER
            is_one_of_many = any(_is_like(line, below) for below in page.lines[index + 1 :][:1])
            for numbers, _ in size_readings(size_lines) if is_row and not is_one_of_many else ():
                first, second = (numbers * 2)[:2]
                if min(first, second) > 1 and len(line.cells) == first * second:
                    return index, first, second
            break
    return None


def flat_width(page: TypedLines, index: int, first: int, second: int, words: Sequence[str]) -> int:
    """The size is read as rows, then columns, unless most words need it the other way round."""
    if first == second:
        return first
    cells = page.lines[index].cells
    as_written, turned = (
        len(Probe(cut(cells, width), width).find(words)) for width in (second, first)
    )
    if turned > as_written and 2 * turned > len(set(words)):
        return first
    size_line = page.lines[index - 1]
    if as_written > turned or not any(mark in size_line.text.lower() for mark in "x×"):
        return second
    message = (
        f"It is not clear whether the grid has {first} rows or {first} columns. "
        "Put each row on a line of its own."
    )
    raise InvalidPuzzle.at("ambiguous_layout", message, page.source.place(size_line.span[0]))


def cut(cells: Sequence[str], width: int) -> list[Sequence[str]]:
    return [cells[at : at + width] for at in range(0, len(cells), width)]


def _is_like(line: Line, other: Line) -> bool:
    return (line.style, len(line.cells)) == (other.style, len(other.cells))
