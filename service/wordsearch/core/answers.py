"""From a typed word list to a puzzle's answers, their labels, and findings about the rest."""

import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wordsearch.core.alphabet import Indices, Mask
from wordsearch.core.entries import (
    CLUSTER,
    EMPTY,
    FOLDED,
    INVALID,
    RESPELLED,
    SPACE,
    TOO_LONG,
    Entries,
    TypedWords,
    cut_into_entries,
)
from wordsearch.core.graphemes import overlong_run
from wordsearch.core.letters import CLOSING_SIGNS, Spelling
from wordsearch.core.wordlist import WordList
from wordsearch.findings import Finding, Findings, Report, excerpt, quoted
from wordsearch.limits import DEFAULT_MAX_AXIS, MAX_MARK_RUN, MAX_STRICT_WORDS, MAX_TEXT_LENGTH

OVERLONG_RUN = f"More than {MAX_MARK_RUN} combining marks or flags in a row; expected letters."


class Labels(Mapping[str, str]):
    """The typed spelling of each word. The strings are built on first use, which solving skips."""

    def __init__(self, words: WordList, typed: str, spans: Indices) -> None:
        self._words, self._typed, self._spans = words, typed, spans

    @cached_property
    def _by_word(self) -> dict[str, str]:
        spellings = (self._typed[begin:end] for begin, end in self._spans.tolist())
        labels = (unicodedata.normalize("NFC", " ".join(each.split())) for each in spellings)
        return dict(zip(self._words, labels, strict=True))

    def __getitem__(self, word: str) -> str:
        return self._by_word[word]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_word)

    def __len__(self) -> int:
        return len(self._words)


@dataclass(frozen=True, slots=True)
class Answers:
    words: WordList
    labels: Mapping[str, str]  # where more than case differs


def spell_answers(
    typed: TypedWords,
    spelling: Spelling,
    report: Report | None = None,
    max_length: int = DEFAULT_MAX_AXIS,
) -> Answers:
    """The distinct, valid words of a typed list. `report` learns what was left out or changed."""
    entries = cut_into_entries(typed, spelling, max_length)
    repeated = entries.words.repeats()
    if not (spelling.strict or np.count_nonzero(entries.traits) or np.count_nonzero(repeated)):
        return Answers(entries.words, {})
    invalid = entries.having(INVALID | SPACE if spelling.strict else INVALID)
    too_long, empty = entries.having(TOO_LONG), entries.having(EMPTY)
    usable = ~(invalid | too_long | empty)
    if not usable.all():
        repeated[:] = False
        repeated[usable] = entries.words.take(usable.nonzero()[0]).repeats()
    kept = usable & ~repeated

    if report:
        describe = _EntryFindings(typed, spelling, entries, max_length)
        on_empty = report.errors if spelling.strict else report.warnings
        _add_each(report.errors, invalid, describe.invalid)
        _add_each(report.errors, too_long, describe.too_long)
        _add_each(on_empty, empty, describe.empty)
        _add_each(report.warnings, repeated, describe.repeated)
        _add_each(report.warnings, kept & entries.having(FOLDED), describe.folded)
        if spelling.strict and len(entries.words) > MAX_STRICT_WORDS:
            report.errors.extend([describe.one_too_many(MAX_STRICT_WORDS)], total=1)

    words = entries.words if kept.all() else entries.words.take(kept.nonzero()[0])
    labelled = (kept & entries.having(RESPELLED | SPACE)).nonzero()[0]
    if not len(labelled):
        return Answers(words, {})
    return Answers(words, Labels(entries.words.take(labelled), typed.text, entries.spans[labelled]))


def _add_each(findings: Findings, which: Mask, describe: Callable[[int], Finding]) -> None:
    indices = which.nonzero()[0]
    findings.extend((describe(int(entry)) for entry in indices), total=len(indices))


@dataclass(frozen=True, slots=True)
class _EntryFindings:
    """Builds the finding for an entry, given its index."""

    typed: TypedWords
    spelling: Spelling
    entries: Entries
    max_length: int

    def invalid(self, entry: int) -> Finding:
        text = self._text(entry)
        if (run := overlong_run(text)) is not None:
            return self._finding("invalid_letter", OVERLONG_RUN, entry, run)
        for cluster in CLUSTER.finditer(text):
            if not (self.spelling.letter(cluster[0]) or self.spelling.drops(cluster[0])):
                message = f"In the answer {quoted(text)}, {self.spelling.why_invalid(cluster[0])}"
                return self._finding("invalid_letter", message, entry, cluster.start())
        for at, sign in enumerate(text):
            if sign in CLOSING_SIGNS:
                message = (
                    f"In the answer {quoted(text)}, {quoted(sign)} ends no word; expected a letter."
                )
                return self._finding("invalid_letter", message, entry, at)
        return self._finding("invalid_letter", f"{quoted(text)} is not a word.", entry)

    def too_long(self, entry: int) -> Finding:
        message = (
            f"The answer {quoted(self._text(entry))} is too long; expected at most "
            f"{self.max_length} letters, typed in at most {MAX_TEXT_LENGTH:,} characters."
        )
        return self._finding("word_too_long", message, entry)

    def empty(self, entry: int) -> Finding:
        return self._finding("empty_word", "An answer has no letters; expected a word.", entry)

    def repeated(self, entry: int) -> Finding:
        message = f"{quoted(self._text(entry))} is in the list already; it counts once."
        return self._finding("duplicate_word", message, entry, word=self.entries.words[entry])

    def folded(self, entry: int) -> Finding:
        word = self.entries.words[entry]
        message = f"{quoted(self._text(entry))} is read as {excerpt(word)}, without its accents."
        return self._finding("accents_folded", message, entry, word=word)

    def one_too_many(self, entry: int) -> Finding:
        message = f"Too many answers; strict mode expects at most {MAX_STRICT_WORDS:,}."
        return self._finding("too_many_words", message, entry)

    def _text(self, entry: int) -> str:
        begin, end = self.entries.spans[entry].tolist()
        return self.typed.text[begin : min(end, begin + MAX_TEXT_LENGTH)]

    def _finding(
        self, code: str, message: str, entry: int, offset: int = 0, word: str | None = None
    ) -> Finding:
        place = self.typed.locate(int(self.entries.spans[entry, 0]) + offset)
        return Finding(code, message, place, word or excerpt(self._text(entry)) or None)
