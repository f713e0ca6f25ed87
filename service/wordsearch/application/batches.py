"""Doing many callers' small jobs in one transaction.

A transaction costs far more than a statement in it, and its commit waits for the disk. So jobs that
arrive while a batch is running form the next batch, and the first of them runs it. A lone job
starts at once, and the busier the service is, the less each job costs.
"""

import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from wordsearch.application.lanes import Lanes
from wordsearch.application.turns import Caller, T

Job = TypeVar("Job")


@dataclass(frozen=True, slots=True)
class _Batch:
    jobs: list[Any] = field(default_factory=list)
    results: Future[Sequence[Any]] = field(default_factory=Future)
    waking: threading.Lock = field(default_factory=threading.Lock)


class Batches:
    def __init__(self, lanes: Lanes) -> None:
        self._lanes = lanes
        self._lock = threading.Lock()
        self._next: defaultdict[str, _Batch] = defaultdict(_Batch)

    def run(self, kind: str, work: Callable[[list[Job]], Sequence[T]], job: Job) -> T:
        """This job's own result of `work`, which is given all jobs of its kind in the batch."""
        Caller.current().leave()
        with self._lock:
            batch = self._next[kind]
            index = len(batch.jobs)
            batch.jobs.append(job)
        if index == 0:
            try:  # as a share of its own, since the jobs are those of many
                batch.results.set_result(Caller(kind).run(partial(self._lead, kind, work)))
            except Exception as error:
                batch.results.set_exception(error)
        with batch.waking:  # one at a time: a hundred threads would only fight over the GIL
            result: T = batch.results.result()[index]
        return result

    def _lead(self, kind: str, work: Callable[[list[Job]], Sequence[T]]) -> Sequence[T]:
        with ExitStack() as stack:
            try:
                stack.enter_context(self._lanes.alone_with((self, kind)))
            finally:  # later jobs start a new batch, also if the last one's outage fails this
                with self._lock:
                    batch = self._next.pop(kind)
            return work(batch.jobs)
