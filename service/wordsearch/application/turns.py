"""Requests for one resource taking turns on the event loop, where waiting holds no thread."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from wordsearch.errors import Busy, StorageUnavailable

_MAX_WAITING = 256


@dataclass(slots=True)
class _Queue:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0
    outages: int = 0


_queues: dict[tuple[asyncio.AbstractEventLoop, str], _Queue] = {}


@asynccontextmanager
async def turn_for(resource_id: str) -> AsyncIterator[None]:
    """Enter the block once all earlier callers with this id have left it. Raises Busy.

    If the database fails one caller, those behind it fail too, or each would wait out a timeout.
    """
    key = asyncio.get_running_loop(), resource_id
    queue = _queues.setdefault(key, _Queue())
    if queue.length > _MAX_WAITING:
        raise Busy("Too many requests for this are waiting. Try again soon.")
    outages_before = queue.outages
    queue.length += 1
    try:
        async with queue.lock:
            if queue.outages > outages_before:
                raise StorageUnavailable("The database can't be used now. Try again soon.")
            try:
                yield
            except StorageUnavailable:
                queue.outages += 1
                raise
    finally:
        queue.length -= 1
        if not queue.length:
            del _queues[key]
