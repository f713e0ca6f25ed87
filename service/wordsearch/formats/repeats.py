"""Finding the blocks that repeat another's letters, as an answer key does."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from wordsearch.formats.block import Block

_SAME_LETTERS = 0.68  # a key may have misprints, and marked answers hide letters in a picture
_NO_LETTER = re.compile(r"[^\w\n]|_")
_KEYS_SKIPPED = 3
_LETTERS_TRIED = 12


class _Letters:
    """A block's rows with one character for each cell, so that it can be laid over another."""

    def __init__(self, block: Block) -> None:
        self.block = block
        text = "\n".join("".join([cell[:1] or " " for cell in row]) for row in block.rows)
        text = _NO_LETTER.sub(" ", text.replace("ß", "ẞ").upper())
        # Some keys fill the cells between their answers with X or 0.
        for letter, count in Counter("".join(text.split())).most_common(1):
            is_filler = 3 * count > max(block.letter_count, 12)
            text = text.replace(letter, " ") if is_filler else text
        self.rows = text.split("\n")
        self.count = sum(map(len, text.split()))

    def holds(self, other: "_Letters") -> float:
        """The share of the other's letters that this has in the same cells, or 0 if it is low."""
        down, right = self.shift(other)
        same = sum(
            mine == theirs != " "
            for row, letters in enumerate(other.rows, down)
            if 0 <= row < len(self.rows)
            for mine, theirs in zip(
                self.rows[row][max(right, 0) :], letters[max(-right, 0) :], strict=False
            )
        )
        enough = min(_SAME_LETTERS * other.count + 3, max(other.count, 3))
        return same / other.count if same >= enough else 0

    def shift(self, other: "_Letters") -> tuple[int, int]:
        """Where the other's first cell lies in this, since blank edges may have been cut off."""
        one, two = self.block, other.block
        if (one.width, one.height) == (two.width, two.height):
            return 0, 0
        tried = islice(other._cells(r"\S"), _LETTERS_TRIED)
        shifts = Counter(
            (down - row, right - col)
            for row, col in tried
            for down, right in self._cells(re.escape(other.rows[row][col]))
        )
        return max(shifts, key=shifts.__getitem__, default=(0, 0))

    def _cells(self, pattern: str) -> Iterator[tuple[int, int]]:
        find = re.compile(pattern).finditer
        return ((row, each.start()) for row, text in enumerate(self.rows) for each in find(text))


def laid_over(key: Block, grid: Block) -> list[list[str]]:
    """For each cell of the grid, the key's letter there, or "" if it shows none."""
    own, shown = _Letters(grid), _Letters(key)
    down, right = own.shift(shown)
    rows = [[""] * grid.width for _ in grid.rows]
    for row, (cells, text) in enumerate(zip(key.rows, shown.rows, strict=True), down):
        for col, (cell, letter) in enumerate(zip(cells, text, strict=False), right):
            is_inside = 0 <= row < grid.height and 0 <= col < grid.width
            if is_inside and (letter != " " or cell.upper() == grid.rows[row][col].upper()):
                rows[row][col] = cell
    return rows


def find_repeats(blocks: Sequence[Block]) -> dict[Block, Block]:
    """For each block that has another's letters, all or some of them, that other block.

    To keep the time linear, a block is compared with few others: one that has the same row, its
    neighbours, and the next puzzles in line, since keys come in the order of their puzzles.
    """
    repeats: dict[Block, Block] = {}
    originals: list[_Letters] = []
    with_row: dict[str, _Letters] = {}
    next_in_line = 0
    every = list(map(_Letters, blocks if len(blocks) > 1 else ()))
    for at, each in enumerate(every):
        others = [with_row[row] for row in each.rows if row in with_row][:2]
        others += originals[-1:] + originals[next_in_line : next_in_line + _KEYS_SKIPPED]
        others += (e for e in every[at + 1 : at + 2] if e.count > 1.2 * each.count)
        likenesses = {other: other.holds(each) for other in dict.fromkeys(others)}
        best = max(likenesses, key=likenesses.__getitem__, default=None)
        if best and likenesses[best]:
            repeats[each.block] = best.block
            next_in_line = originals.index(best) + 1 if best in originals else next_in_line
        elif not each.block.is_fragment:
            originals.append(each)
            with_row |= dict.fromkeys(filter(str.strip, each.rows), each)
    return repeats
