"""What a puzzle's editor wants to know before printing it."""

from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from wordsearch.core.coverage import NO_HOST, hosts, inside_longer
from wordsearch.core.near_misses import NearMisses
from wordsearch.core.occurrences import Occurrence, Occurrences
from wordsearch.core.puzzle import Puzzle
from wordsearch.core.scan import scan
from wordsearch.core.trie import Index
from wordsearch.errors import InvalidPuzzle
from wordsearch.findings import Finding, Findings, RowCol, Suggestion, quoted

_Picked = NDArray[np.intp]

_SHORTEST_SUGGESTED = 4  # nearly any shorter word is one letter off somewhere
_PLACES_NAMED = 3


def proofread(puzzle: Puzzle, found: Occurrences, offensive: Index | None) -> tuple[Finding, ...]:
    """Warnings about a solved puzzle: a hundred of each kind at most, and a count of the rest."""
    findings = Findings()
    counts = found.counts()

    missing = np.flatnonzero(counts == 0)
    findings.extend(_missing(puzzle, found, missing), len(missing))

    # A word's occurrences are adjacent, so the running total of the counts says where they end.
    ends = np.cumsum(counts)
    repeated = np.flatnonzero(counts > 1)
    groups = (found.select(slice(ends[word] - counts[word], ends[word])) for word in repeated)
    findings.extend(map(_repeated, groups), len(repeated))

    host_of = hosts(found, found)
    guests = _first_of_each_word(found, np.flatnonzero(found.lengths[host_of] > found.lengths))
    findings.extend(
        (_inside(_at(found, at), _at(found, host_of[at])) for at in guests), len(guests)
    )

    if offensive is not None:
        findings.extend(*_accidents(found, offensive))
    return findings.listed()


def _accidents(found: Occurrences, offensive: Index) -> tuple[Iterable[Finding], int]:
    """Warnings about offensive words that lie in no answer, and how many there are."""
    try:
        spelled = scan(found.grid, offensive)
    except InvalidPuzzle:  # only a grid far past the default size can hold that many
        return [Finding("offensive_word", "The grid spells too many offensive words to list.")], 1
    accidents = spelled.select(hosts(spelled, found) == NO_HOST)
    # One warning is enough for a word and the longer form that it lies in.
    whole = np.flatnonzero(~inside_longer(accidents))
    return (_offensive(_at(accidents, at)) for at in whole), len(whole)


def _missing(puzzle: Puzzle, found: Occurrences, missing: _Picked) -> Iterator[Finding]:
    near_misses = NearMisses(found)
    for index in missing:
        letters = puzzle.words.letters(index)
        word = "".join(letters)
        message = f"{quoted(word)} is not in the grid."
        suggestions: list[Suggestion] = []
        if len(letters) >= _SHORTEST_SUGGESTED:
            suggestions = near_misses.likeliest(letters, _PLACES_NAMED + 1)
            if near_misses.gave_up:
                message += " The search for a mistyped cell was cut short: the grid is repetitive."
        named = suggestions[:_PLACES_NAMED]
        best, others = next(iter(named), None), named[1:]
        if best:
            message += (
                f" It nearly is: {quoted(best.found)} reads {best.direction} from "
                f"{_cell(best.start)}. Should {_cell(best.cell)} be {_mended(best, letters)}?"
            )
            if not near_misses.is_spare(best.cell):
                message += " Another word runs through that cell."
        if others:
            changes = (f"{_cell(each.cell)} to {_mended(each, letters)}" for each in others)
            more = "; and more" if len(suggestions) > len(named) else ""
            message += f" As likely: {'; '.join(changes)}{more}."
        cells = tuple(each.cell for each in named)
        yield Finding("word_missing", message, word=word, cells=cells, suggestion=best)


def _mended(suggestion: Suggestion, letters: list[str]) -> str:
    """The letter that the word has at the odd cell, in quotes."""
    (row, col), (start_row, start_col) = suggestion.cell, suggestion.start
    return quoted(letters[max(abs(row - start_row), abs(col - start_col))])


def _repeated(copies: Occurrences) -> Finding:
    named = list(copies.select(slice(_PLACES_NAMED)))
    places = "; ".join(map(_place, named)) + ("; and more" if len(copies) > len(named) else "")
    message = f"{quoted(named[0].word)} occurs {len(copies):,} times; expected once: {places}."
    cells = tuple(dict.fromkeys(chain.from_iterable(each.cells for each in named)))
    return Finding("word_repeated", message, word=named[0].word, cells=cells)


def _inside(guest: Occurrence, host: Occurrence) -> Finding:
    message = (
        f"{quoted(guest.word)} lies inside {quoted(host.word)}, {_place(guest)}; "
        "expected each word to have cells of its own."
    )
    return Finding("word_inside_word", message, word=guest.word, cells=guest.cells)


def _offensive(accident: Occurrence) -> Finding:
    message = (
        f"The grid spells {quoted(accident.word)}, {_place(accident)}, which may offend; "
        "change one of its letters."
    )
    return Finding("offensive_word", message, word=accident.word, cells=accident.cells)


def _first_of_each_word(found: Occurrences, picked: _Picked) -> _Picked:
    return picked[np.flatnonzero(np.diff(found.word_indices[picked], prepend=-1))]


def _at(found: Occurrences, index: int | np.integer) -> Occurrence:
    return next(iter(found.select(slice(index, index + 1))))


def _place(occurrence: Occurrence) -> str:
    return f"reading {occurrence.direction} from {_cell(occurrence.start)}"


def _cell(cell: RowCol) -> str:
    return f"cell ({cell[0]}, {cell[1]})"
