"""What a puzzle's editor wants to know before printing it."""

import re
from collections.abc import Callable, Iterable, Iterator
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
from wordsearch.limits import MAX_FINDINGS_PER_CODE

_Picked = NDArray[np.intp]

_SHORTEST_SUGGESTED = 4  # nearly any shorter word is one letter off somewhere
_PLACES_NAMED = 3

_CELL = re.compile(r"cell \((\d+), (\d+)\)")
_DIRECTION = re.compile(r"(?:(?<=reads )|(?<=reading ))(?:[NS][EW]?|[EW])(?= from)")
_IN_WORDS = {"E": "right", "W": "left", "S": "down", "N": "up"}
_IN_WORDS |= {f"{y}{x}": f"{_IN_WORDS[y]} and {_IN_WORDS[x]}" for y in "NS" for x in "EW"}


def proofread(
    puzzle: Puzzle,
    found: Occurrences,
    offensive: Index | None,
    choose: Callable[[Occurrences], Occurrences] = lambda accidents: accidents,
) -> tuple[Finding, ...]:
    """Warnings about a solved puzzle: a hundred of each kind at most, and a count of the rest.

    `choose` picks the offensive words to report, and their order.
    """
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
        findings.extend(*_accidents(found, offensive, choose))
    return findings.listed()


def _accidents(
    found: Occurrences, offensive: Index, choose: Callable[[Occurrences], Occurrences]
) -> tuple[Iterable[Finding], int]:
    """Warnings about offensive words that lie in no answer, and how many there are."""
    try:
        spelled = scan(found.grid, offensive)
    except InvalidPuzzle:  # only a grid far past the default size can hold that many
        return [Finding("offensive_word", "The grid spells too many offensive words to list.")], 1
    accidents = spelled.select(hosts(spelled, found) == NO_HOST)
    # One warning is enough for a word and the longer form that it lies in.
    whole = choose(accidents.select(~inside_longer(accidents)))
    return map(_offensive, whole.select(slice(MAX_FINDINGS_PER_CODE))), len(whole)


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
                f"{cell_name(best.start)}. "
                f"Should {cell_name(best.cell)} be {_mended(best, letters)}?"
            )
            if not near_misses.is_spare(best.cell):
                message += " Another word runs through that cell."
        if others:
            changes = (f"{cell_name(each.cell)} to {_mended(each, letters)}" for each in others)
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
    places = "; ".join(map(place_name, named)) + ("; and more" if len(copies) > len(named) else "")
    message = f"{quoted(named[0].word)} occurs {len(copies):,} times; expected once: {places}."
    cells = tuple(dict.fromkeys(chain.from_iterable(each.cells for each in named)))
    return Finding("word_repeated", message, word=named[0].word, cells=cells)


def _inside(guest: Occurrence, host: Occurrence) -> Finding:
    message = (
        f"{quoted(guest.word)} lies inside {quoted(host.word)}, {place_name(guest)}; "
        "expected each word to have cells of its own."
    )
    return Finding("word_inside_word", message, word=guest.word, cells=guest.cells)


def _offensive(accident: Occurrence) -> Finding:
    message = (
        f"The grid spells {quoted(accident.word)}, {place_name(accident)}, which may offend; "
        "change one of its letters."
    )
    return Finding("offensive_word", message, word=accident.word, cells=accident.cells)


def _first_of_each_word(found: Occurrences, picked: _Picked) -> _Picked:
    return picked[np.flatnonzero(np.diff(found.word_indices[picked], prepend=-1))]


def _at(found: Occurrences, index: int | np.integer) -> Occurrence:
    return next(iter(found.select(slice(index, index + 1))))


def place_name(occurrence: Occurrence) -> str:
    return f"reading {occurrence.direction} from {cell_name(occurrence.start)}"


def cell_name(cell: RowCol) -> str:
    return f"cell ({cell[0]}, {cell[1]})"


def for_people(finding: Finding) -> str:
    """The message with its cells counted from 1, and its directions in words."""
    if not finding.cells:
        return finding.message
    text = _CELL.sub(lambda at: f"row {int(at[1]) + 1}, column {int(at[2]) + 1}", finding.message)
    return _DIRECTION.sub(lambda direction: _IN_WORDS[direction[0]], text)
