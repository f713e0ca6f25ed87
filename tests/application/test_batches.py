import asyncio
from contextlib import closing

from wordsearch.application.batches import Batches
from wordsearch.application.lanes import Lane
from wordsearch.errors import Busy, StorageUnavailable


def in_rounds(work, *rounds):
    """The results and errors of each round's jobs, which are sent at once."""

    async def send():
        with closing(Lane("storage", threads=1, queue=2)) as lane:
            batches = Batches(None, lane)
            return [
                await asyncio.gather(*(batches(work, job) for job in jobs), return_exceptions=True)
                for jobs in rounds
            ]

    return asyncio.run(send())


def test_jobs_sent_at_once_share_a_batch_and_too_many_are_refused():
    [[*results, excess]] = in_rounds(lambda _, jobs: [(it, len(jobs)) for it in jobs], "abcd")

    assert results == [("a", 3), ("b", 3), ("c", 3)]
    assert isinstance(excess, Busy)


def test_a_failure_reaches_its_whole_batch_and_no_later_one():
    def work(_database, jobs):
        if "x" in jobs:
            raise StorageUnavailable("It is down.")
        return jobs

    failed, later = in_rounds(work, "ax", "b")

    assert ([type(each) for each in failed], later) == ([StorageUnavailable] * 2, ["b"])
