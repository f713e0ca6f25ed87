"""What the generator is asked for, what it works from, and what it gives back.

The command line imports this module to build its flags, so it loads neither NumPy nor Numba.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Literal, get_args

from wordsearch.findings import Finding, Place
from wordsearch.limits import DEFAULT_MAX_AXIS, MAX_HIDDEN_MESSAGE_LETTERS

if TYPE_CHECKING:
    from wordsearch.core.answers import Answers
    from wordsearch.core.letters import Accents, Spelling
    from wordsearch.core.occurrences import Occurrences
    from wordsearch.core.puzzle import Puzzle

WordClass = Literal["easy", "medium", "hard"]
Difficulty = Literal["easy", "medium", "hard", "mixed"]
Overlap = Literal["allow", "prefer", "avoid"]
Filler = Literal["language", "uniform", "words"]
OnNoFit = Literal["error", "omit"]

# Both take a language, if there is one, and the letters of the words.
OffensiveWords = Callable[[str | None, Iterable[str]], tuple[str, ...]]
LetterWeights = Callable[[str | None, Iterable[str]], Mapping[str, float]]

WORD_CLASSES: tuple[WordClass, ...] = get_args(WordClass)
DEFAULT_DICTIONARY = "en"
DEFAULT_COUNT = 15
ALL_DIRECTIONS = ("E", "W", "S", "N", "SE", "NW", "NE", "SW")
MAX_MESSAGE_LENGTH = 8 * MAX_HIDDEN_MESSAGE_LETTERS  # a letter may take several code points


@dataclass(frozen=True, slots=True)
class Recipe:
    """A request for a puzzle, with its words as typed. docs/generating.md explains each field.

    Raises InvalidRequest for a value of the wrong type or out of bounds, with the field's place.
    """

    words: Sequence[str] | None = None
    dictionary: str = DEFAULT_DICTIONARY
    exclude: Sequence[str] = ()
    count: int | None = None
    difficulty: Difficulty = "mixed"
    width: int | None = None
    height: int | None = None
    shape: str | None = None
    mask: Sequence[str] | None = None
    directions: Sequence[str] = ALL_DIRECTIONS
    overlap: Overlap = "allow"
    filler: Filler = "language"
    hidden_message: str | None = None
    forbidden: Sequence[str] = ()
    on_no_fit: OnNoFit = "error"
    seed: int | None = None
    title: str | None = None
    language: str | None = None
    accents: Accents = "auto"
    digits: bool = False
    pointer: str = ""  # where the recipe is in a larger document, for findings

    def __post_init__(self) -> None:
        from wordsearch.generator.validation import checked_fields

        for name, value in checked_fields(self).items():
            object.__setattr__(self, name, value)

    def given(self) -> dict[str, object]:
        """The fields that are not left to their defaults."""
        values = ((each, getattr(self, each.name)) for each in fields(self))
        return {each.name: value for each, value in values if value is not each.default}

    @property
    def spelling(self) -> Spelling:
        from wordsearch.core.letters import Spelling

        return Spelling.for_language(self.language, self.accents, digits=self.digits)

    def place(self, *path: str | int) -> Place:
        """The place of a field, or of an item in one."""
        return Place(pointer="/".join((self.pointer, *map(str, path))))


@dataclass(frozen=True, slots=True)
class Sources:
    """Word lists and letter weights, passed in by the caller."""

    offensive_words: OffensiveWords
    letter_weights: LetterWeights
    dictionary: Answers | None = None  # in the recipe's spelling, for a recipe without words
    max_axis: int = DEFAULT_MAX_AXIS


@dataclass(frozen=True, slots=True)
class Generated:
    puzzle: Puzzle
    occurrences: Occurrences
    seed: int  # in a series, that of the whole series
    unplaced: tuple[str, ...]
    word_classes: Mapping[str, WordClass]
    warnings: tuple[Finding, ...]
