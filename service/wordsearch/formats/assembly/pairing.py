"""Which answer key belongs to which puzzle. This is worked out only when a key is asked for."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise

from wordsearch.formats.assembly.section import Section
from wordsearch.formats.lists.vocabulary import bare_title


def is_filled(key: Section, puzzle: Section, share: float = 0.8) -> bool:
    """True if the key has more than that share of the puzzle's count of letters."""
    return not key.grid.is_fragment and key.grid.letter_count > share * puzzle.grid.letter_count


def _is_loose(key: Section, puzzle: Section) -> bool:
    """True if the key has far fewer letters than the puzzle, in all or for its size."""
    grid = key.grid
    if grid.is_rectangle and not grid.is_fragment:
        return False
    area, own_area = (each.width * each.height for each in (grid, puzzle.grid))
    is_sparser = grid.letter_count / area < 0.7 * puzzle.grid.letter_count / own_area
    return is_sparser or not is_filled(key, puzzle)


class Pairing:
    def __init__(
        self,
        sections: Sequence[Section],
        puzzles: Sequence[Section],
        original_of: Mapping[Section, Section],
        twins: Iterable[Section],
        ends_in_loose_letters: bool,
    ) -> None:
        """`twins` are the keys that look just like their puzzles."""
        self.sections, self._puzzles = sections, puzzles
        self._original_of, self._twins = original_of, twins
        self._ends_in_loose_letters = ends_in_loose_letters  # on pages past the last grid
        is_puzzle = set(puzzles)
        self._keys = dict.fromkeys(each for each in sections if each not in is_puzzle)

    @cached_property
    def by_title(self) -> dict[str, Section]:
        """The puzzles by each bare title, or line right above a grid, that only one has."""
        titles = {(bare_title(each.own_title.text or ""), each) for each in self._puzzles}
        titles |= {(bare_title(each.over[-1].text), each) for each in self._puzzles if each.over}
        counts = Counter(title for title, _ in titles)
        return {title: each for title, each in titles if title and counts[title] == 1}

    @cached_property
    def has_loose_letters(self) -> bool:
        """True if printed keys have no filler. Such a key is found in pieces, or not at all."""
        if not self._keys:
            return self._ends_in_loose_letters
        loose = [e for e in self._keys if _is_loose(e, self._original_of.get(e, self._puzzles[0]))]
        return 2 * len(loose) >= len(self._keys) and not loose[0].passage().medium.is_typed

    @cached_property
    def key_of(self) -> dict[Section, Section]:
        """Each puzzle's key: one with its letters, or else one that stands in that key's place."""
        key_of: dict[Section, Section] = {}
        for key, puzzle in self._taken_for.items():
            if self._is_copy(key, puzzle):
                key_of.setdefault(puzzle, key)
        copies_of: dict[Section, list[Section]] = {}
        for puzzle in (each for each in self._puzzles if each not in key_of):
            copies_of.setdefault(self._original_of.get(puzzle, puzzle), []).append(puzzle)
        for key in self._unused(key_of):
            if copies := copies_of.get(self._original_of.get(key, key)):
                key_of[copies.pop(0)] = key
        for key in self._unused(key_of):
            if key in self._taken_for:
                key_of.setdefault(self._taken_for[key], key)
        # Keys come in the order of their puzzles, so one with other letters fills a gap.
        owner_of = {key: puzzle for puzzle, key in key_of.items()}
        after = dict(pairwise([None, *self._puzzles]))
        owner = None
        for key in self._keys:
            in_line = after.get(owner)
            if in_line and in_line not in key_of and not (key in owner_of or key.grid.is_fragment):
                key_of[in_line], owner_of[key] = key, in_line
            owner = owner_of.get(key, owner)
        return key_of

    def is_misplaced(self, key: Section, puzzle: Section) -> bool:
        """True if the key has the puzzle's letters, but a reader would take it for another's."""
        return self._is_copy(key, puzzle) and self._taken_for.get(key, puzzle) is not puzzle

    @cached_property
    def strays(self) -> dict[Section, list[Section]]:
        """The keys that belong to no puzzle, by the puzzle whose key comes before them."""
        owner_of = {key: puzzle for puzzle, key in self.key_of.items()}
        strays: dict[Section, list[Section]] = {}
        owner = self._puzzles[0]
        for key in () if self.has_loose_letters else self._keys:
            owner = owner_of.get(key, owner)
            if not (key in owner_of or key in self._original_of or key.grid.is_fragment):
                strays.setdefault(owner, []).append(key)
        return strays

    @cached_property
    def spare_copies(self) -> Counter[Section]:
        """How often each puzzle comes again, besides as its key."""
        used = set(self.key_of.values())
        return Counter(self._original_of[each] for each in self._twins if each not in used)

    @cached_property
    def _taken_for(self) -> dict[Section, Section]:
        """For each key, the puzzle that its caption names, or else that it follows, if most do.

        Captions stand above their keys only if the first key has one.
        """
        if self.has_loose_letters or not self._keys:
            return {}
        captions = ((key, key.over[-1]) for key in self._keys if key.over)
        named = {key: puzzle for key, caption in captions if (puzzle := key.named_by(caption))}
        if 2 * len(named) > len(self._keys) and next(iter(self._keys)) in named:
            return named
        follows = {
            key: before
            for before, key in pairwise(self.sections)
            if key in self._keys and before not in self._keys
        }
        return follows if 2 * len(follows) > max(len(self._keys), 2) else {}

    def _is_copy(self, one: Section, other: Section) -> bool:
        return self._original_of.get(one, one) is self._original_of.get(other, other)

    def _unused(self, key_of: Mapping[Section, Section]) -> list[Section]:
        used = set(key_of.values())
        return [each for each in self._keys if each not in used]
