import json
import os
import resource
import time
from contextlib import closing
from functools import partial

import psutil
import pytest
from structlog.testing import capture_logs

from wordsearch.application.children import Allowance, ChildLane, JobFailed, JobTooCostly
from wordsearch.application.turns import Caller
from wordsearch.errors import Busy, InvalidPuzzle
from wordsearch.limits import MIB


def refuse():
    raise InvalidPuzzle.at("row_length", "Row 2 is short.")


def lane_of(seconds=300):
    return closing(ChildLane("test", 1, 1, Allowance(seconds, 0, 512 * MIB)))


def run(lane, *job):
    return Caller("ann").run(partial(lane.run, partial(*job)))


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


def hoard():
    held = []
    for _ in range(100):
        held.append(b"x" * 20 * MIB)
        time.sleep(0.01)


def test_a_greedy_job_is_stopped():
    with lane_of() as lane, pytest.raises(JobTooCostly, match="512 MiB"):
        run(lane, hoard)


def test_with_no_file_descriptors_left_the_lane_is_busy():
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    with lane_of() as lane:
        resource.setrlimit(resource.RLIMIT_NOFILE, (0, limits[1]))
        try:
            with pytest.raises(Busy):
                run(lane, os.getpid)
        finally:
            resource.setrlimit(resource.RLIMIT_NOFILE, limits)

        assert run(lane, os.getpid) != os.getpid()


def test_a_child_ends_only_once_it_has_been_idle_for_long():
    with lane_of() as lane:
        first = run(lane, os.getpid)
        lane.end_idle_children(3600)
        assert run(lane, os.getpid) == first

        lane.end_idle_children(0)

        assert not psutil.pid_exists(first)
        assert run(lane, os.getpid) != first


def chatter():
    os.write(1, b"libpng warning\n")
    os.write(2, b"thread panicked\n")
    raise KeyError


def test_a_childs_libraries_put_nothing_but_json_into_the_log(capfd):
    with capture_logs(), lane_of() as lane, pytest.raises(JobFailed):
        run(lane, chatter)

    printed = capfd.readouterr()
    assert (printed.out, json.loads(printed.err)["event"]) == ("", "job_failed")
