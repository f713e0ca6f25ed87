"""The process's one cache, bounded in bytes. It holds only what can be made again."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, Protocol, TypeVar

from cachetools import LRUCache

_ENTRY_OVERHEAD = 2048  # the key, the bookkeeping, and the Python objects around the arrays


class Weighed(Protocol):
    @property
    def nbytes(self) -> int: ...


Value = TypeVar("Value", bound=Weighed)


class Cache:
    """Least recently used entries make room. Safe to use from any thread."""

    def __init__(self, max_bytes: int) -> None:
        self._entries: LRUCache[Hashable, Any] = LRUCache(max_bytes, getsizeof=_weight)
        self._lock = threading.Lock()

    @property
    def nbytes(self) -> int:
        return int(self._entries.currsize)

    def get(self, key: Hashable) -> Any | None:
        with self._lock:
            return self._entries.get(key)

    def get_or_make(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """The value that all callers share, so nobody may change it."""
        value: Value | None = self.get(key)
        if value is None:
            value = make()
            self.put(key, value)
        return value

    def take(self, key: Hashable) -> Any | None:
        """Remove and return a value, which is then the caller's own to change and put back."""
        with self._lock:
            return self._entries.pop(key, None)

    def put(self, key: Hashable, value: Weighed) -> None:
        if _weight(value) <= self._entries.maxsize:
            with self._lock:
                self._entries[key] = value


def _weight(value: Weighed) -> int:
    return value.nbytes + _ENTRY_OVERHEAD
