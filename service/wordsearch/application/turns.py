"""Taking turns: how a request waits for a place in a lane, and who gets the next one."""

import threading
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar, copy_context
from functools import partial
from typing import TypeVar

from wordsearch.errors import Busy, StorageUnavailable

T = TypeVar("T")

_current: ContextVar["Caller"] = ContextVar("caller")


class CallerGone(Exception):
    """The caller hung up, so nobody waits for the result."""


class Caller:
    """One request. It is in at most one lane, and stays there until it enters another or ends."""

    def __init__(self, share: str) -> None:
        self.share = share  # whom its work counts under: the name of a key, or a play link
        self.gone: Future[None] = Future()
        self.has_written = False  # then it is never refused, which would invite a second write
        self._lane: Lane | None = None
        self._turn = ExitStack()

    @staticmethod
    def current() -> "Caller":
        return _current.get()

    def run(self, work: Callable[[], T]) -> T:
        """The result of the work, done in this thread for this caller."""
        token = _current.set(self)
        try:
            return work()
        finally:
            self.leave()
            _current.reset(token)

    def pipe(self, items: Iterable[T], use: Callable[[T], object]) -> None:
        """Use each item while the next is made, in a second thread that takes its own turns."""
        twin = Caller(self.share)
        twin.gone = self.gone
        with ThreadPoolExecutor(1) as thread:
            using: Future[object] = thread.submit(object)  # nothing to wait for yet
            for item in items:
                self.leave()
                using.result()
                self.has_written = twin.has_written
                using = thread.submit(copy_context().run, twin.run, partial(use, item))
            using.result()
        self.has_written = twin.has_written

    def enter(self, lane: "Lane") -> None:
        """Give up the present turn, and wait for one in that lane. Raises Busy or CallerGone."""
        if lane is not self._lane:
            self.leave()
            self._turn.enter_context(lane.turn(self))
            self._lane = lane

    def leave(self) -> None:
        self._turn.close()
        self._lane = None


class Shares:
    """How much each share holds of something that all need, such as the places in a queue.

    A share gets more only while it holds less than is free. So by itself it gets `most`, which is
    half of the whole, and beside others less. One that holds nothing is always let in.
    """

    def __init__(self, most: int) -> None:
        self._whole = 2 * most
        self._held: dict[str, int] = {}
        self.total = 0

    def has_room(self, share: str) -> bool:
        return share not in self._held or self._held[share] < self._whole - self.total

    def add(self, share: str, amount: int) -> None:
        self.total += amount
        if held := self._held.pop(share, 0) + amount:
            self._held[share] = held


class Lane:
    """A few places for one kind of work, and a queue for each share.

    A free place goes to the share that has the fewest, and among those to the one that has waited
    longest since its last turn.
    """

    def __init__(self, name: str, places: int, queue: int, *, is_slow: bool = False) -> None:
        """`queue` is how many of one share may wait. A slow lane drops a caller who hangs up."""
        self.name, self.places, self.queue = name, places, queue
        self._is_slow = is_slow
        self._lock = threading.Lock()
        self._running: Counter[str] = Counter()
        self._waiting: dict[str, deque[Future[None]]] = {}
        self._queued = Shares(queue)

    @property
    def jobs(self) -> int:
        """How many are running or waiting."""
        with self._lock:
            return self._running.total() + self._queued.total

    @contextmanager
    def turn(self, caller: Caller) -> Iterator[None]:
        """Hold a place throughout the block. Raises Busy or CallerGone.

        If the database fails the block, those who wait fail too, or each would wait out a timeout.
        """
        share = caller.share
        self._wait_for_place(caller)
        try:
            yield
        except StorageUnavailable as outage:
            with self._lock:
                while self._waiting:
                    self._next()[1].set_exception(StorageUnavailable(outage.detail))
            raise
        finally:
            self._pass_on(share)

    def _wait_for_place(self, caller: Caller) -> None:
        share = caller.share
        with self._lock:
            if self._running.total() < self.places:
                self._running[share] += 1
                return
            if not (self._queued.has_room(share) or caller.has_written):
                raise Busy("The service has too much work waiting. Try again soon.")
            place: Future[None] = Future()
            self._waiting.setdefault(share, deque()).append(place)
            self._queued.add(share, 1)
        if self._is_slow:
            wait([place, caller.gone], return_when=FIRST_COMPLETED)
            with self._lock:
                if not place.done():
                    self._unqueue(share, place)
                    raise CallerGone
        place.result()

    def _pass_on(self, share: str) -> None:
        with self._lock:
            self._running -= Counter([share])
            if share in self._waiting:
                self._waiting[share] = self._waiting.pop(share)  # to the back
            if self._waiting:
                share, place = self._next()
                self._running[share] += 1
                place.set_result(None)

    def _next(self) -> tuple[str, Future[None]]:
        """The request whose turn it is, taken off its queue."""
        share = min(self._waiting, key=self._running.__getitem__)
        place = self._waiting[share][0]
        self._unqueue(share, place)
        return share, place

    def _unqueue(self, share: str, place: Future[None]) -> None:
        self._queued.add(share, -1)
        self._waiting[share].remove(place)
        if not self._waiting[share]:
            del self._waiting[share]
