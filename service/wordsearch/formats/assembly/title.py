"""A puzzle's title, among the lines above its grid."""

import csv
import math
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from wordsearch.formats.geometry import Text, is_like, size_step
from wordsearch.formats.lists import vocabulary
from wordsearch.formats.lists.entries import ListLine
from wordsearch.formats.lists.passage import Listing
from wordsearch.formats.source import as_title
from wordsearch.limits import MAX_TEXT_LENGTH


class Title(NamedTuple):
    text: str | None = None
    phrases: Sequence[Text] = ()


def find_title(listing: Listing) -> Title:
    """The line that says it is the title, or else the first in the largest type."""
    passage, listed = listing.passage, [line.phrase for line in listing.lines]
    top = passage.grid.top if passage.grid else -math.inf
    top = listed[0].y if listed and top == -math.inf else top  # a picture has no place in the text
    # Smaller type than the list's is that of a page's header.
    least = min((each.size for each in listed), default=0) / 1.05
    above = [
        line
        for line in listing.left_out
        if line.phrase.page == passage.page and line.phrase.y < top and line.phrase.size >= least
    ]
    for line in above:
        if vocabulary.TITLE_LABEL.fullmatch(line.label):
            return _title([line.phrase], _unquoted(line.phrase.text).partition(":")[2].lstrip(",;"))
    smallest = min((line.phrase.size for line in above), default=0)
    phrases = [
        line.phrase
        for line in above
        if not _is_note(line.phrase.text[:256])
        and (line.phrase.size > 1.2 * smallest or not _is_caption(line, passage.medium.is_typed))
    ]
    if not phrases:
        return Title()
    first = max(phrases, key=lambda each: (size_step(each.size), each.piece.bold))
    parts = [first]
    for each in phrases[phrases.index(first) + 1 :] if first.piece.bold else ():
        is_next = 0 < each.y - parts[-1].y < 1.45 * first.size and each.piece.bold
        if is_next and is_like(each.size, first.size, 1.01):
            parts.append(each)
    return _title(parts, " ".join(_unquoted(part.text) for part in parts))


def _title(phrases: Sequence[Text], text: str) -> Title:
    title = as_title(text)
    return Title(title, phrases if title else ())


def _is_note(text: str) -> bool:
    text = text.strip(f'{vocabulary.DELIMITERS}" ')
    is_ruler = text.replace(" ", "").startswith("ABCD")
    return bool(is_ruler or vocabulary.NOTE.search(text) or vocabulary.SIZE.fullmatch(text))


def _is_caption(line: ListLine, is_typed: bool) -> bool:
    """True for a heading. An instruction is one too, where larger type could mark the title."""
    text = line.phrase.text[:256].strip(f'{vocabulary.DELIMITERS}" ')
    is_instruction = not is_typed and vocabulary.SENTENCE.search(text)
    is_labelled = line.is_heading or (is_typed and line.sign == ":")
    return bool(is_labelled or vocabulary.is_heading(text) or is_instruction)


def _unquoted(typed: str) -> str:
    """A line as a spreadsheet would show it."""
    typed = typed[: 4 * MAX_TEXT_LENGTH].strip(f"{vocabulary.DELIMITERS} ")
    if typed.startswith('"') and typed.endswith('"'):
        with suppress(csv.Error):
            return " ".join(next(csv.reader([typed], strict=True)))
    return typed
