"""Runs each of the core's kernels once."""

from wordsearch.core.draft import Draft, build_puzzle
from wordsearch.core.entries import TypedWords
from wordsearch.core.proofreading import proofread
from wordsearch.core.scan import solve
from wordsearch.findings import Report


def warm_up() -> None:
    puzzle = build_puzzle(Draft(4, ["CATS"], TypedWords.of(["CAT", "CATS", "CUTS"])), Report())
    proofread(puzzle, solve(puzzle), offensive=None)
