"""Narrowing occurrences down, and cutting them into pages."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce

import numpy as np

from wordsearch.core.alphabet import Indices, Mask
from wordsearch.core.grid import DIRECTIONS, STEPS, Cell, Direction
from wordsearch.core.occurrences import Occurrences
from wordsearch.core.wordlist import WordList
from wordsearch.limits import MAX_PAGE_CELLS


@dataclass(frozen=True, slots=True)
class Filters:
    """An occurrence passes if it matches one of the values of each filter that has any."""

    words: WordList | None = None
    directions: tuple[Direction, ...] = ()
    starts: tuple[Cell, ...] = ()
    endpoints: tuple[Cell, ...] = ()
    cells: tuple[Cell, ...] = ()


def matching(found: Occurrences, filters: Filters) -> Occurrences:
    masks = list(_masks(found, filters))
    return found.select(reduce(np.logical_and, masks)) if masks else found


def page(found: Occurrences, offset: int, limit: int) -> Occurrences:
    """Up to `limit` occurrences from `offset` on: fewer where their cells would be too many."""
    if limit * max(found.grid.codes.shape) > MAX_PAGE_CELLS:
        cells_so_far = found.lengths[offset : offset + limit].cumsum()
        limit = int(cells_so_far.searchsorted(MAX_PAGE_CELLS, side="right"))
    is_whole = offset == 0 and limit >= len(found)
    return found if is_whole else found.select(slice(offset, offset + limit))


def _masks(found: Occurrences, filters: Filters) -> Iterator[Mask]:
    if filters.words is not None:
        yield found.words.among(filters.words)[found.word_indices]
    if filters.directions:
        yield np.array([each in filters.directions for each in DIRECTIONS])[found.directions]
    if filters.starts:
        yield _marked(found, filters.starts)[found.rows, found.cols]
    if filters.endpoints:
        yield _marked(found, filters.endpoints)[found.endpoints()]
    if filters.cells:
        distances = _distances_to(found, filters.cells)
        yield distances[found.directions, found.rows, found.cols] < found.lengths


def _marked(found: Occurrences, cells: tuple[Cell, ...]) -> Mask:
    marked = np.zeros(found.grid.codes.shape, np.bool_)
    marked[tuple(zip(*cells, strict=True))] = True
    return marked


def _distances_to(found: Occurrences, cells: tuple[Cell, ...]) -> Indices:
    """By direction and start, the steps to the nearest of the cells; very many if there is none."""
    height, width = found.grid.codes.shape
    steps = np.arange(max(height, width))
    distances = np.full((len(STEPS), height, width), len(steps), np.int32)
    for direction, (down, right) in enumerate(STEPS):
        for row, col in cells:
            rows, cols = row - down * steps, col - right * steps
            inside = (rows >= 0) & (rows < height) & (cols >= 0) & (cols < width)
            np.minimum.at(distances[direction], (rows[inside], cols[inside]), steps[inside])
    return distances
