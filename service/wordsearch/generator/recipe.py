"""What the generator is asked for, what it works from, and what it gives back.

The command line imports this module to build its flags, so it loads neither NumPy nor Numba.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, get_args

from wordsearch.findings import Finding, Place, excerpt
from wordsearch.limits import DEFAULT_MAX_AXIS

if TYPE_CHECKING:
    from wordsearch.core.answers import Answers
    from wordsearch.core.letters import Spelling
    from wordsearch.core.occurrences import Occurrences
    from wordsearch.core.puzzle import Puzzle
    from wordsearch.words.dictionaries import Dictionary

WordClass = Literal["easy", "medium", "hard"]
Difficulty = Literal["easy", "medium", "hard", "mixed"]
Overlap = Literal["allow", "prefer", "avoid"]
Filler = Literal["language", "uniform", "words"]
OnNoFit = Literal["error", "omit"]
Accents = Literal["auto", "keep", "strip"]  # as in `core.letters`, which loads Numba
MessageDirectionChoice = Literal["ltr", "rtl", "auto"]

WORD_CLASSES: tuple[WordClass, ...] = get_args(WordClass)
DEFAULT_DICTIONARY = "en"
DEFAULT_COUNT = 15
HIGHEST_LEVEL = 5
ALL_DIRECTIONS = ("E", "W", "S", "N", "SE", "NW", "NE", "SW")


@dataclass(frozen=True, slots=True)
class Recipe:
    """A request for a puzzle, with its words as typed. `GenerateRequest` checks each field."""

    words: Sequence[str] | None = None
    word_list: str | None = None
    clues: Mapping[str, str] = field(default_factory=dict, hash=False)
    secret_words: Sequence[str] = ()
    dictionary: str = DEFAULT_DICTIONARY
    exclude: Sequence[str] = ()
    level: int | None = None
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
    message_direction: MessageDirectionChoice = "ltr"
    exact_message: bool = False
    forbidden: Sequence[str] = ()
    on_no_fit: OnNoFit = "error"
    seed: int | None = None
    title: str | None = None
    language: str | None = None
    accents: Accents = "auto"
    digits: bool = False
    pointer: str = ""  # where the recipe is in a larger document, for findings
    places: Mapping[str, Place] = field(default_factory=dict, hash=False)  # of a list's settings

    @property
    def word_source(self) -> str:
        """The field that the words come from. Clues that come alone are for their own words."""
        if self.words is not None:
            return "words"
        if self.word_list is not None:
            return "word_list"
        return "clues" if self.clues and self.dictionary == DEFAULT_DICTIONARY else "dictionary"

    @property
    def least_word_count(self) -> int:
        """About how many words each puzzle has at least, known before any work is done."""
        if self.count or self.words:
            return self.count or len(set(self.words or ()))
        is_classic = self.word_source == "dictionary" and not (self.level or self.exact_message)
        return DEFAULT_COUNT if is_classic else 1

    def using(self, dictionary: Dictionary) -> Recipe:
        """The recipe with the dictionary's language and a theme's title, unless it has its own."""
        title = dictionary.theme_title if self.title is None else self.title
        language = self.language or dictionary.language
        if (language, title) == (self.language, self.title):
            return self
        return replace(self, language=language, title=title)

    @property
    def spelling(self) -> Spelling:
        return _spelling(self.language, self.accents, self.digits)

    def place(self, *path: str | int) -> Place:
        """The place of a field, or of an item in one."""
        if path and path[0] in self.places:
            return self.places[str(path[0])]
        steps = (excerpt(str(step)).replace("~", "~0").replace("/", "~1") for step in path)
        return Place(pointer="/".join((self.pointer, *steps)))


@lru_cache(maxsize=64)
def _spelling(language: str | None, accents: Accents, digits: bool) -> Spelling:
    from wordsearch.core.letters import Spelling

    return Spelling.for_language(language, accents, digits=digits)


@dataclass(frozen=True, slots=True)
class Sources:
    """What the caller looks up for a recipe: its dictionary, and the largest size allowed."""

    dictionary: Dictionary | None = None
    dictionary_words: Answers | None = None  # in the recipe's spelling
    max_axis: int = DEFAULT_MAX_AXIS


@dataclass(frozen=True, slots=True)
class Generated:
    puzzle: Puzzle
    occurrences: Occurrences
    seed: int  # in a series, that of the whole series
    unplaced: tuple[str, ...]
    word_classes: Mapping[str, WordClass]
    warnings: tuple[Finding, ...]

    def __str__(self) -> str:
        return str(self.puzzle)

    def _repr_html_(self) -> str:
        return self.puzzle._repr_html_()
