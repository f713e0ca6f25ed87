import asyncio
import threading
from contextlib import closing

import pytest

from wordsearch.application.lanes import Lane
from wordsearch.application.pool import WorkPool
from wordsearch.errors import Busy
from wordsearch.logs import request_id


@pytest.fixture
def pool():
    with closing(WorkPool()) as pool:
        yield pool


def test_a_job_keeps_its_place_until_it_ends_even_if_its_caller_gives_up():
    begun, release = threading.Event(), threading.Event()

    async def abandon(lane):
        job = asyncio.create_task(lane(lambda: (begun.set(), release.wait())))
        await asyncio.to_thread(begun.wait)
        job.cancel()
        await asyncio.wait([job])
        try:
            with pytest.raises(Busy):
                await lane(int)
        finally:
            release.set()

    with closing(Lane("test", threads=1, queue=0)) as lane:
        asyncio.run(abandon(lane))

    assert lane.jobs == 0


@pytest.mark.parametrize(
    ("size", "thread"), [(100, "MainThread"), (20_000, "light"), (1_000_000, "heavy")]
)
def test_work_runs_where_its_size_calls_for_and_knows_its_request(pool, size, thread):
    async def request():
        request_id.set("mine")
        return await pool.by_size(size, lambda: (threading.current_thread(), request_id.get()))

    ran_in, known_id = asyncio.run(request())

    assert (ran_in.name.partition("_")[0], known_id) == (thread, "mine")
