from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.server import wait_until
from wordsearch.application.turns import Caller, CallerGone, Lane, Shares
from wordsearch.errors import Busy, StorageUnavailable


@contextmanager
def queueing(lane, served):
    """Yields a function that sends a caller into the lane, and returns once it has arrived."""

    def visit(caller):
        with lane.turn(caller):
            served.append(caller.share)

    def send(caller):
        before = lane.jobs
        sent = threads.submit(visit, caller)
        wait_until(lambda: lane.jobs > before or sent.done(), "the caller to queue")
        return sent

    with ThreadPoolExecutor(100) as threads:
        yield send


def test_shares_take_turns_and_a_newcomer_goes_before_the_one_just_served():
    lane, served = Lane("test", 1, queue=8), []
    with queueing(lane, served) as send, lane.turn(Caller("a")):
        for share in "aaaabbc":
            send(Caller(share))

    assert "".join(served) == "bcabaaa"


def test_a_place_goes_to_the_share_that_has_the_fewest():
    lane, served = Lane("test", 2, queue=8), []
    with queueing(lane, served) as send, lane.turn(Caller("a")):
        with lane.turn(Caller("c")):
            sent = [send(Caller(share)) for share in "abb"]
        for each in sent:
            each.result()

    assert "".join(served) == "bba"


def test_however_many_shares_flood_a_queue_another_gets_in():
    lane = Lane("test", 1, queue=4)
    with queueing(lane, []) as send, lane.turn(Caller("a")):
        floods = [send(Caller(share)) for share in "abcdef" for _ in range(5)]
        newcomer = send(Caller("z"))

    assert [type(each.exception()) for each in floods[3:5]] == [type(None), Busy]
    assert sum(each.exception() is None for each in floods) == 4 + 2 + 1 + 1 + 1 + 1
    assert (newcomer.exception(), lane.jobs) == (None, 0)


def test_a_request_that_has_written_is_not_refused():
    lane, writer = Lane("test", 1, queue=1), Caller("a")
    writer.has_written = True
    with queueing(lane, []) as send, lane.turn(Caller("a")):
        sent = [send(caller) for caller in (Caller("a"), Caller("a"), writer)]

    assert [type(each.exception()) for each in sent] == [type(None), Busy, type(None)]


@pytest.mark.parametrize("is_slow", [True, False])
def test_only_a_slow_lane_drops_a_caller_who_hangs_up(is_slow):
    lane, caller = Lane("test", 1, queue=1, is_slow=is_slow), Caller("a")
    with queueing(lane, []) as send, lane.turn(Caller("a")):
        sent = send(caller)
        caller.gone.set_result(None)
        wait_until(lambda: sent.done() or not is_slow, "the caller to be dropped")

    assert (isinstance(sent.exception(), CallerGone), lane.jobs) == (is_slow, 0)


def test_an_outage_fails_those_who_wait_and_none_who_come_later():
    lane, served = Lane("test", 1, queue=4), []
    with queueing(lane, served) as send:
        with pytest.raises(StorageUnavailable), lane.turn(Caller("a")):  # noqa: PT012
            waiting = [send(Caller(share)) for share in "ab"]
            raise StorageUnavailable("It is down.")
        send(Caller("c"))

    assert ([type(each.exception()) for each in waiting], served) == (
        [StorageUnavailable] * 2,
        ["c"],
    )


def test_a_request_is_in_one_lane_at_a_time_and_in_none_once_it_ends():
    first, second, caller = Lane("first", 1, queue=1), Lane("second", 1, queue=1), Caller("a")

    def jobs_after(lane):
        caller.enter(lane)
        return first.jobs, second.jobs

    seen = caller.run(lambda: [jobs_after(lane) for lane in (first, first, second)])

    assert (seen, second.jobs) == ([(1, 0), (1, 0), (0, 1)], 0)


def test_a_share_that_gives_all_back_is_as_new():
    shares = Shares(most=10)
    shares.add("a", 10)
    assert (shares.has_room("a"), shares.has_room("b")) == (False, True)

    shares.add("a", -10)

    assert (shares.has_room("a"), shares.total) == (True, 0)
