"""What the chooser is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from wordsearch.formats.block import Medium
from wordsearch.formats.geometry import Box, Text
from wordsearch.formats.lists.entries import ListLine


@dataclass(frozen=True, slots=True)
class Passage:
    """Phrases in reading order that may hold a list. With no grid, they are a list's own file."""

    phrases: Sequence[Text]
    medium: Medium
    grid: Box | None = None
    page: int = 0  # the grid's
    has_other_list: bool = False  # one was sent as well, so there is less need to guess

    def is_above_grid(self, phrase: Text) -> bool:
        return self.grid is not None and (phrase.page, phrase.y) < (self.page, self.grid.top)


@dataclass(frozen=True, slots=True)
class Listing:
    """The verdict on every phrase of a passage."""

    passage: Passage
    lines: list[ListLine] = field(default_factory=list)  # the list, in its order
    found: int = 0  # how many of its entries the grid has
    left_out: list[ListLine] = field(default_factory=list)
    key: list[Text] = field(default_factory=list)  # lines that say where the words are
    narrowly_in: list[Text] = field(default_factory=list)
    narrowly_out: list[Text] = field(default_factory=list)

    @property
    def entries(self) -> list[Text]:
        return [entry for line in self.lines for entry in line.entries]

    @property
    def is_on_earlier_page(self) -> bool:
        """True if it all comes before the grid's page, as a book's instructions do."""
        return all(line.phrase.page < self.passage.page for line in self.lines)

    @property
    def is_borne_out(self) -> bool:
        """True if the grid has several of the entries, and most of them."""
        return self.found > 1 and 2 * self.found > len(self.entries)
