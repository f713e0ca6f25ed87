"""Whether the spaces in an entry stand within a phrase, or between several words."""

import re
from collections.abc import Sequence

from wordsearch.formats.geometry import Text
from wordsearch.formats.lists import vocabulary
from wordsearch.formats.lists.entries import (
    FIELD,
    Found,
    ListLine,
    is_bulk,
    parts_of,
    with_breaks_for,
)
from wordsearch.formats.lists.probe import UNLIKELY, Probe, is_telling
from wordsearch.formats.lists.vocabulary import GLANCE

_WORD = re.compile(r"\S+")
_BETWEEN_WIDE_GAPS = re.compile(r"\S+(?:\s\S+)*")
_CONJUNCTION = re.compile(r"(?:^|\s+)(?:and|und|et|y)\s+")
_FEW_LINES = 5
_LONGEST_PHRASE = 4  # words, in a list that has only spaces between its entries


def part_at_spaces(lines: Sequence[ListLine], probe: Probe | None, found: Found, most: int) -> None:
    """Cuts entries that the grid has only in parts: it tells a phrase from several words."""
    for line in lines:
        line.entries[-1:] = _without_conjunction(line.entries, probe, found)
    for pattern in (_BETWEEN_WIDE_GAPS, _WORD):
        entries = [each for line in lines for each in line.entries]
        found = probe.find(each.text for each in entries if not is_bulk(each)) if probe else {}
        parts = {
            entry: _segments(entry, pattern, probe, most)
            for entry in entries
            if len(entry.text.split(maxsplit=1)) > 1 and entry.text not in found
        }
        parts = {entry: each for entry, each in parts.items() if len(each) > 1}
        texts = [part.text for each in (entries, *parts.values()) for part in each]
        hits = probe.find(filter(is_telling, texts)) if probe else {}
        counts = {entry: sum(part.text in hits for part in each) for entry, each in parts.items()}
        in_parts = sum(count for entry, count in counts.items() if 2 * count >= len(parts[entry]))
        listed = [e.text for line in lines if line.marker != "position" for e in line.entries]
        whole = {text.upper() for text in listed if text in hits}
        unlisted = {text for text in hits if text.upper() not in whole}
        # With little else in the file, a long line is the list even if most of it is missing.
        is_sparse = not whole and len(listed) <= _FEW_LINES
        is_gap = in_parts > (len(whole) if pattern is _WORD else 0)
        if is_sparse:
            is_gap |= any(len(parts[e]) > 2 and (counts[e] or len(listed) == 1) for e in parts)
        else:
            is_gap &= _are_words(hits, {part.text for each in parts.values() for part in each})
        for line in lines:
            line.entries = [
                part
                for entry in line.entries
                for part in _cut(entry, parts.get(entry), unlisted, pattern, is_gap=is_gap)
            ]


def _are_words(hits: Found, parts: set[str]) -> bool:
    """False for a page of clues, which has a few short words of any grid."""
    unlikely = {text.upper() for text, surprise in hits.items() if surprise >= UNLIKELY}
    return len(unlikely) > 1 or 2 * len(parts & hits.keys()) > len(parts)


def _cut(
    entry: Text, parts: list[Text] | None, new: set[str], pattern: re.Pattern[str], *, is_gap: bool
) -> list[Text]:
    """Where the list has no such gaps, only if all the parts are words that it does not list."""
    if not parts:
        return [entry]
    in_grid = sum(part.text in new for part in parts)
    text = (entry if pattern is _WORD else parts[0]).text[-GLANCE:]  # a clue may follow a gap
    is_prose = vocabulary.SENTENCE.search(text) or vocabulary.is_heading(text)
    if in_grid < len(parts) and (not is_gap or (is_prose and 2 * in_grid < len(parts))):
        return [entry]
    gap = " " if pattern is _WORD else "  "
    return [p.part(0, p.text.replace(gap, "\n" * len(gap))) if is_bulk(p) else p for p in parts]


def _segments(entry: Text, pattern: re.Pattern[str], probe: Probe | None, most: int) -> list[Text]:
    """The entry's parts. Neighbours stay together if the grid has them in one line."""
    if is_bulk(entry):
        return [entry.part(0, "\n"), entry]
    parts = parts_of(entry, pattern, most)

    def joined(first: int, stop: int) -> Text:
        begin, last = parts[first].start - entry.start, parts[stop - 1]
        return entry.part(begin, entry.text[begin : last.start - entry.start + len(last.text)])

    in_grid = probe.find(part.text for part in parts) if probe and len(parts) > 2 else {}
    phrases = {
        (first, stop): joined(first, stop)
        for first, part in enumerate(parts)
        for stop in range(first + 2, min(first + _LONGEST_PHRASE, len(parts)) + 1)
        if part.text in in_grid and parts[stop - 1].text in in_grid
    }
    in_grid = probe.find(each.text for each in phrases.values()) if probe else {}
    stops = {first: stop for (first, stop), each in phrases.items() if each.text in in_grid}
    segments, first = [], 0
    while first < len(parts):
        segments.append(joined(first, stops[first]) if first in stops else parts[first])
        first = stops.get(first, first + 1)
    return segments


def _without_conjunction(entries: Sequence[Text], probe: Probe | None, found: Found) -> list[Text]:
    """The end of "cat, dog and owl" as two entries, if the grid has one or a comma stands there."""
    last = entries[-1]
    if " " not in last.text or last.text in found or is_bulk(last):
        return [last]
    parts = parts_of(last.part(0, with_breaks_for(_CONJUNCTION, last.text)), FIELD, 2)
    in_grid = sum(map(is_telling, probe.find(each.text for each in parts))) if probe else 0
    needed = len(parts) - (len(entries) > 1)
    return parts if in_grid >= needed else [last]
