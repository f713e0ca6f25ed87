"""Each phrase as a line of a word list would be read: its entries, without markers and clues.

Whether it is such a line is for the chooser to say. Text is masked and never cut, so that an
entry keeps its offset, and with that its place in the file.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from wordsearch.formats.geometry import Text
from wordsearch.formats.lists import vocabulary
from wordsearch.formats.lists.probe import UNLIKELY, Probe, is_telling
from wordsearch.formats.lists.vocabulary import DELIMITERS, GLANCE, MARKER, QUOTES

Found = Mapping[str, float]  # the texts that the grid has, as `Probe.find` gives them

ENTRIES_TRIED = 5000  # shared among the lines; what a line has beyond its share stays in bulk
_WORDS_TRIED = 2000
_LONGEST_ENTRY = 4096

_WRAPPING = (*QUOTES, *"{}[]_\0\x1a", "**")
_BRACE_IN_A_WORD = re.compile(r"\{(?<=\w\{)")
_QUOTED_SINGLY = re.compile(r"(?<![^\s,\[({])'([^',]{1,80})'(?![^\s,\])}])")
_BRACKETS = re.compile(r"\((?:[^()]{0,200}\)|[^()\n]*)")
FIELD = re.compile(r"\S(?:[^\n]*\S)?")
_HEAD_AND_SIGN = re.compile(
    r"\W*+(?P<head>\w(?:[^(]|\([^()]*\)){1,200}?)"
    r"(?P<sign> +(?:[-–—=]|--) |[-–] (?=\S)|[—：]|:(?=[\s,;]|$|[^\W\d][^:]*,))"
)
_BARE_WORD = re.compile(r"[^\s:：()=]+")


@dataclass(eq=False, slots=True)
class ListLine:
    phrase: Text
    entries: list[Text]
    marker: str = ""  # the kind: number, bullet, position, or a blank to write on
    sign: str = ""  # what parts the entries from a clue or a label
    label: str = ""
    clues: list[Text] = field(default_factory=list)  # each from the end of its word
    after_sign: list[Text] = field(default_factory=list)  # the entries, if the first part is none

    @property
    def is_heading(self) -> bool:
        return bool(self.label) and not self.entries


def is_bulk(entry: Text) -> bool:
    """True for the many entries, one to a line, that were not looked at one by one."""
    return "\n" in entry.text


def fields_of(text: str) -> list[str]:
    """The parts of a line between its markers and delimiters."""
    fields = FIELD.findall(_delimited(_unwrapped(text, is_numbered=True)))
    return [each for each in fields if any(map(str.isalnum, each))]


def sample_words(lines: Iterable[str]) -> list[str]:
    """The first fields of the lines, each whole and in its words."""
    fields = (each for line in lines for each in fields_of(line[:GLANCE]))
    words = (
        word for each in islice(fields, _WORDS_TRIED) for word in (each, *_BARE_WORD.findall(each))
    )
    return list(dict.fromkeys(words))


def held_by(probe: Probe, lines: Sequence[str]) -> list[bool]:
    """For each line, whether the grid has half of its words, or the first and not by chance."""
    words = [sample_words([line]) for line in lines]
    found = probe.find(word for each in words for word in each if is_telling(word))
    return [
        2 * sum(word in found for word in each) >= max(len(each), 1)
        or any(found.get(word, 0) >= UNLIKELY for word in each[:2])
        for each in words
    ]


def read_each(phrases: Sequence[Text], most: int, *, has_grid: bool) -> list[ListLine]:
    """One line for each phrase, by its signs alone. Entries past the `most` stay in bulk."""
    is_numbered = sum(len(vocabulary.BARE_NUMBER.findall(p.text[:GLANCE])) for p in phrases) > 1
    has_tabbed_clues = not has_grid and _is_table_of_clues(phrases)
    between_clues = ";," if has_grid or _has_commas_between_clues(phrases) else ";"
    return [_read_line(e, is_numbered, has_tabbed_clues, between_clues, most) for e in phrases]


def _read_line(
    phrase: Text, is_numbered: bool, has_tabbed_clues: bool, between_clues: str, most: int
) -> ListLine:
    text = _unwrapped(phrase.text, is_numbered=is_numbered)
    line = ListLine(phrase, [], _marker(phrase.text[:GLANCE], text[:GLANCE]))
    if "\n" in phrase.text:
        line.entries = _fields(phrase, text, 0, len(text), most)
        return line
    signed = has_tabbed_clues and re.match(r"\W*+(?P<head>[^\t]+)(?P<sign>\t)", text)
    for begin, end in _clued_parts(text, between_clues):
        match = signed or _HEAD_AND_SIGN.match(text, begin, end)
        cut = match.end("head") if match else end
        line.entries += _fields(phrase, text, begin, cut, most)
        brackets = list(islice(_BRACKETS.finditer(text, begin, cut), most))
        spans = [each.span() for each in brackets] + [(cut, end)] * bool(match)
        line.clues += (phrase.part(first, phrase.text[first:stop]) for first, stop in spans)
        if match:
            line.sign = match["sign"].strip(" ").replace("：", ":")
            line.label = " ".join(match["head"].split())
            line.after_sign += _fields(phrase, text, match.end(), end, most)
        elif brackets:
            line.sign = "("
            line.after_sign += _fields(phrase, text, brackets[0].start() + 1, end, most, ")")
    return line


def _unwrapped(text: str, *, is_numbered: bool) -> str:
    """The text with line breaks for its markers and positions, and spaces for its quotes."""
    if text.isalpha():
        return text
    # A brace after a letter means that a row runs into the list, which must not pass for a word.
    text = _QUOTED_SINGLY.sub(r" \1 ", _BRACE_IN_A_WORD.sub("\ufffd", text))
    text = with_breaks_for(vocabulary.LINE_TO_WRITE_ON, with_breaks_for(vocabulary.POSITION, text))
    text = with_breaks_for(MARKER, text)
    for wrapping in _WRAPPING:
        text = text.replace(wrapping, " " * len(wrapping))
    text = with_breaks_for(MARKER, text)
    return with_breaks_for(vocabulary.BARE_NUMBER, text) if is_numbered else text


def with_breaks_for(pattern: re.Pattern[str], text: str) -> str:
    """The text with line breaks for the matches. A long one must have one near its start."""
    is_there = pattern.search(text, 0, _LONGEST_ENTRY)
    return pattern.sub(lambda match: "\n" * len(match[0]), text) if is_there else text


def _delimited(text: str) -> str:
    for separator in (*DELIMITERS, "•", " / "):
        text = text.replace(separator, "\n" * len(separator))
    return text


def _marker(typed: str, unwrapped: str) -> str:
    if "\n" not in unwrapped:
        return ""
    if vocabulary.POSITION.search(typed):
        return "position"
    before = unwrapped[: unwrapped.index("\n")]
    if any(map(str.isalnum, before)):
        return "blank after" if "___" in typed and "(" not in typed else ""
    first = typed[len(before) :].lstrip(" (#")[:1]
    return "blank" if first == "_" else "number" if first.isalnum() else "bullet"


def _clued_parts(text: str, delimiters: str) -> list[tuple[int, int]]:
    """The spans of a line like "cat - purrs; dog - barks"; of any other line, the whole."""
    for delimiter in delimiters if len(text) < _LONGEST_ENTRY else "":
        spans = [each.span() for each in re.finditer(f"[^{delimiter}]+", text)]
        if len(spans) > 1 and all(_HEAD_AND_SIGN.match(text, *span) for span in spans):
            return spans
    return [(0, len(text))]


def _has_commas_between_clues(phrases: Sequence[Text]) -> bool:
    """False where most lines have one clue, so that "owl - big, old - wise" has one too."""
    clued = [e.text[:GLANCE] for e in phrases if _HEAD_AND_SIGN.match(e.text, 0, GLANCE)]
    return 2 * sum(len(_clued_parts(text, ",")) > 1 for text in clued) > len(clued)


def _fields(phrase: Text, text: str, begin: int, end: int, most: int, more: str = "") -> list[Text]:
    masked = _delimited(with_breaks_for(_BRACKETS, text[begin:end]))
    masked = masked.replace(more, "\n") if more else masked
    fields = parts_of(phrase.part(begin, masked), FIELD, most)
    return [each for each in fields if each.text.strip("-–—.:*`")]


def parts_of(entry: Text, pattern: re.Pattern[str], most: int) -> list[Text]:
    """The first matches, and then the rest in bulk."""
    matches = list(islice(pattern.finditer(entry.text), most + 1))
    parts = [entry.part(each.start(), each[0]) for each in matches[:most]]
    return parts + [entry.part(m.start(), entry.text[m.start() :] + "\n") for m in matches[most:]]


def _is_table_of_clues(phrases: Sequence[Text]) -> bool:
    """Two columns from a spreadsheet hold words and clues if the second is mostly the wordier."""
    rows = [fields_of(each.text[:GLANCE]) for each in phrases if "\t" in each.text]
    pairs = [(len(row[0].split()), len(row[1].split())) for row in rows if len(row) > 1]
    return 2 * sum(first < second for first, second in pairs) > max(len(pairs), 2)
