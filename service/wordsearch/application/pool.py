"""The process's one work pool, which keeps slow work off the event loop and refuses too much."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextvars import copy_context
from functools import partial
from typing import Any, ParamSpec, TypeVar

from wordsearch.errors import Busy

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_INLINE_BYTES = 4096  # handing this little to a thread costs more than doing it
_LIGHT_BYTES = 32_768


class Lane:
    """A few threads, and a bounded queue before them."""

    def __init__(self, name: str, threads: int, queue: int) -> None:
        self.name = name
        self._executor = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self.places = threads + queue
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
        return await asyncio.wrap_future(future)

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)


class WorkPool:
    """Three lanes, so that quick work waits neither for slow work nor for a stalled database."""

    def __init__(self) -> None:
        self.storage = Lane("storage", threads=8, queue=256)  # a few statements
        self.light = Lane("light", threads=2, queue=256)  # milliseconds of computing
        self.heavy = Lane("heavy", threads=2, queue=32)  # anything longer
        self.lanes = (self.storage, self.light, self.heavy)
        self._process: ProcessPoolExecutor | None = None
        self._process_lock = threading.Lock()

    async def by_size(self, input_bytes: int, work: Callable[[], Result]) -> Result:
        """Do work that uses no database, and whose cost follows the size of its input."""
        if input_bytes <= _INLINE_BYTES:
            return work()
        return await (self.light if input_bytes <= _LIGHT_BYTES else self.heavy)(work)

    def in_process(
        self, work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """From the heavy lane, do work that would hold the GIL for long in another process."""
        with self._process_lock:
            process = self._process = self._process or ProcessPoolExecutor(
                1, multiprocessing.get_context("spawn"), _prepare_process
            )
        try:
            return process.submit(work, *args, **kwargs).result()
        except BrokenProcessPool as error:
            with self._process_lock:
                if self._process is process:
                    self._process = None
            raise Busy("The process that does this work has ended. Try again soon.") from error

    def close(self) -> None:
        for lane in self.lanes:
            lane.close()
        if self._process:
            self._process.shutdown()


def when_parent_ends(action: Callable[[], object]) -> None:
    """In a spawned process, act once the parent is gone, even if it was killed outright."""

    def watch(parent: multiprocessing.process.BaseProcess) -> None:
        parent.join()
        action()

    if parent := multiprocessing.parent_process():
        threading.Thread(target=watch, args=[parent], daemon=True).start()


def _prepare_process() -> None:
    # Ctrl-C and systemd signal every process, and the server must finish its work first.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    when_parent_ends(lambda: os._exit(1))
