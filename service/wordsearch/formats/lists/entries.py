"""From the lines of a word list to its entries: without markers, quotes and clues."""

import re
from collections.abc import Callable, Collection, Sequence
from itertools import islice, pairwise

from wordsearch.formats.lists.probe import is_telling
from wordsearch.formats.lists.vocabulary import (
    DELIMITERS,
    LIST_HEADING,
    MARKER,
    NOTE,
    POSITION,
    QUOTES,
)
from wordsearch.formats.source import Source
from wordsearch.formats.typed.lines import Kind, Line
from wordsearch.limits import MAX_TEXT_LENGTH

Finder = Callable[[Sequence[str]], set[str]]  # those of the words that are in the grid

# These separate words in some lists, and stand inside phrases in others.
_GAPS = (" and ", "  ", " ")
_WRAPPING = (*QUOTES, *"{}[]_\0\x1a", "**")
_BRACE_IN_A_WORD = re.compile(r"\{(?<=\w\{)")
_LINE_TO_WRITE_ON = re.compile("___+")
_AFTER_LABEL = re.compile("[:：]")
_WITH_CLUE = re.compile(
    r"(?P<word>[^:=(]{2,80}?)"
    r"(?: ?\((?P<bracketed>[^()]*)\)?[^(,;]*|(?P<sign> [-–—=] | -- |[-–:] |[—：])(?P<clue>.*))"
)
_WITH_TABBED_CLUE = re.compile(r"\s{0,8}(?P<word>[^\t]{1,80})(?P<sign>\t)(?P<clue>.*)")
_UP_TO_A_SPACE = re.compile(r"\S+")
_ITEMS_TRIED = 1000
_MOST_WORDS_JOINED = 4


def typed_list(lines: Sequence[Line], source: Source, find: Finder) -> str:
    """The source with all but the entries turned into line breaks, so that offsets still hold."""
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
    if any(line.has_position for line in lines):
        text = POSITION.sub(_line_breaks, text)
    text = _LINE_TO_WRITE_ON.sub(_line_breaks, text)
    for wrapping in _WRAPPING:
        text = text.replace(wrapping, " " * len(wrapping))
    markers = sum(len(MARKER.findall(line.text)) for line in lines)
    if markers and 2 * markers >= sum(len(line.items) for line in lines):
        text = MARKER.sub(_line_breaks, text)
    gaps = _gap_between_words(lines, find)
    in_phrases = _spaces_in_phrases(text, find) if gaps == (" ",) else []
    for separator in (*gaps, *DELIMITERS, "•", " / "):
        text = text.replace(separator, "\n" * len(separator))
    return " ".join(text[a + 1 : b] for a, b in pairwise((-1, *in_phrases, len(text))))


def _line_breaks(match: re.Match[str]) -> str:
    return "\n" * len(match[0])


def _spaces_in_phrases(text: str, find: Finder) -> list[int]:
    """In a list with spaces between its words, the offsets of those inside a phrase.

    Neighbours are a phrase if the grid has them in one line, as SEA TURTLE in SEATURTLE.
    """
    words = list(islice(_UP_TO_A_SPACE.finditer(text), _ITEMS_TRIED))
    phrases = {
        (first, last): text[words[first].start() : words[last].end()]
        for first in range(len(words))
        for last in range(first + 1, min(first + _MOST_WORDS_JOINED, len(words)))
        if all(text[a.end() : b.start()] == " " for a, b in pairwise(words[first : last + 1]))
    }
    found = find(list(phrases.values()))
    longest = {first: last for (first, last), phrase in phrases.items() if phrase in found}
    spaces: list[int] = []
    first = 0
    while first < len(words):
        last = longest.get(first, first)
        spaces += (word.end() for word in words[first:last])
        first = last + 1
    return spaces


def split_clue(entry: str) -> tuple[str, str | None]:
    """One entry as its word and its clue: `1. owl - it hoots` gives `owl` and `it hoots`."""
    entry = entry.strip()
    start = _past_marker(entry, 0)
    if match := _match_clue(entry, start, len(entry)):
        return match["word"].strip(), _clue_of(match)
    return entry[start:].strip(), None


def has_clue(entry: str) -> bool:
    """Whether an entry looks like a word with a clue, and not like a phrase."""
    return split_clue(entry)[1] is not None


def with_clues_apart(lines: Sequence[Line], source: Source, find: Finder | None) -> Sequence[Line]:
    """If the words come with clues, as in "OWL - a bird" or "OWL (3)", each becomes its own line.

    A grid must confirm that by having the words and not the clues. With no grid, `find` is None.
    """
    kinds = (Kind.TEXT, Kind.HEADING) if find else (Kind.TEXT, Kind.HEADING, Kind.NOTE)
    tabs_part_clues = _is_table_of_clues(lines)
    halves = {
        line.span: pair
        for line in lines
        if line.kind in kinds and (pair := _word_and_clue(line, source, tabs_part_clues))
    }
    if find is None:
        halves = {
            span: pair for span, pair in halves.items() if not _is_labelled_list(*pair, source)
        }
    elif any(line.kind is Kind.MIDDLE for line in lines) or not _confirms(halves.values(), find):
        return lines
    return [part for line in lines for part in halves.get(line.span, (line,))]


def _past_marker(text: str, begin: int) -> int:
    marker = MARKER.match(text, begin)
    return marker.end() if marker else begin


def _match_clue(text: str, begin: int, end: int, *, tabs: bool = False) -> re.Match[str] | None:
    if end - begin > MAX_TEXT_LENGTH:
        return None
    match = _WITH_CLUE.fullmatch(text, begin, end)
    match = match or (_WITH_TABBED_CLUE.fullmatch(text, begin, end) if tabs else None)
    return match if match and any(map(str.isalnum, match["word"])) else None


def _clue_of(match: re.Match[str]) -> str | None:
    """A number in brackets is the word's length, and no clue."""
    clue = match[match.lastgroup or 0].strip(f"{DELIMITERS} ")
    is_length = match.lastgroup == "bracketed" and not any(map(str.isalpha, clue))
    return None if is_length or not clue.strip("_ ") else clue


def _word_and_clue(line: Line, source: Source, tabs: bool) -> tuple[Line, Line] | None:
    begin, end = line.span
    match = _match_clue(source.text, _past_marker(source.text, begin), end, tabs=tabs)
    if not match or LIST_HEADING.fullmatch(match["word"]) or NOTE.search(match["word"]):
        return None
    clue, cut = _clue_of(match), match.end("word")
    # "Animals:" is a heading, and "cat - dog - owl" is three entries.
    if match.lastgroup == "clue" and (not clue or _is_list(clue.split(match["sign"]))):
        return None
    text = source.text[begin:cut].strip(f'"*{DELIMITERS} ')
    return Line((begin, cut), Kind.TEXT, text, gap=line.gap), Line(
        (cut, end), Kind.CLUE, clue or ""
    )


def _is_table_of_clues(lines: Sequence[Line]) -> bool:
    """Two columns from a spreadsheet hold words and clues if the second is mostly the wordier."""
    pairs = [line.items for line in lines if "\t" in line.text and len(line.items) > 1]
    wordier = sum(len(second.split()) > len(first.split()) for first, second, *_ in pairs)
    return 2 * wordier > max(len(pairs), 2)


def _is_labelled_list(word: Line, clue: Line, source: Source) -> bool:
    """Whether the line is like "Farm: cow, pig, hen", with only short items after a colon."""
    return _is_list(clue.items) and source.text.startswith(":", word.span[1])


def _is_list(parts: Sequence[str]) -> bool:
    return len(parts) > 1 and all(len(part.split()) <= 2 for part in parts)


def _confirms(pairs: Collection[tuple[Line, Line]], find: Finder) -> bool:
    """Whether there are several pairs, and the grid has their words but not their clues."""
    if len(pairs) < 2:
        return False
    found = find([item for pair in pairs for half in pair for item in half.items])
    words, clues = (
        sum(not found.isdisjoint(half.items) for half in side) for side in zip(*pairs, strict=True)
    )
    return 2 * (words - clues) > len(pairs)


def _gap_between_words(lines: Sequence[Line], find: Finder) -> tuple[str, ...]:
    """The gap that separates words, if any: the grid has the parts, but not the whole entries."""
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
