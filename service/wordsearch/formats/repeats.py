"""Finding the blocks that repeat another's letters, as an answer key does."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import islice

from wordsearch.formats.block import Block

_SAME_LETTERS = 0.68  # a key may have misprints, and marked answers hide letters in a picture
_KEYS_SKIPPED = 3
_LETTERS_TRIED = 12


class _Letters:
    """A block's letters by cell, so that it can be laid over another."""

    def __init__(self, block: Block) -> None:
        self.block = block
        self.rows = ["".join(row).upper() for row in block.rows]

    @cached_property
    def cells(self) -> dict[tuple[int, int], str]:
        """Without a filler that stands nearly everywhere, as X or 0 does in some keys."""
        cells = {
            (row, col): cell.upper()
            for row, letters in enumerate(self.block.rows)
            for col, cell in enumerate(letters)
            if cell[:1].isalnum()
        }
        counts = Counter(cells.values())
        fillers = {each for each, count in counts.items() if 3 * count > max(len(cells), 12)}
        return {at: each for at, each in cells.items() if each not in fillers} if fillers else cells

    @cached_property
    def _by_letter(self) -> dict[str, list[tuple[int, int]]]:
        by_letter = defaultdict(list)
        for at, letter in self.cells.items():
            by_letter[letter].append(at)
        return by_letter

    def likeness(self, other: "_Letters") -> float:
        """The share of the other's letters that this has too, or 0 if it is small.

        Blank edges may have been cut off.
        """
        shifts = Counter(
            (down - row, right - col)
            for (row, col), letter in islice(other.cells.items(), _LETTERS_TRIED)
            for down, right in self._by_letter[letter]
        )
        [((down, right), votes)] = shifts.most_common(1) or [((0, 0), 0)]
        if 2 * votes < min(len(other.cells), _LETTERS_TRIED) or len(other.cells) < 3:
            return 0
        pairs = other.cells.items()
        same = sum(self.cells.get((row + down, col + right)) == each for (row, col), each in pairs)
        return same / len(pairs) if same >= min(_SAME_LETTERS * len(pairs) + 3, len(pairs)) else 0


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
        others += originals[-1:] + originals[next_in_line:][:_KEYS_SKIPPED]
        others += (e for e in every[at + 1 : at + 2] if len(e.cells) > 1.2 * len(each.cells))
        likenesses = {other: other.likeness(each) for other in dict.fromkeys(others)}
        best = max(likenesses, key=likenesses.__getitem__, default=None)
        if best and likenesses[best]:
            repeats[each.block] = best.block
            next_in_line = originals.index(best) + 1 if best in originals else next_in_line
        elif not each.block.is_fragment:
            originals.append(each)
            with_row |= dict.fromkeys(filter(None, each.rows), each)
    return repeats
