import asyncio
import os
import resource
import sys
import time
from contextlib import closing

import psutil
import pytest

from wordsearch.application.processes import Allowance, JobFailed, JobTooCostly, ProcessLane
from wordsearch.errors import Busy, InvalidPuzzle
from wordsearch.limits import MIB


def refuse():
    raise InvalidPuzzle.at("row_length", "Row 2 is short.")


def lane_of(seconds=300):
    return closing(ProcessLane("test", 1, 1, Allowance(seconds, 512 * MIB, niceness=0)))


def run(lane, *job):
    return asyncio.run(lane(*job))


def test_a_child_stays_for_the_next_job_even_after_a_refusal():
    with lane_of() as lane:
        child = run(lane, os.getpid)
        with pytest.raises(InvalidPuzzle) as raised:
            run(lane, refuse)

        assert [each.code for each in raised.value.findings] == ["row_length"]
        assert run(lane, os.getpid) == child != os.getpid()

    assert not psutil.pid_exists(child)


@pytest.mark.parametrize("job", [(os._exit, 1), (int, "x")], ids=["crash", "error"])
def test_a_job_that_fails_costs_only_itself(job):
    with lane_of() as lane:
        first = run(lane, os.getpid)
        with pytest.raises(JobFailed):
            run(lane, *job)

        assert run(lane, os.getpid) != first


def test_a_child_that_died_between_jobs_costs_none():
    with lane_of() as lane:
        first = psutil.Process(run(lane, os.getpid))
        first.kill()
        while first.status() != psutil.STATUS_ZOMBIE or first.num_threads() > 1:
            time.sleep(0.01)

        assert run(lane, os.getpid) != first.pid


def test_an_endless_job_is_stopped():
    with lane_of(seconds=0.2) as lane, pytest.raises(JobTooCostly, match="seconds"):
        run(lane, time.sleep, 3600)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_a_greedy_job_is_stopped():
    with lane_of() as lane, pytest.raises(JobTooCostly, match="512 MiB"):
        run(lane, bytearray, 600 * MIB)


def test_with_no_file_descriptors_left_the_lane_is_busy():
    async def without_descriptors(lane):
        limits = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (0, limits[1]))
        try:
            await lane(os.getpid)
        finally:
            resource.setrlimit(resource.RLIMIT_NOFILE, limits)

    with lane_of() as lane:
        with pytest.raises(Busy):
            asyncio.run(without_descriptors(lane))

        assert run(lane, os.getpid) != os.getpid()
