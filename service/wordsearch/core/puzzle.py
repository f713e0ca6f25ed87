"""The puzzle: a grid and its answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from wordsearch.core.grid import Grid
from wordsearch.core.letters import Accents, Spelling
from wordsearch.core.wordlist import WordList


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A normalised puzzle: letters in upper case, and no answer twice."""

    grid: Grid
    words: WordList
    labels: Mapping[str, str] = field(default_factory=dict)  # where more than case differs
    title: str | None = None
    language: str | None = None
    hidden_message: str | None = None
    digits: bool = False
    accents: Accents = "auto"

    @property
    def spelling(self) -> Spelling:
        """The rules that turn a typed word into an answer for this grid."""
        return Spelling.for_grid(
            self.grid.alphabet, self.language, self.accents, digits=self.digits
        )

    def label(self, word: str) -> str:
        """How to show an answer to a person."""
        return self.labels.get(word, word)
