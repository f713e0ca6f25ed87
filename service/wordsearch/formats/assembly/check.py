"""A puzzle checks its own reading: its words are in its grid, and long ones not by chance.

The check only warns. An entry that stands in the list stays in it, even if the grid lacks it.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby, pairwise

from wordsearch.core.draft import Draft
from wordsearch.findings import Finding, Report, excerpt, quoted
from wordsearch.formats.assembly.section import Section
from wordsearch.formats.block import Medium, is_alphabet, loose_edge
from wordsearch.formats.geometry import Text
from wordsearch.formats.lists.answers import report_left_out
from wordsearch.formats.lists.entries import ListLine, fields_of
from wordsearch.formats.lists.probe import UNLIKELY, Probe, is_telling
from wordsearch.formats.lists.vocabulary import NAME_LINE
from wordsearch.formats.source import ignored

_UNLIKELY_IN_PROSE = 3.3  # a page of instructions gives chance many tries
_MOST_SEARCHED = 2000  # characters of a line
_LONG = 8  # letters; a word is seldom as long as such a row by chance
_ROWS_AWAY = 1.7  # one blank line may stand between
_LONGEST_LIST = 50_000  # characters; a longer one is a dictionary, and proves nothing
_ENTRY = re.compile(r"[^\n\0]*[^\s\0]")
_WORD = re.compile(r"[^\W\d_]{3,}")


def check(section: Section, draft: Draft, report: Report) -> tuple[int, bool]:
    """How many of the words are in the grid, and whether the reading passes. Warns if not."""
    grid, listing = section.grid, section.listing
    probe = grid.probe if draft.rows is grid.rows else Probe(draft.rows, draft.width)
    text = draft.answers.text
    words = _ENTRY.findall(text) if len(text) <= _LONGEST_LIST else []
    found = probe.find(words)
    lost = dict(_lost_words(section, words, probe)) if len(text) <= _LONGEST_LIST else {}
    why = "is not read as part of the word list, though the grid has "
    report.warnings.add_all(
        replace(ignored(each.text, each.place(), why + excerpt(word)), word=word)
        for each, word in lost.items()
    )
    report_left_out(listing, report, known={*lost, *section.title.phrases})

    missing = sum(word not in found for word in words)
    is_dictionary = section.file.lists and len(text) > 2 * grid.letter_count
    lacks_many = 3 * missing > len(words) and not is_dictionary
    has_list = bool(text.strip("\0 \n"))
    if not has_list:
        message = "No word list was found. If the puzzle has one, send it as `words`."
        report.warnings.add("no_word_list", message, draft.place)
    elif lacks_many:
        message = (
            f"The grid lacks {missing:,} of the {len(words):,} words, so the grid or the list "
            "may have been misread; check both."
        )
        report.warnings.add("doubtful_reading", message, draft.place)
    else:
        report.warnings.add_all(_close_calls(section, words))
        report.warnings.add_all(_wrapped_phrases(section, probe))
    report.warnings.add_all(chain(_lost_rows(section, probe), _lost_grid(section, probe)))
    lone = [each for each in listing.entries if each.is_single and not is_telling(each.text)]
    if len(lone) > 1:
        report.warnings.add_all([loose_edge("The list has lone letters", lone[0].place())])
    has_loose_edge = report.warnings.has("uncertain_edge")
    if report.errors or not is_cut_into_cells(draft):
        return 0, False
    passes = has_list and not (lost or lacks_many or has_loose_edge)
    return sum(is_telling(_letters(word)) for word in found), passes


def is_cut_into_cells(draft: Draft) -> bool:
    return all(len(row) == draft.width and "," not in "".join(row) for row in draft.rows)


def _lost_words(section: Section, words: Sequence[str], probe: Probe) -> Iterator[tuple[Text, str]]:
    """The phrases outside the list, each with a word that is hardly in the grid by chance."""
    listing, title = section.listing, section.title
    pages = {listing.passage.page, *(line.phrase.page for line in listing.lines)}
    above = filter(listing.passage.is_above_grid, listing.passage.phrases)
    known = {*listing.key, *title.phrases, *(e for e in above if NAME_LINE.fullmatch(e.text))}
    texts = {
        line.phrase: [entry.text for entry in (*line.entries, *line.after_sign)]
        for line in listing.left_out
        if line.phrase.page in pages and line.phrase not in known
    }
    texts |= {clue: [clue.text] for line in listing.lines for clue in line.clues}
    tried = {
        phrase: dict.fromkeys(_WORD.findall(phrase.text[:_MOST_SEARCHED]), _UNLIKELY_IN_PROSE)
        | dict.fromkeys((text for text in entries[:100] if "\n" not in text), UNLIKELY)
        for phrase, entries in texts.items()
    }
    found = probe.find(word for each in tried.values() for word in each)
    listed = " ".join(map(_letters, (*words, title.text or ""))) if found else ""
    for phrase, each in tried.items():
        unlikely = (_letters(w) for w, least in each.items() if found.get(w, 0) >= least)
        if word := next((w for w in unlikely if w not in listed), None):
            yield phrase, word


def _lost_rows(section: Section, probe: Probe) -> Iterator[Finding]:
    """The lines next to the grid that are as long as a row, and no words of it."""
    is_upper, width = "".join(section.grid.rows[0]).isupper(), section.grid.width
    if width <= 3:
        return
    pattern = re.compile(rf"(?<!\w)(?:(?:[^\W\d_][ ,;|\t]+){{{width - 1}}}\w|\w{{{width}}})(?!\w)")
    for each in _next_to_grid(section):
        text = each.text[:_MOST_SEARCHED]
        fields = fields_of(text.replace("  ", ","))
        for match in pattern.finditer(text):
            row = "".join(filter(str.isalpha, match[0]))
            is_alike = len(row) == width and row == (row.upper() if is_upper else row.lower())
            is_apart = row != match[0] or (row in fields and (len(fields) <= 3 or width >= _LONG))
            if is_alike and is_apart and not (is_alphabet(row) or probe.find([row])):
                yield loose_edge(f"{quoted(match[0])} looks like a row", each.place(match.start()))


def _next_to_grid(section: Section) -> Iterator[Text]:
    """The phrases right above and below the grid, also past a page break."""
    grid, box, phrases = section.grid, section.grid.box, section.own_listing.passage.phrases
    reach = _ROWS_AWAY * (box.bottom - box.top) / grid.height
    before, after = ([e for e in phrases if e.page == grid.page + step] for step in (-1, 1))
    past_a_break = {*before[-2:], *after[:2]}
    for each in phrases:
        is_near = 0 < max(box.top - each.y, each.y - box.bottom) < reach and each.page == grid.page
        if (is_near or each in past_a_break) and box.is_in_line_with(each):
            yield each


def _lost_grid(section: Section, probe: Probe) -> Iterator[Finding]:
    """Long words of one length, line after line: unlisted and not in the grid, or its own rows."""
    listing, rows = section.own_listing, set(map("".join, section.grid.rows))
    key = set(listing.key)
    listed = [word for word in map(_longest_word, listing.lines) if word.text in rows]
    unlisted = [_longest_word(line) for line in listing.left_out if line.phrase not in key]
    for longest in (listed, unlisted):
        for width, (first, *rest) in groupby(longest, lambda word: len(word.text)):
            words = {word.text for word in rest}
            if width >= _LONG and len(words) > 4 and (longest is listed or not probe.find(words)):
                message = "The lines from here on look like a grid, but are not read as one."
                yield Finding("doubtful_reading", message, first.place())


def _longest_word(line: ListLine) -> Text:
    """The line's longest word, with the place where the line begins."""
    words = _WORD.findall(line.phrase.text[:_MOST_SEARCHED])
    return line.phrase.part(0, max(words, key=len, default=""))


def _close_calls(section: Section, words: Sequence[str]) -> Iterator[Finding]:
    listing = section.listing
    unsure = listing.narrowly_in
    if len(words) == 1 and not (listing.passage.medium.is_typed or section.file.lists):
        unsure = [line.phrase for line in listing.lines]
    for each in unsure:
        message = f"{quoted(each.text.strip())} is read as a word, but may be a heading or a note."
        yield Finding("doubtful_reading", message, each.place())
    # In a document their `ignored_line` says so. A typed file has one for every unused line.
    for each in listing.narrowly_out if listing.passage.medium is Medium.TYPED else ():
        if (text := each.text.strip())[-1].isalnum():  # else it is drawn as a heading
            message = f"{quoted(text)} is left out, but may belong to the word list."
            yield Finding("doubtful_reading", message, each.place())


def _wrapped_phrases(section: Section, probe: Probe) -> Iterator[Finding]:
    """The last entry of a row and the first of the next, if the grid has them as one."""
    listing = section.listing
    is_printed = listing.passage.medium is Medium.PRINTED
    seams = {
        f"{upper.entries[-1].text} {lower.entries[0].text}": upper.entries[-1]
        for upper, lower in pairwise(line for line in listing.lines if line.entries)
        if len(upper.entries) > 1 or (is_printed and lower.phrase.right < upper.phrase.left)
    }
    for text in probe.find(seams):
        message = f"{quoted(text)} is read as two words, but may be one."
        yield Finding("doubtful_reading", message, seams[text].place())


def _letters(word: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", word.upper())))
