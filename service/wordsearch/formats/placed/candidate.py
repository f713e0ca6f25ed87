"""A block together with the words of the page that it is made of."""

from collections.abc import Sequence
from statistics import mode
from typing import NamedTuple

from wordsearch.findings import Place
from wordsearch.formats.block import Block, with_blanks
from wordsearch.formats.geometry import Box, Text


class GridCandidate(NamedTuple):
    block: Block
    words: list[Text]

    @classmethod
    def of(
        cls, rows: Sequence[Sequence[str]], places: Sequence[Sequence[Place]], words: list[Text]
    ) -> "GridCandidate":
        """A row's last place also serves for any cells after it."""
        half, ys = words[0].size / 2, [word.y for word in words]
        left, right = min(word.left for word in words), max(word.right for word in words)
        box = Box(left, min(ys) - half, right, max(ys) + half)

        def locate(row: int, col: int) -> Place:
            return places[row][min(col, len(places[row]) - 1)]

        block = Block(with_blanks(rows), mode(map(len, rows)), locate, box, words[0].page)
        return cls(block, words)
