"""Showing puzzles and findings to a person."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle
from typing import TYPE_CHECKING

from wordsearch.findings import Finding, describe_place

if TYPE_CHECKING:
    from wordsearch.core.occurrences import Occurrences

# Control characters, line separators, overrides of the text's direction, and undecodable bytes.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_COLOURS = ("red", "green", "yellow", "blue", "magenta", "cyan")

StyledText = tuple[str, str]  # a text and its style


def printable(text: str) -> str:
    """The text with every character that could steer a terminal written as an escape."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)


def finding_line(
    name: str, finding: Finding, words: str | None = None, *, is_warning: bool = False
) -> str:
    """`file:line:column: message`, as editors expect. Other kinds of place precede the message.

    `words` names the separate word list, for a finding that is about that file.
    """
    place = describe_place(finding.place, with_line=False)
    parts = _file_and_line(name, finding, words), place, "warning" * is_warning, finding.message
    return printable(": ".join(filter(None, parts)))


def graded_line(name: str, finding: Finding, words: str | None = None) -> str:
    """`file:place: severity: message`, with cells counted from 1."""
    from wordsearch.core.proofreading import for_people

    place = _file_and_line(name, finding, words), describe_place(finding.place, with_line=False)
    text = f"{finding.severity}: {for_people(finding)} [{finding.code}]"
    return printable(f"{':'.join(filter(None, place))}: {text}")


def _file_and_line(name: str, finding: Finding, words: str | None) -> str:
    place = finding.place
    name = words if words and place.parameter == "words" else name
    return name + "".join(f":{number}" for number in (place.line, place.column) if number)


@contextmanager
def progress_bar(
    doing: str, total: int | None = None, then: str = ""
) -> Iterator[Callable[[], None]]:
    """Yields the function to call after each step. Only a terminal shows the bar."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn

    columns = SpinnerColumn(), "{task.description}", BarColumn(), MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task(doing, total=total)

        def advance() -> None:
            progress.advance(task)
            if progress.finished:
                progress.add_task(then, total=None)

        yield advance


def show_solution(title: str | None, found: "Occurrences", missing: Sequence[str] = ()) -> None:
    """The grid with each word in a colour, and below it the words with their places."""
    from rich.cells import cell_len

    from wordsearch.core.grid import Cell

    occurrences = list(found)
    words = dict.fromkeys(each.word for each in occurrences)
    style_of = {word: f"bold {colour}" for word, colour in zip(words, cycle(_COLOURS))}
    styles = {cell: style_of[each.word] for each in occurrences for cell in each.cells}
    rows = found.grid.rows()
    width = max(map(cell_len, found.grid.alphabet))
    word_width = max(map(cell_len, [*words, *missing]), default=0)

    def padded(text: str, width: int) -> str:
        return text + " " * (width - cell_len(text) + 1)

    lines: list[list[StyledText]] = [[(title, "bold")], []] if title else []
    for row, cells in enumerate(rows):
        lines.append(
            [
                (padded(letter or "", width), styles.get(Cell(row, col), "dim"))
                for col, letter in enumerate(cells)
            ]
        )
    lines.append([])
    for each in occurrences:
        (row, col), (last_row, last_col) = each.start, each.endpoint
        place = f" {row},{col} to {last_row},{last_col} {each.direction}"
        lines.append([(padded(each.word, word_width), style_of[each.word]), (place, "")])
    lines += [[(padded(word, word_width), "bold"), (" not found", "")] for word in missing]
    _print(lines)


def _print(lines: Iterable[list[StyledText]]) -> None:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        print("\n".join(printable("".join(text for text, _ in line)).rstrip() for line in lines))
        return
    from rich.console import Console
    from rich.text import Text

    texts = (Text.assemble(*((printable(text), style) for text, style in line)) for line in lines)
    Console().print(Text("\n").join(texts), soft_wrap=True)
