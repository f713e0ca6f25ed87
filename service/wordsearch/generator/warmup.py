"""Runs each of the generator's kernels once."""

from wordsearch.core.answers import Answers
from wordsearch.core.wordlist import WordList
from wordsearch.generator.recipe import Recipe, Sources
from wordsearch.generator.series import series


def warm_up() -> None:
    # Too many words for the grid, so that they are swapped and packed, and a message that spells
    # a forbidden word, so that words are moved for it.
    words = ("ABC", "DEF", "GHI", "JKL", "MNO", "PQR", "STU", "BDG", "CEH")
    sources = Sources(lambda *_: ("ZZ",), lambda *_: {"V": 1}, Answers(WordList.of(words), {}))
    recipe = Recipe(
        count=4, width=5, height=3, hidden_message="XY", forbidden=("XY",), on_no_fit="omit", seed=1
    )
    next(series(recipe, sources))
