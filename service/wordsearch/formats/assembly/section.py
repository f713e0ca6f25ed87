"""A grid with the text that goes with it, and the list and the title in that text."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from wordsearch.formats.assembly.title import Title, find_title
from wordsearch.formats.block import Block, Medium
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.geometry import Text
from wordsearch.formats.lists.chooser import choose_list
from wordsearch.formats.lists.passage import Listing, Passage


@dataclass(eq=False)
class Section:
    """A puzzle or an answer key. Its text is read only when it is asked for."""

    grid: Block
    file: PuzzleFile
    passage: Callable[[], Passage]
    elsewhere: Callable[[], Iterable[Passage]] = tuple  # where to look if that has no list
    above: Iterable[Text] = ()  # may be more than its own text
    key: "Section | None" = None

    @cached_property
    def own_listing(self) -> Listing:
        return self._listing_in(self.passage())

    @cached_property
    def listing(self) -> Listing:
        """The list in its own text. If the grid does not bear that out, a second reading."""
        own = self.own_listing
        if own.found > 1 or self.file.lists:
            return own
        for other in map(self._listing_in, self.elsewhere()):
            is_borne_out = other.found > 1 and 2 * other.found > len(other.entries)
            is_seen = other.passage.medium is Medium.SEEN  # such text is its own, however blurred
            if is_borne_out or (is_seen and (other.found > 1 or not own.lines)):
                return other
        return own

    @property
    def title(self) -> Title:
        is_seen = self.listing.passage.medium is Medium.SEEN
        return find_title(self.listing) if is_seen else self.own_title

    @cached_property
    def own_title(self) -> Title:
        return find_title(self.own_listing)

    def _listing_in(self, passage: Passage) -> Listing:
        passage = replace(passage, has_other_list=bool(self.file.lists))
        return choose_list(passage, self.grid.probe, digits=bool(self.file.options.digits))
