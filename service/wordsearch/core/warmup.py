"""Runs each of the core's kernels once."""

from wordsearch.core.coverage import answer_key
from wordsearch.core.draft import Draft, build_puzzle
from wordsearch.core.entries import TypedWords
from wordsearch.core.scan import solve
from wordsearch.findings import Report


def warm_up() -> None:
    puzzle = build_puzzle(Draft(3, ["CAT", "DOG"], TypedWords.of(["CAT", "DOG"])), Report())
    answer_key(solve(puzzle)).spelled()
