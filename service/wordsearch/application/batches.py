"""Doing many callers' small jobs in one transaction.

A transaction costs far more than a statement in it, and its commit waits for the disk. So jobs that
arrive while a batch is running form the next batch. A lone job starts at once, and the busier the
service is, the less each job costs.
"""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from wordsearch.application.lanes import Lane, Result
from wordsearch.errors import Busy
from wordsearch.storage.database import Database

Job = TypeVar("Job")
Work = Callable[[Database, list[Job]], Sequence[Result]]


class Batches:
    """Awaiting `batches(work, job)` gives the job's own result of `work(database, jobs)`."""

    def __init__(self, database: Database, lane: Lane) -> None:
        self._database, self._lane = database, lane
        self._waiting: dict[Work[Any, Any], list[tuple[Any, asyncio.Future[Any]]]] = {}
        self._running: dict[Work[Any, Any], asyncio.Task[None]] = {}

    async def __call__(self, work: Work[Job, Result], job: Job) -> Result:
        waiting = self._waiting.setdefault(work, [])
        if len(waiting) >= self._lane.places:
            raise Busy("The service has too much work waiting. Try again soon.")
        result: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        waiting.append((job, result))
        if work not in self._running:
            self._running[work] = asyncio.create_task(self._run_until_none_wait(work))
        return await result

    async def _run_until_none_wait(self, work: Work[Any, Any]) -> None:
        try:
            while batch := self._waiting.pop(work, []):
                values = await self._lane(work, self._database, [job for job, _ in batch])
                for (_, result), value in zip(batch, values, strict=True):
                    if not result.done():  # its request may have been cancelled
                        result.set_result(value)
        except Exception as error:
            # Those that wait fail too: on a frozen database they would wait as long again.
            for _, result in batch + self._waiting.pop(work, []):
                if not result.done():
                    result.set_exception(error)
        finally:
            del self._running[work]
