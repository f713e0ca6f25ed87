"""How much each finding matters to whoever will print the puzzle."""

from collections.abc import Collection
from functools import cache, lru_cache, partial

import numpy as np

from wordsearch.core.coverage import inside_longer
from wordsearch.core.entries import spelled_each
from wordsearch.core.letters import Spelling
from wordsearch.core.occurrences import Occurrences
from wordsearch.core.proofreading import proofread
from wordsearch.core.puzzle import Puzzle
from wordsearch.findings import SEVERITIES, Finding, Severity
from wordsearch.toolkit import Toolkit
from wordsearch.words.offensive import graded_words

_ERRORS = {"word_missing", "key_mismatch", "message_mismatch"}
_NOTES = {"word_inside_word", "accents_folded", "empty_word", "not_checked"}
_ALLOWABLE = ("word_repeated", "word_inside_word")  # a missing word is never allowed
_SHORT = 3  # letters; nearly every random grid has a rude word as short as this
_LAST_LEFT_TO_RIGHT = "\u058f"  # Latin, Greek, Cyrillic and Armenian come before it


def severity_of(warning: Finding, file_format: str | None = None) -> Severity:
    """That of a finding which did not stop the reading. Every unused typed line is reported."""
    if warning.code == "ignored_line" and file_format in ("plain", "text") and not warning.word:
        return "note"
    return "error" if warning.code in _ERRORS else "note" if warning.code in _NOTES else "warning"


def graded_proofreading(
    toolkit: Toolkit, puzzle: Puzzle, found: Occurrences, allow: Collection[str]
) -> list[Finding]:
    """The findings of proofreading, each with its severity, but none about an allowed word."""
    spelling = puzzle.spelling
    allowed, grades = _spelled(tuple(allow), spelling), _grades(puzzle.language, spelling)
    own_places = cache(partial(_own_places, found))

    def worst_first(accidents: Occurrences) -> Occurrences:
        """So that a hundred harmless words can't push an obscenity off the list."""
        if not (allowed or len(accidents) > 1):
            return accidents
        present = accidents.without_absent_words()
        words, of_each = list(present.words), present.word_indices
        ranks = np.array([SEVERITIES.index(grades.get(word, "warning")) for word in words], int)
        is_kept = np.array([word not in allowed for word in words], bool)[of_each]
        order = np.argsort(ranks[of_each], kind="stable")
        return accidents.select(order[is_kept[order]])

    def severity(finding: Finding) -> Severity:
        if finding.code == "offensive_word":
            return _as_noticed(grades.get(finding.word or "", "warning"), finding)
        if finding.code == "word_repeated" and own_places().get(finding.word, 0) < 2:
            return "note"  # SUN is in SUNFLOWER, and once by itself
        return severity_of(finding)

    findings = proofread(puzzle, found, toolkit.dictionaries.offensive(puzzle), worst_first)
    kept = (each for each in findings if each.code not in _ALLOWABLE or each.word not in allowed)
    return [each.graded(severity(each)) for each in kept]


def _as_noticed(grade: Severity, accident: Finding) -> Severity:
    """One step milder for a short word that reads neither across nor down."""
    if not 1 < len(accident.cells) <= _SHORT or (accident.word or "") > _LAST_LEFT_TO_RIGHT:
        return grade
    (row, col), second = accident.cells[:2]
    is_plain_to_see = second in ((row, col + 1), (row + 1, col))
    return grade if is_plain_to_see else "warning" if grade == "error" else "note"


def _own_places(found: Occurrences) -> dict[str | None, int]:
    """How often each word occurs other than inside a longer one."""
    own = found.select(~inside_longer(found)).without_absent_words()
    return dict(zip(own.words, own.counts().tolist(), strict=True))


@lru_cache(maxsize=16)
def _spelled(typed: tuple[str, ...], spelling: Spelling) -> frozenset[str]:
    return frozenset(spelled_each(typed, spelling) if typed else ())


@lru_cache(maxsize=16)
def _grades(language: str | None, spelling: Spelling) -> dict[str, Severity]:
    graded = graded_words(language)
    return dict(zip(spelled_each(graded, spelling), graded.values(), strict=True))
