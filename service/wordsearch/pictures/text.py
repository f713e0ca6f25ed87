"""Reads the text around a grid into phrases, with every reading of their words that is possible."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wordsearch.pictures.alphabets import Script
from wordsearch.pictures.cells import Pixels
from wordsearch.pictures.flat_view import Edges, FlatView
from wordsearch.pictures.lines import ReadLine, read_line, summed
from wordsearch.pictures.spelled import spelled_out
from wordsearch.pictures.strips import Strip, find_lines, lines_missed

# Lengths are in heights of a line.
_MOST_TEXT = 1200  # of all the lines that are read
_LONGEST_ENTRY = 9
_SHORTEST_WORD = 1.8  # the finder also marks eyes, stars and the like
_FINDER_ZOOM = 0.5
_SQUEEZE = 0.8  # lines are narrowed to this share, which saves time and loses few letters
_STRETCH = 1.2  # for a second reading
_SURE = 0.9  # the chance from which a line needs none


class Word(NamedTuple):
    readings: dict[str, float]  # with their chances, the likeliest first
    left: float


class Phrase(NamedTuple):
    """Words on one line. It has none if the line could not be read at all."""

    words: list[Word]
    edges: Edges
    is_at_edge: bool = False  # of the picture


def phrases_around(view: FlatView, script: Script) -> list[Phrase]:
    """The phrases in the order of a list."""
    phrases: list[Phrase] = []
    for strip in _strips(view):
        opinions = _opinions(view.colours, strip, script)
        reach = strip.length / 2, 0.85 * strip.height
        has_room = view.shows(strip.centre + np.outer((-1, 1), reach))
        phrases += (each._replace(is_at_edge=not has_room) for each in _phrases(opinions, strip))
    return _in_reading_order(phrases)


def _opinions(colours: Pixels, strip: Strip, script: Script) -> list[ReadLine]:
    """A line that may be an entry is read again, unless the reader is sure of it."""
    first = read_line(colours, strip, script, _SQUEEZE)
    length = strip.length / strip.height
    if length < _SHORTEST_WORD and len(first.text) < 2:
        return [first]
    opinions = [first]
    if length < _LONGEST_ENTRY and (script == "greek" or max(first.readings().values()) < _SURE):
        opinions.append(read_line(colours, strip, script, _STRETCH))
    return [*opinions, *spelled_out(opinions[-1])] if script == "greek" else opinions


def _strips(view: FlatView) -> list[Strip]:
    """As many as there is time to read, those nearest to the grid first."""
    strips = find_lines(view.colours, _FINDER_ZOOM)
    strips += [  # the paint over the grid may have an edge that looks like a blurred word
        each
        for each in lines_missed(view.colours, strips)
        if max(view.grid.gaps_to(Edges(*each.centre, *each.centre))) > each.height
    ]
    middle = np.add(view.grid[:2], view.grid[2:]) / 2
    strips.sort(key=lambda each: np.hypot(*each.centre - middle))
    totals = np.cumsum([each.length / each.height for each in strips])
    return strips[: totals.searchsorted(_MOST_TEXT)]


def _phrases(opinions: Sequence[ReadLine], strip: Strip) -> Iterator[Phrase]:
    """The phrases of one line. The finder may have joined neighbouring columns into it."""
    line = max(opinions, key=lambda each: each.chances[each.starts].max(axis=1, initial=0).sum())
    is_space = np.array([each == " " for each in line.text], bool)
    spaces, letters = line.points[line.starts[is_space], 0], line.points[line.starts[~is_space]]
    half = 0.4 * strip.height
    if len(letters) < 2:
        (x, y), reach = strip.centre.tolist(), strip.length / 2
        if strip.length > _SHORTEST_WORD * strip.height:
            yield Phrase([], Edges(x - reach, y - half, x + reach, y + half))
        return
    advances = np.diff(letters[:, 0])
    usual = float(np.median(advances))
    wide = np.flatnonzero(advances > 2.3 * usual + 0.22 * strip.height)
    parts = np.split(letters, [at + 1 for at in wide if line.has_gap(*letters[at : at + 2, 0])])
    gaps = [(left[-1, 0] + right[0, 0]) / 2 for left, right in pairwise(parts)]
    for part, (begin, end) in zip(parts, pairwise([-np.inf, *gaps, np.inf]), strict=True):
        (left, first_y), (right, last_y) = part[[0, -1]].tolist()
        cuts = [begin, *spaces[(spaces > left) & (spaces < right)], end]
        lefts = part[part[:, 0].searchsorted(cuts[:-1]), 0] - usual / 2
        words = map(Word, (_readings(opinions, *each) for each in pairwise(cuts)), lefts.tolist())
        y = (first_y + last_y) / 2
        yield Phrase(list(words), Edges(left - usual / 2, y - half, right + usual / 2, y + half))


def _readings(opinions: Sequence[ReadLine], left: float, right: float) -> dict[str, float]:
    readings = (each for line in opinions for each in line.readings(left, right).items())
    return summed((text, chance / len(opinions)) for text, chance in readings)


def _in_reading_order(phrases: list[Phrase]) -> list[Phrase]:
    """Column by column, as lists are printed."""
    columns: list[list[Phrase]] = []
    for phrase in sorted(phrases, key=lambda each: each.edges.left):
        if not columns or phrase.edges.left >= min(each.edges.right for each in columns[-1]):
            columns.append([])
        columns[-1].append(phrase)
    return [each for column in columns for each in sorted(column, key=lambda one: one.edges.top)]
