"""What each level, 1 to 5, chooses for a recipe that leaves the choice open."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from wordsearch.core.alphabet import Mask
from wordsearch.core.letters import primary_language
from wordsearch.core.wordlist import WordList
from wordsearch.generator.ingredients import Ingredients
from wordsearch.generator.recipe import ALL_DIRECTIONS, Recipe
from wordsearch.words.dictionaries import familiar_english

_MIRRORED = str.maketrans("EW", "WE")


class Level(NamedTuple):
    side: int
    word_count: int
    directions: Sequence[str]  # for a script that runs from left to right
    lengths: tuple[int, int]  # of the words picked from a dictionary, both ends included
    familiar_words: bool = False
    crossing: bool = False  # whether most words cross another
    decoys: bool = False


LEVELS: Mapping[int | None, Level] = {
    1: Level(10, 8, ("E", "S"), (2, 6), familiar_words=True),
    2: Level(12, 12, ("E", "S", "SE"), (2, 8), familiar_words=True),
    3: Level(14, 16, ("E", "S", "SE", "NE"), (2, 10), crossing=True),
    4: Level(16, 20, ALL_DIRECTIONS, (4, 12), crossing=True),
    5: Level(18, 24, ALL_DIRECTIONS, (4, 14), crossing=True, decoys=True),
}


def directions_for(recipe: Recipe, *, right_to_left: bool) -> Sequence[str]:
    """The recipe's directions, or its level's if it allows all eight, which is the default."""
    level = LEVELS.get(recipe.level)
    if level is None or set(recipe.directions) != set(ALL_DIRECTIONS):
        return recipe.directions
    return [each.translate(_MIRRORED) if right_to_left else each for each in level.directions]


def vocabulary_for(recipe: Recipe, ingredients: Ingredients, count: int) -> Mask:
    """Which words of the stock may be picked, `count` at a time.

    A level narrows a dictionary, unless a difficulty is given or too little choice would be left.
    """
    level, words, vocabulary = LEVELS.get(recipe.level), ingredients.stock.words, ingredients.wanted
    if level is None or recipe.word_source != "dictionary" or recipe.difficulty != "mixed":
        return vocabulary
    shortest, longest = level.lengths
    filters = [(words.lengths >= shortest) & (words.lengths <= longest)]
    if level.familiar_words and primary_language(recipe.language) == "en":
        filters.append(words.among(_familiar_words()))
    for passing in filters:
        passing[ingredients.key_words] = True
        if (vocabulary & passing).sum() >= 2 * count:
            vocabulary = vocabulary & passing
    return vocabulary


@cache
def _familiar_words() -> WordList:
    return WordList.of(word.upper() for word in familiar_english())
