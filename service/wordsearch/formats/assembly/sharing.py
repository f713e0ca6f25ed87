"""Which of a file's phrases go with which of its grids."""

import math
from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import accumulate, compress, pairwise
from operator import attrgetter
from statistics import median_low

from wordsearch.formats.block import Block, Layout, bands_of
from wordsearch.formats.geometry import Text
from wordsearch.formats.lists.entries import fields_of, held_by
from wordsearch.formats.lists.passage import Passage

_PAGES_AROUND = 20  # how far from its grid a list is looked for
_GRIDS_AROUND = 20

# What speaks for a cut between two grids, in units of one line that goes with its own grid
_NEW_PAGE = 1.8
_LARGER_TYPE = 0.4
_WIDE_GAP = 1.2
_AS_ON_TOP = 0.2  # the next grid gets as many lines above it as the first grid has

_Band = list[Block]  # grids side by side


class Sharing:
    """Cuts the text between each two grids. A cut is worked out when it is first needed."""

    def __init__(
        self, layout: Layout, grids: Sequence[Block], repeats: Mapping[Block, Block]
    ) -> None:
        self._repeats = repeats
        self._phrases, self._medium, self._grids = layout.phrases, layout.medium, grids
        self._positions = [(each.page, each.y) for each in layout.phrases]
        self._bands = bands_of(grids)
        self._band_of = {grid: at for at, band in enumerate(self._bands) for grid in band}
        self._index_of = {grid: at for at, grid in enumerate(grids)}
        self._cut_above = cache(self._find_cut_above)

    def passage(self, grid: Block) -> Passage:
        at = self._band_of[grid]
        begin = max(self._cut_above(at), self._index(grid.page - _PAGES_AROUND))
        end = min(self._cut_above(at + 1), self._index(grid.page + _PAGES_AROUND))
        phrases, band = self._phrases[begin:end], self._bands[at]
        col = band.index(grid)
        left = _cut_beside(band[col - 1], grid, phrases) if col else -math.inf
        right = _cut_beside(grid, band[col + 1], phrases) if band[col + 1 :] else math.inf
        own = [phrase for phrase in phrases if left <= phrase.left < right]
        return Passage(own, self._medium, grid.box, grid.page)

    def elsewhere(self, grid: Block) -> Iterator[Passage]:
        """The text of nearby grids, nearest first, if this grid has as much of it as they do."""
        at = self._index_of[grid]
        nearby = range(max(at - _GRIDS_AROUND, 0), min(at + _GRIDS_AROUND + 1, len(self._grids)))
        for other in sorted(nearby, key=lambda index: abs(index - at))[1:]:
            passage = self.passage(self._grids[other])
            here, there = (sum(_held([e], passage.phrases)) for e in (grid, self._grids[other]))
            if here >= max(there, 1):
                yield passage

    def around(self, grid: Block) -> tuple[list[Text], list[Text]]:
        """All the text up to the grids before it and down to the next, whichever it goes with."""
        at = self._band_of[grid]
        end = self._top(at + 1) if at + 1 < len(self._bands) else len(self._phrases)
        above = self._phrases[self._bottom(at - 1) if at else 0 : self._top(at)]
        return above, self._phrases[self._index(grid.page, grid.box.bottom) : end]

    def _index(self, page: int, y: float = -math.inf) -> int:
        return bisect_left(self._positions, (page, y))

    def _top(self, band: int) -> int:
        return min(self._index(each.page, each.box.top) for each in self._bands[band])

    def _bottom(self, band: int) -> int:
        return max(self._index(each.page, each.box.bottom) for each in self._bands[band])

    @cached_property
    def _lists_lead(self) -> bool:
        """Whether the lists stand above their grids, as that of the first grid shows."""

        def held_words(phrases: Sequence[Text]) -> int:
            held = (each.text for each in compress(phrases, _held(self._bands[0], phrases)))
            return sum(max(len(fields_of(text)), len(text.split()) // 2) for text in held)

        above, below = self._phrases[: self._top(0)], self._phrases[self._bottom(0) : self._top(1)]
        return held_words(above) > max(held_words(below), 1)

    def _past_continuation(self, band: int, below: Sequence[Text]) -> int:
        """How many phrases go with a band because its title also heads the page after it."""
        page, next_page = (self._bands[at][0].page for at in (band, band + 1))
        titles = {each.text for each in self._phrases[self._index(page) : self._top(band)]}
        after = [at for at, each in enumerate(below) if page + 1 == each.page < next_page]
        has_own_title = self._index(next_page) < self._top(band + 1)
        return after[-1] + 1 if after and has_own_title and below[after[0]].text in titles else 0

    def _find_cut_above(self, band: int) -> int:
        """The index of the first phrase that goes with the band."""
        if band in (0, len(self._bands)):
            return band and len(self._phrases)
        upper, lower, begin = self._bands[band - 1], self._bands[band], self._bottom(band - 1)
        between = self._phrases[begin : self._top(band)]
        if not between:
            return begin
        pages = [_page_of(upper[0]), *map(_page_of, between), _page_of(lower[0])]
        ys = [upper[0].box.bottom - 0.5 * between[0].size, *(each.y for each in between)]
        steps = [b - a for a, b in pairwise([*ys, lower[0].box.top + 0.5 * between[-1].size])]
        narrowest = min((step for step in steps if step > 0.5 * between[0].size), default=0)
        is_wide = [step > 1.25 * narrowest for step in steps]
        largest = 1.3 * median_low(each.size for each in between)
        titles = {  # a grid may have its title, or that of the next
            each
            for each, gaps in zip(between, pairwise(is_wide), strict=True)
            if each.size > largest or (all(gaps) and each.text.isalpha())
        }
        # A short word stands out more in a key without filler, but is its puzzle's all the same.
        originals = [self._repeats.get(each, each) for each in lower]
        pulls = _pulls(upper, originals, between, -1 if self._lists_lead else 1, titles)
        first_cut = self._past_continuation(band - 1, between)

        def score(cut: int) -> tuple[float, float]:
            is_larger = 0 < cut < len(between) and between[cut].size > 1.1 * between[cut - 1].size
            return (
                pulls[cut]
                + (_NEW_PAGE if pages[cut] != pages[cut + 1] else _WIDE_GAP * is_wide[cut])
                + _LARGER_TYPE * is_larger
                + _AS_ON_TOP * (len(between) - cut == self._top(0))
            ), steps[cut]

        return begin + max(range(first_cut, len(between) + 1), key=score)


def _cut_beside(left: Block, right: Block, phrases: Sequence[Text]) -> float:
    """The x from which phrases go with the right one of two grids."""
    between = [each for each in phrases if left.box.left < each.left < right.box.right]
    between.sort(key=attrgetter("left"))
    pulls = _pulls([left], [right], between, 0)
    edges = [*(each.left for each in between), right.box.right]
    cuts = (at for at in range(len(edges)) if not at or edges[at] > edges[at - 1])
    middle = (left.box.right + right.box.left) / 2
    best = max(cuts, key=lambda at: (pulls[at], edges[at] > middle, -abs(edges[at] - middle)))
    return edges[best]


def _held(band: _Band, phrases: Sequence[Text]) -> list[bool]:
    texts = [phrase.text for phrase in phrases]
    return list(map(any, zip(*(held_by(grid.probe, texts) for grid in band), strict=True)))


def _pulls(
    first: _Band,
    second: _Band,
    phrases: Sequence[Text],
    shared: float,
    titles: Collection[Text] = (),
) -> list[float]:
    """For each cut, how far the lines before it are the first grid's rather than the second's.

    A line that both grids have counts as `shared`.
    """
    pulls = (
        0 if phrase in titles else shared if in_first and in_second else in_first - in_second
        for phrase, in_first, in_second in zip(
            phrases, _held(first, phrases), _held(second, phrases), strict=True
        )
    )
    return list(accumulate(pulls, initial=0.0))


def _page_of(each: Block | Text) -> tuple[int, int | None]:
    """A word processor's file is laid out as one page, but its places know the breaks."""
    place = each.locate(each.height - 1, 0) if isinstance(each, Block) else each.piece.place
    return each.page, place.page_number
