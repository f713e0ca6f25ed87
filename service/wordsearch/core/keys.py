"""A puzzle's answer key as its file prints it, and where the two disagree."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from wordsearch.core.entries import spelled_each
from wordsearch.core.grid import Cell, Direction
from wordsearch.core.occurrences import Occurrence, Occurrences
from wordsearch.core.proofreading import cell_name, place_name
from wordsearch.core.puzzle import Puzzle
from wordsearch.core.scan import scan
from wordsearch.core.trie import Index
from wordsearch.core.wordlist import WordList
from wordsearch.findings import NOWHERE, Finding, Place, quoted

_CELLS_NAMED = 3
_MOST_VOTES = 2000  # on how a key counts
_MOST_COPIES = 20  # of one word, among which its position is looked for


class KeyPosition(NamedTuple):
    """Where a key says that a word lies, as in "CAT E @ (1, 9)"."""

    word: str
    numbers: tuple[int, ...]  # two for the first cell, and perhaps two for the last
    direction: Direction | None
    text: str  # all but the word, as printed
    place: Place


@dataclass(frozen=True, slots=True)
class AnswerKey:
    """A grid, positions, a hidden message, or several of these."""

    place: Place = NOWHERE
    rows: Sequence[Sequence[str]] = ()  # laid over the puzzle's; "" where it shows no letter
    positions: Sequence[KeyPosition] = ()
    is_cropped: bool = False  # then positions may count from a corner outside the grid
    is_misplaced: bool = False  # its caption or its place is that of another puzzle's key
    message_lines: Sequence[str] = ()  # notes that end with the hidden message
    words: Sequence[str] = ()  # those that it names, among which are any secret ones


class _Numbering(NamedTuple):
    """How a key counts cells. Each program has its own way, and few say which."""

    is_column_first: bool
    down: int  # 1, or -1 if rows count from the bottom
    first_row: int  # the number of the top row
    first_col: int

    def numbers(self, cell: Cell) -> tuple[int, int]:
        row, col = self.first_row + self.down * cell.row, self.first_col + cell.col
        return (col, row) if self.is_column_first else (row, col)

    def fits(self, position: KeyPosition, copy: Occurrence) -> bool:
        """A palindrome may be given from either end, and so may any word with no direction."""
        start, end = self.numbers(copy.start), self.numbers(copy.endpoint)
        given, direction = position.numbers, position.direction
        if given in (start, start + end) and (direction in (None, copy.direction) or start == end):
            return True
        is_palindrome = copy.word == copy.word[::-1]
        if direction:
            is_opposite = copy.endpoint.moved(direction, copy.length - 1) == copy.start
            return is_palindrome and is_opposite and given in (end, end + start)
        return given == end + start or (is_palindrome and given == end)


def key_faults(puzzle: Puzzle, found: Occurrences, key: AnswerKey) -> Iterator[Finding]:
    """The findings about the key's place, its letters, and each wrong or absent position."""
    if key.is_misplaced:
        message = f"{_name(key)} is this puzzle's, but stands where another's is expected."
        yield Finding("key_mismatch", message)
    if key.rows:
        yield from _other_letters(puzzle, key) or _words_left_out(found, key)
    if key.positions:
        yield from _wrong_positions(puzzle, found, key)


def occurrences_of(puzzle: Puzzle, typed: Sequence[str]) -> Occurrences:
    """Where any typed words lie in the puzzle's grid."""
    words = dict.fromkeys(filter(None, spelled_each(typed, puzzle.spelling)))
    return scan(puzzle.grid, Index.of(WordList.of(words)))


def _name(key: AnswerKey) -> str:
    page, line = key.place.page_number, key.place.line
    return "The answer key" + (f" on page {page}" if page else f" at line {line}" if line else "")


def _other_letters(puzzle: Puzzle, key: AnswerKey) -> list[Finding]:
    spelling, rows = puzzle.spelling, puzzle.grid.rows()
    letters = {typed: spelling.letter(typed) for typed in set().union(*key.rows) if typed}
    others = {
        (row, col): (typed, own)
        for row, pair in enumerate(zip(key.rows, rows, strict=True))
        for col, (typed, own) in enumerate(zip(*pair, strict=True))
        if typed != own and (letter := letters.get(typed)) and own not in letter[:2]
    }
    if not others:
        return []
    if 3 * len(others) > sum(len(row) - row.count("") for row in key.rows):
        message = f"{_name(key)} is another grid; expected this puzzle's letters."
        return [Finding("key_mismatch", message)]
    named = [
        f"{quoted(typed)} in {cell_name(cell)}, where the puzzle has "
        + (quoted(own) if own else "no letter")
        for cell, (typed, own) in list(others.items())[:_CELLS_NAMED]
    ]
    more = f"; and {len(others) - len(named):,} more" if len(others) > len(named) else ""
    message = f"{_name(key)} has {'; '.join(named)}{more}. Expected the same letters in both."
    return [Finding("key_mismatch", message, cells=tuple(others))]


def _words_left_out(found: Occurrences, key: AnswerKey) -> Iterator[Finding]:
    """The words that a key without filler letters does not show."""
    if all(map(all, key.rows)):
        return
    for word, copies in _by_word(found).items():
        if not any(all(key.rows[row][col] for row, col in each.cells) for each in copies):
            message = f"{_name(key)} does not show {quoted(word)}, {place_name(copies[0])}."
            yield Finding("key_mismatch", message, word=word, cells=copies[0].cells)


def _wrong_positions(puzzle: Puzzle, found: Occurrences, key: AnswerKey) -> Iterator[Finding]:
    """A listed word that the grid lacks has a finding of its own."""
    typed = [each.word for each in key.positions]
    copies_of, listed = _by_word(occurrences_of(puzzle, typed)), set(puzzle.words)
    pairs = list(zip(key.positions, spelled_each(typed, puzzle.spelling), strict=True))
    placed = [(position, copy) for position, word in pairs for copy in copies_of.get(word, ())]
    placed = placed[:_MOST_VOTES]
    numbering = max(
        _numberings(puzzle, placed, is_cropped=key.is_cropped or not puzzle.grid.codes.all()),
        key=lambda each: sum(each.fits(*pair) for pair in placed),
    )
    named = {word for _, word in pairs}
    for word in (each for each in found.without_absent_words().words if each not in named):
        message = f"The answer key gives no position for {quoted(word)}."
        yield Finding("key_missing", message, word=word)
    # A key may be printed twice, on the puzzle's page and on its solution's.
    distinct = {(position.text, word): (position, word) for position, word in reversed(pairs)}
    for position, word in reversed(distinct.values()):
        copies = copies_of.get(word, [])
        says = f"The answer key has {quoted(position.text)} for {quoted(position.word)}"
        finding = Finding("key_mismatch", "", position.place, word)
        if not copies and word not in listed:
            yield replace(finding, message=f"{says}, which is in neither the list nor the grid.")
        elif copies and not any(numbering.fits(position, each) for each in copies):
            copy = copies[0]
            right = f"{numbering.numbers(copy.start)} {copy.direction}"
            message = f"{says}; expected {right}, for the word {place_name(copy)}."
            yield replace(finding, message=message, cells=copy.cells)


def _numberings(
    puzzle: Puzzle, placed: Sequence[tuple[KeyPosition, Occurrence]], *, is_cropped: bool
) -> Iterator[_Numbering]:
    """The usual ones, and for a cropped grid any corner that most positions agree on."""
    for first, is_column_first in product((1, 0), (False, True)):
        yield _Numbering(is_column_first, 1, first, first)
    for first in (1, 0):
        yield _Numbering(True, -1, puzzle.grid.height - 1 + first, first)
    for is_column_first in (False, True) if is_cropped else ():
        corners = Counter(
            (each.numbers[is_column_first] - row, each.numbers[not is_column_first] - col)
            for each, (row, col) in ((position, copy.start) for position, copy in placed)
        )
        for corner, count in corners.most_common(1):
            if 2 * count > len(placed):
                yield _Numbering(is_column_first, 1, *corner)


def _by_word(found: Occurrences) -> dict[str, list[Occurrence]]:
    counts = found.counts()
    starts = (counts.cumsum() - counts).tolist()
    return {
        found.words[index]: list(found.select(slice(start, start + min(count, _MOST_COPIES))))
        for index, (start, count) in enumerate(zip(starts, counts.tolist(), strict=True))
        if count
    }
