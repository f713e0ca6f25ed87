"""Puzzles from readable literals."""

from wordsearch.core.draft import Draft, build_puzzle
from wordsearch.core.entries import TypedWords
from wordsearch.core.graphemes import graphemes
from wordsearch.findings import Report


def puzzle_of(rows, words=(), report=None, **fields):
    """A normalised puzzle from typed rows (strings or lists of cells) and typed words."""
    cells = [graphemes(row) if isinstance(row, str) else row for row in rows]
    draft = Draft(len(cells[0]), cells, TypedWords.of(list(words)), **fields)
    return build_puzzle(draft, report or Report())


def triples(occurrences):
    """Occurrences in the form that the oracle gives them."""
    return [(each.word, each.start, each.direction) for each in occurrences]


def codes(findings):
    return [finding.code for finding in findings]
