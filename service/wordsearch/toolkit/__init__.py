"""The use cases that need no database, pool or event loop.

`solving`, `generating` and `exporting` are plain functions. The routes, the commands and the
public Python API all call them, so the three give the same results.
"""

import functools
from collections.abc import Callable
from pathlib import Path

from wordsearch.limits import DEFAULT_MAX_AXIS, MIB
from wordsearch.toolkit.cache import Cache
from wordsearch.toolkit.dictionaries import Dictionaries

_CACHE_BYTES = 256 * MIB


class Toolkit:
    """What the use cases share: the operator's word lists, fonts and largest grid, and a cache."""

    def __init__(
        self,
        dictionary_folder: Path | None = None,
        font_folder: Path | None = None,
        max_axis: int = DEFAULT_MAX_AXIS,
    ) -> None:
        self._arguments = dictionary_folder, font_folder, max_axis
        self.font_folder = font_folder
        self.max_axis = max_axis
        self.cache = Cache(_CACHE_BYTES)
        self.dictionaries = Dictionaries(dictionary_folder, self.cache)

    def __reduce__(self) -> tuple[Callable[..., "Toolkit"], tuple[object, ...]]:
        """A child process that is sent a toolkit uses its own, with the same arguments."""
        return shared_toolkit, self._arguments


@functools.cache
def shared_toolkit(
    dictionary_folder: Path | None = None,
    font_folder: Path | None = None,
    max_axis: int = DEFAULT_MAX_AXIS,
) -> Toolkit:
    return Toolkit(dictionary_folder, font_folder, max_axis)
