"""Each phrase as a line of a word list would be read: its entries, without markers and clues.

Whether it is such a line is for the chooser to say. Text is masked and never cut, so that an
entry keeps its offset, and with that its place in the file.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from wordsearch.formats.geometry import Text
from wordsearch.formats.lists import vocabulary
from wordsearch.formats.lists.probe import UNLIKELY, Probe, is_telling
from wordsearch.formats.lists.vocabulary import DELIMITERS, GLANCE, MARKER, QUOTES

Found = Mapping[str, float]  # the texts that the grid has, as `Probe.find` gives them

_ENTRIES_TRIED = 5000  # shared among the lines; what a line has beyond its share stays in bulk
_WORDS_TRIED = 2000
_LONGEST_ENTRY = 4096

_WRAPPING = (*QUOTES, *"{}[]_\0\x1a", "**")
_BRACE_IN_A_WORD = re.compile(r"\{(?<=\w\{)")
_QUOTED_SINGLY = re.compile(r"(?<![^\s,\[({])'([^',]{1,80})'(?![^\s,\])}])")
_BRACKETS = re.compile(r"\((?:[^()]{0,200}\)|[^()\n]*)")
_FIELD = re.compile(r"\S(?:[^\n]*\S)?")
_HEAD_AND_SIGN = re.compile(
    r"\W*+(?P<head>\w(?:[^(]|\([^()]*\)){1,200}?)"
    r"(?P<sign> +(?:[-–—=]|--) |[-–] (?=\S)|[—：]|:(?=[\s,;]|$|[^\W\d][^:]*,))"
)
_WORD = re.compile(r"\S+")
_BARE_WORD = re.compile(r"[^\s:：()=]+")
_BETWEEN_WIDE_GAPS = re.compile(r"\S+(?:\s\S+)*")
_CONJUNCTION = re.compile(r"(?:^|\s+)(?:and|und|et|y)\s+")
_DASH = re.compile(" [-–—] ")
_FEW_LINES = 5
_LONGEST_PHRASE = 4  # words, in a list that has only spaces between its entries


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
    fields = _FIELD.findall(_delimited(_unwrapped(text, is_numbered=True)))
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


def read_lines(phrases: Sequence[Text], probe: Probe | None, *, digits: bool) -> list[ListLine]:
    """One line for each phrase. With no grid, `probe` is None, and looks alone decide."""
    is_numbered = sum(len(vocabulary.BARE_NUMBER.findall(p.text[:GLANCE])) for p in phrases) > 1
    has_tabbed_clues = not probe and _is_table_of_clues(phrases)
    most = max(_ENTRIES_TRIED // max(len(phrases), 1), 16)
    between_clues = ";," if probe or _has_commas_between_clues(phrases) else ";"
    lines = [_read_line(e, is_numbered, has_tabbed_clues, between_clues, most) for e in phrases]
    entries = [each.text for line in lines for each in (*line.entries, *line.after_sign)]
    tried = [each for each in entries if "\n" not in each]
    tried += [word for each in tried if " " in each for word in each.split(maxsplit=most)]
    found = probe.find([*tried, *(_whole(line) for line in lines)]) if probe else {}
    _choose_sides([line for line in lines if line.sign], found)
    for line in () if digits else lines:  # such as "Words: 12"
        line.entries = [] if all(each.text.isdecimal() for each in line.entries) else line.entries
    _part_at_spaces([line for line in lines if line.entries], probe, found, most)
    return lines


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
    text = _masked(vocabulary.LINE_TO_WRITE_ON, _masked(vocabulary.POSITION, text))
    text = _masked(MARKER, text)
    for wrapping in _WRAPPING:
        text = text.replace(wrapping, " " * len(wrapping))
    text = _masked(MARKER, text)
    return _masked(vocabulary.BARE_NUMBER, text) if is_numbered else text


def _masked(pattern: re.Pattern[str], text: str) -> str:
    """A long text is searched only if its start has a match."""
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
    masked = _delimited(_masked(_BRACKETS, text[begin:end]))
    masked = masked.replace(more, "\n") if more else masked
    fields = _parts(phrase.part(begin, masked), _FIELD, most)
    return [each for each in fields if each.text.strip("-–—.:*`")]


def _parts(entry: Text, pattern: re.Pattern[str], most: int) -> list[Text]:
    """The first matches, and then the rest in bulk."""
    matches = list(islice(pattern.finditer(entry.text), most + 1))
    parts = [entry.part(each.start(), each[0]) for each in matches[:most]]
    return parts + [entry.part(m.start(), entry.text[m.start() :] + "\n") for m in matches[most:]]


def _is_table_of_clues(phrases: Sequence[Text]) -> bool:
    """Two columns from a spreadsheet hold words and clues if the second is mostly the wordier."""
    rows = [fields_of(each.text[:GLANCE]) for each in phrases if "\t" in each.text]
    pairs = [(len(row[0].split()), len(row[1].split())) for row in rows if len(row) > 1]
    return 2 * sum(first < second for first, second in pairs) > max(len(pairs), 2)


def _whole(line: ListLine) -> str:
    """Both sides of a sign as one entry, for a name such as "Spider - Man"."""
    sides = (*line.entries, *line.after_sign)
    return f"{sides[0].text} - {sides[1].text}" if line.after_sign and len(sides) == 2 else ""


def _choose_sides(lines: Sequence[ListLine], found: Found) -> None:
    """The entries are on the side of the sign that the grid has, or else as in most lines."""
    leads = [_share(line.after_sign, found) - _share(line.entries, found) for line in lines]
    usual = Counter[str]()
    for line, lead in zip(lines, leads, strict=True):
        usual[line.sign] += round(lead)
    dashed = [line for line in lines if line.sign in "-–—"]
    chains = set(filter(_is_chain, dashed))
    if 2 * len(chains) <= len(dashed):  # among words with clues, it is a clue with a dash
        chains.clear()
    for line, lead in zip(lines, leads, strict=True):
        before, after = line.entries, line.after_sign
        is_clear = abs(lead) >= (1 if lead * usual[line.sign] < 0 else 0.5)
        is_short = all(len(each.text.split()) <= 2 for each in after)
        is_word = line.label.islower() and line.label.isalpha() and lead <= 0  # key: opens doors
        is_label = line.sign == ":" and (
            not after
            or (vocabulary.is_heading(line.label) and not is_word)
            or (is_short and len(after) > 1 and lead >= 0 and usual[":"] >= 0)
        )
        is_dashed_list = line in chains or lead < 0.5 < _share(_after_dashes(line), found)
        if _whole(line) in found:
            line.entries, line.clues, line.sign = [before[0].part(0, _whole(line))], [], ""
        elif line.sign in "-–—" and usual[line.sign] > -2 and is_dashed_list:
            line.entries += _after_dashes(line)
            line.clues, line.sign = [], ""
        elif is_label or (lead if is_clear else usual[line.sign] - 1) > 0:
            line.entries, line.clues = after, []


def _is_chain(line: ListLine) -> bool:
    """True for "cat - dog - owl", but not for "bat - a mammal - it flies"."""
    parts = [each.text for each in _after_dashes(line)]
    are_words = all(len(p.split()) <= 2 and not vocabulary.START_OF_A_CLUE.match(p) for p in parts)
    return are_words and len(parts) > len(line.after_sign)


def _after_dashes(line: ListLine) -> list[Text]:
    dashless = (each.part(0, _masked(_DASH, each.text)) for each in line.after_sign)
    return [part for each in dashless for part in _parts(each, _FIELD, _ENTRIES_TRIED)]


def _share(entries: Sequence[Text], found: Found) -> float:
    """The share of their letters that is in the grid, whole or word by word."""
    texts = [each.text for each in entries if not is_bulk(each)]
    words = [word for text in texts for word in ([text] if text in found else text.split())]
    in_grid = sum(len(word) for word in words if word in found and is_telling(word))
    return in_grid / max(sum(map(len, words)), 1)


def _part_at_spaces(
    lines: Sequence[ListLine], probe: Probe | None, found: Found, most: int
) -> None:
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
    parts = _parts(entry, pattern, most)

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
    parts = _parts(last.part(0, _masked(_CONJUNCTION, last.text)), _FIELD, 2)
    in_grid = sum(map(is_telling, probe.find(each.text for each in parts))) if probe else 0
    needed = len(parts) - (len(entries) > 1)
    return parts if in_grid >= needed else [last]
