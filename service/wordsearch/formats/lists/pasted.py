"""A word list that comes without a grid, as someone pastes it to have a puzzle made."""

from dataclasses import dataclass
from itertools import islice

import regex

from wordsearch.errors import InvalidPuzzle, InvalidRequest
from wordsearch.findings import NOWHERE, Place, Report
from wordsearch.formats.lists.entries import has_clue, split_clue
from wordsearch.formats.source import Source
from wordsearch.formats.typed.lines import Kind, classify
from wordsearch.formats.typed.words import Region, report_unused
from wordsearch.limits import MAX_GENERATED_WORDS

_ENTRY = regex.compile(r"\S(?:[^\n]*\S)?")
_DELIMITED_LINE = regex.compile(r"^[^\n,;]{3,}+[,;].*", regex.MULTILINE)


@dataclass(frozen=True, slots=True)
class ListEntry:
    word: str  # as typed, without its number, bullet or quotes
    clue: str | None
    place: Place  # its line and column


def read_pasted_list(
    text: str, report: Report, origin: Place = NOWHERE, *, digits: bool = False
) -> list[ListEntry]:
    """The entries in their order. Their letters are not checked here.

    Each line that holds no entry, such as a title, gets the warning `ignored_line`. `origin` is
    the field that the text came in, and becomes part of every place. Raises InvalidRequest for
    more entries than a puzzle can hold.
    """
    pasted = Source(text.lstrip("\ufeff"), origin)
    source = Source(_DELIMITED_LINE.sub(_one_clue_to_a_line, pasted.text), origin)  # same offsets
    try:
        lines = classify(source, MAX_GENERATED_WORDS, 0, digits=digits).lines
    except InvalidPuzzle as error:
        raise InvalidRequest.of(error.findings) from None
    side = Region.of(lines, source, probe=None)
    clues = [line for line in side.lines if line.kind is Kind.CLUE]
    report_unused(side.lines, [*side.listed, *clues], pasted, report)

    typed = list(islice(_ENTRY.finditer(side.typed()), MAX_GENERATED_WORDS + 1))
    if len(typed) > MAX_GENERATED_WORDS:
        message = f"The list has too many entries; expected at most {MAX_GENERATED_WORDS:,}."
        raise InvalidRequest.at("too_many_words", message, pasted.place(typed[-1].start()))
    clue_by_line = {source.place(clue.span[0]).line: clue.text or None for clue in clues}
    entries: list[ListEntry] = []
    for match in reversed(typed):  # a line's clue belongs to its last word
        word, clue = split_clue(match[0])
        clue = clue_by_line.pop(source.place(match.start()).line, clue)
        if word:  # and not a bullet with nothing after it
            entries.append(ListEntry(word, clue, pasted.place(match.start())))
    return entries[::-1]


def _one_clue_to_a_line(match: regex.Match[str]) -> str:
    """Breaks a line like "cat - purrs; dog - barks" at its semicolons or commas."""
    line = match[0]
    for delimiter in ";,":
        if delimiter in line and all(map(has_clue, line.split(delimiter))):
            return line.replace(delimiter, "\n")
    return line
