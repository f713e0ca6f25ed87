"""Compiles the proofreading kernels before the first request needs them."""

from wordsearch.core.grid import Grid
from wordsearch.core.proofreading import proofread
from wordsearch.core.puzzle import Puzzle
from wordsearch.core.scan import solve
from wordsearch.core.trie import Index
from wordsearch.core.wordlist import WordList


def warm_up() -> None:
    puzzle = Puzzle(Grid.of(["CATS"]), WordList.of(["CAT", "CATS", "CUTS"]))
    proofread(puzzle, solve(puzzle), Index.of(puzzle.words))
