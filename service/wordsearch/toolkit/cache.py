"""The process's one cache, bounded in bytes. It holds only what can be made again."""

import gc
import sys
import threading
from collections.abc import Callable, Hashable
from enum import Enum
from operator import itemgetter
from types import FunctionType, ModuleType
from typing import Any, TypeVar

import numpy as np
from cachetools import LRUCache

T = TypeVar("T")

_ENTRY_BYTES = 1024  # the key and the bookkeeping
_OBJECT_BYTES = 16  # what the allocator adds
_SHARED = (type, ModuleType, FunctionType, Enum)


class Cache:
    """Least recently used entries make room. Safe to use from any thread."""

    def __init__(self, max_bytes: int) -> None:
        self._entries: LRUCache[Hashable, tuple[Any, int]] = LRUCache(max_bytes, itemgetter(1))
        self._lock = threading.Lock()

    @property
    def nbytes(self) -> int:
        return int(self._entries.currsize)

    def get(self, key: Hashable) -> Any | None:
        with self._lock:
            return self._entries.get(key, (None, 0))[0]

    def get_or_make(self, key: Hashable, make: Callable[[], T]) -> T:
        """The value that all callers share, so nobody may change it."""
        value: T | None = self.get(key)
        if value is None:
            value = make()
            self.put(key, value)
        return value

    def take(self, key: Hashable) -> Any | None:
        """Remove and return a value, which is then the caller's own to change and put back."""
        with self._lock:
            return self._entries.pop(key, (None, 0))[0]

    def put(self, key: Hashable, value: object) -> None:
        size = _ENTRY_BYTES + bytes_held_by(value)
        if size <= self._entries.maxsize:
            with self._lock:
                self._entries[key] = value, size


def bytes_held_by(value: object) -> int:
    """The memory of a value and of all that it refers to, so that no field can go uncounted."""
    seen: set[int] = set()
    total, waiting = 0, [value]
    while waiting:
        each = waiting.pop()
        while isinstance(each, np.ndarray) and isinstance(each.base, np.ndarray):
            each = each.base  # a view keeps its whole array
        if id(each) in seen or isinstance(each, _SHARED):
            continue
        seen.add(id(each))
        total += _OBJECT_BYTES + _own_bytes(each)
        # The collector is not told of a dict's keys if they are all strings.
        waiting += (*each, *each.values()) if type(each) is dict else gc.get_referents(each)
    return total


def _own_bytes(value: object) -> int:
    size = sys.getsizeof(value)
    if isinstance(value, np.ndarray):
        return max(size, value.nbytes)  # a kernel's array does not own its memory
    if isinstance(value, str) and not value.isascii():
        return size + 3 * len(value)  # it keeps a copy in UTF-8 once it has been written as JSON
    return size
