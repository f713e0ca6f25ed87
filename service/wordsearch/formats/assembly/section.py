"""A grid with the text that goes with it, and the list and the title in that text."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, takewhile
from typing import TYPE_CHECKING

from wordsearch.formats.assembly.clues import ClueKeys
from wordsearch.formats.assembly.title import Title, find_title
from wordsearch.formats.block import Block, Medium
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.geometry import Text, following
from wordsearch.formats.lists.chooser import choose_list
from wordsearch.formats.lists.passage import Listing, Passage
from wordsearch.formats.lists.vocabulary import bare_title

if TYPE_CHECKING:
    from wordsearch.formats.assembly.pairing import Pairing


@dataclass(eq=False)
class Section:
    """A puzzle or an answer key. Its text is read only when it is asked for."""

    grid: Block
    file: PuzzleFile
    passage: Callable[[], Passage]
    elsewhere: Callable[[], Iterable[Passage]] = tuple  # where to look if that has no list
    above: Iterable[Text] = ()  # may be more than its own text
    below: Iterable[Text] = ()  # the same
    turned: Sequence[Text] = ()  # what its page has upside down
    clue_keys: ClueKeys | None = None
    pairing: "Pairing | None" = None

    @property
    def key(self) -> "Section | None":
        return self.pairing.key_of.get(self) if self.pairing else None

    @cached_property
    def over(self) -> list[Text]:
        """The lines straight above the grid, the nearest last."""
        return [each for each in self.above if self._is_in_line(each)]

    @cached_property
    def notes(self) -> list[Text]:
        """The lines straight under the grid, up to a gap or to another grid's caption."""
        notes = following(
            filter(self._is_in_line, self.below), self.grid.page, self.grid.box.bottom
        )
        return list(takewhile(lambda each: not self.named_by(each), notes))

    def named_by(self, phrase: Text) -> "Section | None":
        """The file's one puzzle that has this title, give or take words such as "solution"."""
        return self.pairing.by_title.get(bare_title(phrase.text)) if self.pairing else None

    @cached_property
    def own_listing(self) -> Listing:
        if self.clue_keys:
            return self.clue_keys.listing(self.passage(), self.grid.probe, self.listing_in)
        return self.listing_in(self.passage())

    @cached_property
    def listing(self) -> Listing:
        """The list in its own text. If the grid does not bear that out, a second reading."""
        own = self.own_listing
        if own.is_borne_out or (own.found > 1 and not own.is_on_earlier_page) or self.file.lists:
            return own
        for other in chain(self._listings_with_key(), map(self.listing_in, self.elsewhere())):
            is_seen = other.passage.medium is Medium.SEEN  # such text is its own, however blurred
            if other.is_borne_out or (is_seen and (other.found > 1 or not own.lines)):
                return other
        return own

    @property
    def title(self) -> Title:
        is_seen = self.listing.passage.medium is Medium.SEEN
        return find_title(self.listing) if is_seen else self.own_title

    @cached_property
    def own_title(self) -> Title:
        return find_title(self.own_listing)

    def _listings_with_key(self) -> list[Listing]:
        """The fullest first. A key may name the word for each clue."""
        if not (key := self.key):
            return []
        whole = key.passage()
        passages = whole, replace(whole, phrases=key.notes)
        return sorted(map(self.listing_in, passages), key=lambda each: -each.found)

    def listing_in(self, passage: Passage) -> Listing:
        passage = replace(passage, has_other_list=bool(self.file.lists))
        return choose_list(passage, self.grid.probe, digits=bool(self.file.options.digits))

    def _is_in_line(self, phrase: Text) -> bool:
        return phrase.page == self.grid.page and self.grid.box.is_in_line_with(phrase)
