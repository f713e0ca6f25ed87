import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from tests.server import wait_until
from wordsearch.application.batches import Batches
from wordsearch.application.lanes import Lanes
from wordsearch.application.turns import Caller
from wordsearch.errors import StorageUnavailable


def around_a_slow_batch(work):
    """The outcomes of a job, of three that arrive while it runs, and of one after them all."""
    batches, running, release = Batches(Lanes()), threading.Event(), threading.Event()

    def slowly(jobs):
        running.set()
        release.wait()
        return work(jobs)

    with ThreadPoolExecutor(4) as threads:

        def send(job):
            return threads.submit(Caller("ann").run, partial(batches.run, "test", slowly, job))

        sent = [send("a")]
        running.wait()
        sent += map(send, "bcd")
        wait_until(lambda: len(batches._next["test"].jobs) == 3, "the jobs to arrive")
        release.set()
        outcomes = [each.exception() or each.result() for each in sent]
        return [*outcomes, send("e").result()]


def test_jobs_that_arrive_during_a_batch_share_the_next():
    outcomes = around_a_slow_batch(lambda jobs: [f"{job}{len(jobs)}" for job in jobs])

    assert outcomes == ["a1", "b3", "c3", "d3", "e1"]


def test_an_outage_reaches_its_batch_and_those_who_wait_but_no_later_one():
    def work(jobs):
        if "a" in jobs:
            raise StorageUnavailable("It is down.")
        return jobs

    *failed, later = around_a_slow_batch(work)

    assert ([type(each) for each in failed], later) == ([StorageUnavailable] * 4, "e")
