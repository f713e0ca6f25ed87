"""Words that come without a grid, as someone types or pastes them to have a puzzle made."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from wordsearch.errors import InvalidPuzzle, InvalidRequest
from wordsearch.findings import NOWHERE, Findings, Place, Report, quoted
from wordsearch.formats.lists.answers import report_left_out
from wordsearch.formats.lists.chooser import choose_list
from wordsearch.formats.lists.entries import ListLine
from wordsearch.formats.lists.separate import as_passage
from wordsearch.formats.lists.vocabulary import BARE_NUMBER, DELIMITERS, MARKER
from wordsearch.formats.source import Source
from wordsearch.limits import MAX_GENERATED_WORDS, MAX_TEXT_LENGTH

_ENTRY = re.compile(r"\S(?:[^\n]*\S)?")
_CLUE = re.compile(
    r" *(?:\((?P<bracketed>[^()]*)\)?[^(,;]*|(?: [-–—=] | -- |[-–:] |[—：\t]|:$)(?P<clue>.*))"
)
_WITH_CLUE = re.compile(rf"(?P<word>(?=.*\w)[^:=(]{{2,80}}?)(?!\t|:$){_CLUE.pattern}")
# A line or a cell such as "# shape: heart", which sets that field for its own puzzle
SETTING = re.compile(r"\s*#\s*(shape|level|width|height|count|dictionary)\s*[:=](.*)", re.I)


@dataclass(frozen=True, slots=True)
class ListSetting:
    name: str
    value: str | int | None
    place: Place

    @classmethod
    def of(cls, name: str, typed: str, place: Place) -> "ListSetting":
        text = typed.strip(f"{DELIMITERS} \r")[:MAX_TEXT_LENGTH]
        if (name := name.lower()) == "shape":
            return cls(name, None if text.lower() == "rectangle" else text.lower(), place)
        return cls(name, int(text) if text.isdecimal() else text, place)


@dataclass(frozen=True, slots=True)
class ListEntry:
    word: str  # as typed, without its number, bullet or quotes
    clue: str | None
    place: Place


def take_settings(text: str, origin: Place) -> tuple[str, list[ListSetting]]:
    """The list with empty lines in place of its settings, and the last setting of each name."""
    lines, settings = text.lstrip("\ufeff").splitlines(), {}
    for index, line in enumerate(lines):
        if match := SETTING.match(line):
            setting = ListSetting.of(match[1], match[2], replace(origin, line=index + 1))
            lines[index], settings[setting.name] = "", setting
    return "\n".join(lines) if settings else text, list(settings.values())


def read_pasted_list(
    text: str, report: Report, origin: Place = NOWHERE, *, digits: bool = False
) -> list[ListEntry]:
    """The entries in their order. Their letters are not checked here.

    Each line that holds no entry, such as a title, gets the warning `ignored_line`. `origin` is
    the field that the text came in, and becomes part of every place. Raises InvalidRequest for
    more entries than a puzzle can hold.
    """
    try:
        passage = as_passage(Source(text.lstrip("\ufeff"), origin), MAX_GENERATED_WORDS)
    except InvalidPuzzle as error:
        raise InvalidRequest.of(error.findings) from None
    listing = choose_list(passage, None, digits=digits)
    report_left_out(listing, report, {clue for line in listing.lines for clue in line.clues})
    _point_out_pairs(listing.lines, report.warnings)
    every = (entry for line in listing.lines for entry in _entries_of(line))
    entries = list(islice(every, MAX_GENERATED_WORDS + 1))
    if len(entries) > MAX_GENERATED_WORDS:
        message = f"The list has too many entries; expected at most {MAX_GENERATED_WORDS:,}."
        raise InvalidRequest.at("too_many_words", message, entries[-1].place)
    return entries


def _point_out_pairs(lines: Sequence[ListLine], warnings: Findings) -> None:
    """Two columns of single words may be one list, or words with their translations."""
    pairs = [each.entries for each in lines if len(each.entries) == 2 and "\t" in each.phrase.text]
    if len(pairs) > len(lines) / 2:
        word, second = pairs[0]
        message = (
            "The lines have two entries with a tab between them, and both are hidden. To make the "
            f"second a clue, put a dash between them: {quoted(f'{word.text} - {second.text}')}."
        )
        warnings.add("word_with_clue", message, word.place())


def _entries_of(line: ListLine) -> Iterator[ListEntry]:
    """A clue belongs to the word before it."""
    clues = {
        max((each.start for each in line.entries if each.start < clue.start), default=-1): clue.text
        for clue in line.clues
    }
    for entry in line.entries:
        clue = _clue_in(_CLUE.fullmatch(clues.get(entry.start, "")))
        for word in _ENTRY.finditer(entry.text):
            yield ListEntry(word[0], clue, entry.place(word.start()))


def split_clue(entry: str) -> tuple[str, str | None]:
    """One entry as its word and its clue: `1. owl - it hoots` gives `owl` and `it hoots`."""
    entry = entry.strip()
    marker = MARKER.match(entry) or BARE_NUMBER.match(entry.replace("-", "_"))
    entry = entry[marker.end() :] if marker else entry
    match = _WITH_CLUE.fullmatch(entry) if len(entry) <= MAX_TEXT_LENGTH else None
    return (match["word"] if match else entry).strip(), _clue_in(match)


def _clue_in(match: re.Match[str] | None) -> str | None:
    """The clue. A number in brackets is the word's length, and none."""
    clue = match[match.lastgroup or 0].strip(f"{DELIMITERS} ") if match else ""
    is_length = match and match.lastgroup == "bracketed" and not any(map(str.isalpha, clue))
    return None if is_length or not clue.strip("_ ") else clue
