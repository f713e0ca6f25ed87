"""Runs each of the core's kernels once."""

from wordsearch.core.draft import Draft, build_puzzle
from wordsearch.core.entries import TypedWords
from wordsearch.core.proofreading import proofread
from wordsearch.core.scan import solve
from wordsearch.findings import Report


def warm_up() -> None:
    # ASCII alone would pass a kernel by. The words are nested, whole, and one letter off.
    puzzle = build_puzzle(Draft(4, ["CAFÉ"], TypedWords.of(["CAF", "CAFÉ", "CAPÉ"])), Report())
    proofread(puzzle, solve(puzzle), offensive=None)
