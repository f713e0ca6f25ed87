"""A lane: a few threads, with a bounded queue before them."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from functools import partial
from typing import Any, ParamSpec, TypeVar

from wordsearch.errors import Busy

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# Set for each request: a function that waits until its caller has hung up.
wait_for_hang_up: ContextVar[Callable[[], Awaitable[None]] | None] = ContextVar(
    "wait_for_hang_up", default=None
)


class CallerGone(Exception):
    """The caller hung up, so nobody waits for the result."""


class Lane:
    """Awaiting `lane(work, ...)` runs the work in one of its threads, or raises Busy."""

    def __init__(self, name: str, threads: int, queue: int, *, is_slow: bool = False) -> None:
        """A slow lane drops the waiting work of a caller who hangs up."""
        self.name = name
        self.places = threads + queue
        self._is_slow = is_slow
        self._executor = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._unfinished: set[Future[Any]] = set()

    @property
    def jobs(self) -> int:
        """How many are running or waiting."""
        return len(self._unfinished)

    async def __call__(
        self, work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        if self.jobs >= self.places:
            raise Busy("The service has too much work waiting. Try again soon.")
        future = self._executor.submit(copy_context().run, partial(work, *args, **kwargs))
        self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        result = asyncio.wrap_future(future)
        if self._is_slow and (wait := wait_for_hang_up.get()):
            hang_up: asyncio.Future[Any] = asyncio.ensure_future(wait())
            try:
                await asyncio.wait([result, hang_up], return_when=asyncio.FIRST_COMPLETED)
                if not result.done():
                    raise CallerGone
            finally:
                hang_up.cancel()
                result.cancel()  # takes a waiting job off the queue; a finished one is not changed
        return await result

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)
