"""A puzzle or a request that a Python program holds in collections of any kind."""

from collections.abc import Iterable, Mapping

import numpy as np

from wordsearch.core.puzzle import Puzzle
from wordsearch.formats.reader import read_json_value


def puzzle_of(**fields: object) -> Puzzle:
    """The puzzle with these fields of the `json` format. Raises InvalidPuzzle."""
    return read_json_value(as_json(fields)).puzzle


def as_json(value: object) -> object:
    """The value with dicts and lists for its collections, and plain numbers for NumPy's.

    A set is sorted, since a seed must give one puzzle.
    """
    if isinstance(value, str):
        return str.__str__(value)  # the plain text of a subclass, such as NumPy's
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, Mapping):
        return {key: as_json(each) for key, each in value.items()}
    if isinstance(value, set | frozenset):
        value = sorted(value, key=str)
    return [as_json(each) for each in value] if isinstance(value, Iterable) else value
