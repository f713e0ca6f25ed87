"""From the lines of a word list to its entries: without markers, quotes and remarks, and apart."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from wordsearch.formats.plain.lines import Kind, Line, Style
from wordsearch.formats.plain.probe import is_telling
from wordsearch.formats.plain.vocabulary import DELIMITERS, LIST_HEADING, MARKER, QUOTES
from wordsearch.formats.source import Source

Finder = Callable[[Sequence[str]], set[str]]  # those of the words that are in the grid

# These part words in some lists, and stand inside phrases in others.
_GAPS = (" and ", "  ", " ")
_WRAPPING = (*QUOTES, *"{}[]_\0\x1a", "**")
_BRACE_IN_A_WORD = re.compile(r"\{(?<=\w\{)")
_AFTER_LABEL = re.compile("[:：]")
_REMARKED = re.compile(r"([^:=(]{2,80}?)(?: ?(\()[^(]*|( [-–—=] |: )(?:(?!\3).)*)")
_LONGEST_REMARKED = 400
_ITEMS_TRIED = 1000


def typed_list(lines: Sequence[Line], source: Source, find: Finder) -> str:
    """The entries where they stand in the source, with line breaks for all that is between them."""
    parts: list[str] = []
    end = 0
    for line in lines:
        begin = line.span[0]
        if line.label and (colon := _AFTER_LABEL.search(source.text, begin)):
            begin = colon.end()
        parts += "\n" * (begin - end), source.text[begin : line.span[1]]
        end = line.span[1]
    # A brace after a letter means that a row runs into the list, which must not pass for a word.
    text = _BRACE_IN_A_WORD.sub("\ufffd", "".join(parts))
    for wrapping in _WRAPPING:
        text = text.replace(wrapping, " " * len(wrapping))
    markers = sum(len(MARKER.findall(line.text)) for line in lines)
    if markers and 2 * markers >= sum(len(line.items) for line in lines):
        text = MARKER.sub(lambda marker: "\n" * len(marker[0]), text)
    for separator in (*_gap_between_words(lines, find), *DELIMITERS, "•", " / "):
        text = text.replace(separator, "\n" * len(separator))
    return text


def without_remarks(lines: Sequence[Line], source: Source, find: Finder) -> Sequence[Line]:
    """If the words come with clues, as in "OWL - a bird" or "OWL (3)", those become notes."""
    remarked = {
        line.span: match
        for line in lines
        if line.kind in (Kind.TEXT, Kind.HEADING)
        and line.span[1] - line.span[0] <= _LONGEST_REMARKED
        and (match := _REMARKED.fullmatch(source.text, *line.span))
        and not LIST_HEADING.fullmatch(match[1])
        and (line.text or match[2])
    }
    if len(remarked) < 2 or any(line.kind is Kind.MIDDLE for line in lines):
        return lines
    halves = {
        line.span: _halves(line, match) for line in lines if (match := remarked.get(line.span))
    }
    found = find([item for pair in halves.values() for half in pair for item in half.items])
    words, remarks = (
        sum(not found.isdisjoint(half.items) for half in side)
        for side in zip(*halves.values(), strict=True)
    )
    if 2 * (words - remarks) <= len(halves):
        return lines
    return [part for line in lines for part in halves.get(line.span, (line,))]


def _halves(line: Line, match: re.Match[str]) -> tuple[Line, Line]:
    word = replace(line, span=match.span(1), kind=Kind.TEXT, label="", style=Style.OTHER)
    remark = match.string[match.end(match.lastindex or 1) : match.end()].strip(") ")
    return (
        replace(word, text=match[1].strip(f'"*{DELIMITERS} ')),
        Line((match.end(1), match.end()), Kind.NOTE, remark),
    )


def _gap_between_words(lines: Sequence[Line], find: Finder) -> tuple[str, ...]:
    """A gap parts words if the grid has the parts, and not the entries as they stand."""
    is_delimited = any(mark in line.text for line in lines for mark in DELIMITERS)
    items = [item for line in lines if " " in line.text for item in line.items][:_ITEMS_TRIED]
    for gap in _GAPS[:1] if is_delimited else _GAPS:
        whole = [item for item in items if gap in f" {item}" and (gap != " " or gap in item)]
        parts = [part.strip() for item in whole for part in f" {item}".split(gap) if part.strip()]
        found = find([*whole, *parts]) if whole else set()
        if not parts or 2 * sum(item in found for item in whole) >= len(whole):
            continue
        share = sum(part in found for part in parts) / len(parts)
        is_only_line = len(lines) == 1 and (share >= 0.5 or (len(parts) > 2 and gap.isspace()))
        is_usual = share > 0.5 and (2 * len(whole) >= len(lines) or gap != " ")
        is_usual &= any(map(is_telling, found))
        has_more_gaps = any(" " in part and part not in found for part in parts)
        if (is_only_line or is_usual) and not (has_more_gaps and share <= 0.5):
            return (gap,)
    return ()
