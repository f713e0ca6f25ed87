"""How well the other lines of a file confirm that some of its lines are the grid."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, takewhile

import numpy as np

from wordsearch.formats.lists.probe import UNLIKELY, Probe, is_telling
from wordsearch.formats.typed.lines import Line, LineKind, RowStyle

_SAMPLE = 600  # words, shared among the lines
_SHORTEST_PIECE = 3
_LINES_AROUND = 8


@dataclass(frozen=True)
class WordSample:
    """Some words of every line, and of the separate lists, which count as one more line."""

    lines: Sequence[Line]
    separate: Sequence[str]

    @cached_property
    def words(self) -> list[tuple[int, str]]:
        """Each word with the index of its line."""
        per_line = max(2, _SAMPLE // len(self.lines))
        words = [
            (index, word)
            for index, line in enumerate(self.lines)
            for word in islice(_words_of(line), per_line)
        ]
        return words + [(len(self.lines), word) for word in self.separate[:_SAMPLE]]

    @cached_property
    def line_indices(self) -> np.ndarray:
        return np.array([index for index, _ in self.words], np.int32)


class Evidence:
    """Searches all the lines in `region` once, and then knows the words of any range of them."""

    def __init__(
        self, sample: WordSample, region: range, rows: Sequence[Sequence[str]], width: int
    ) -> None:
        self._sample, self._first = sample, region.start
        self._last_rows = Probe(rows, width).last_rows([word for _, word in sample.words])

    def found(self, rows: range) -> np.ndarray:
        """For each line outside the rows, how many of its words are in them."""
        top, stop = rows.start - self._first, rows.stop - self._first
        is_found = (self._last_rows[:, top:stop] < stop).any(axis=1)
        counts = np.bincount(
            self._sample.line_indices[is_found], minlength=len(self._sample.lines) + 1
        )
        counts[rows.start : rows.stop] = 0
        return counts

    def is_word(self, index: int, rows: range) -> bool:
        """Whether a word of that line is in the rows."""
        begin, end = np.searchsorted(self._sample.line_indices, (index, index + 1))
        top, stop = rows.start - self._first, rows.stop - self._first
        return bool((self._last_rows[begin:end, top:stop] < stop).any())


def words_around(lines: Sequence[Line], rows: range) -> tuple[list[str], list[str]]:
    """The nearest words above the rows and below them, each from the rows outwards."""
    above = lines[max(rows.start - _LINES_AROUND, 0) : rows.start][::-1]
    return _nearest_words(above), _nearest_words(lines[rows.stop : rows.stop + _LINES_AROUND])


def begins_with_words_of(probe: Probe, words: Sequence[str]) -> bool:
    """Whether the grid has the first word, one of the first two, or two of the first four.

    Two words that are hardly there by chance may also stand further down.
    """
    first = list(islice(filter(is_telling, words), _SAMPLE))
    found = probe.find(first)
    is_borne_out = sum(surprise >= UNLIKELY for surprise in found.values()) > 1
    return is_borne_out or any(2 * len(found.keys() & first[:count]) >= count for count in (2, 4))


def _nearest_words(lines: Sequence[Line]) -> list[str]:
    """A label comes last, since it may be a heading as well as a word before its clue."""
    near = list(takewhile(lambda line: not line.is_spaced_row, lines))
    words = [word for line in near if not line.is_sentence for word in _words_of(line)]
    return words + [line.label for line in near if line.label]


def _words_of(line: Line) -> list[str]:
    """The line's entries and their parts, but not the very short ones, which any grid has."""
    if line.style is RowStyle.SEPARATED or line.kind not in (LineKind.TEXT, LineKind.HEADING):
        return []
    if line.style is RowStyle.JOINED and line.text.isalpha():
        return [line.text] if len(line.cells) > 1 else []
    items = [item for item in line.items if len(item) > 1]
    if len(items) == 1 and " " in items[0] and not line.is_sentence:
        items += [piece for piece in items[0].split() if len(piece) >= _SHORTEST_PIECE]
    return items
