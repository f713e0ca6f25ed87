import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.api.checks import refusal
from tests.api.rover_calls import MAPS, advance, answer, dirt_map, new_search
from tests.operations.calls import PUZZLE, connect, post_head
from tests.server import wait_until
from wordsearch.api import bodies
from wordsearch.application.services import DEFAULT_OWNER
from wordsearch.application.turns import Caller
from wordsearch.limits import MIB

LARGE_FILE = b"WORDSEARCH 3 1 CAT {CAT}".ljust(MIB)


@contextmanager
def occupied(lane, free_places=0, share=DEFAULT_OWNER):
    """Fill a lane, and a share's queue, with work that lasts as long as the block."""
    release = threading.Event()
    count = lane.places + lane.queue - free_places

    def hold():
        with lane.turn(Caller(share)):
            release.wait()

    wait_until(lambda: lane.jobs == 0, "earlier work to end")
    holders = [threading.Thread(target=hold) for _ in range(count)]
    try:
        for holder in holders:
            holder.start()
        wait_until(lambda: lane.jobs == count, "the lane to fill")
        yield count
    finally:
        release.set()
        for holder in holders:
            holder.join()


@pytest.mark.parametrize(
    ("lane", "path", "body"),
    [
        ("heavy", "/v1/solve", {"content": LARGE_FILE}),
        ("heavy", "/v1/generate", {}),
        ("sheets", "/v1/convert?to=svg", {"json": PUZZLE}),
        ("sheets", "/v1/books", {"json": {"puzzles": [PUZZLE]}}),
        ("heavy", MAPS, {"json": {"width": 2048, "height": 2048}}),
    ],
)
def test_heavy_work_past_the_queue_is_told_to_come_back(client, lane, path, body):
    with occupied(getattr(client.services.lanes, lane)):
        refused = client.post(path, **body)

    refusal(refused, 503, "busy")
    assert int(refused.headers["retry-after"]) > 0
    assert client.post(path, **body).is_success


def test_a_long_search_that_is_refused_has_not_moved(client):
    search = new_search(client, dirt_map(client, 2048), (0, 0), (2047, 2047))

    with occupied(client.services.lanes.heavy):
        refusal(client.post(f"{search}/advance", json={"operations": 5}), 503, "busy")

    assert advance(client, search, operations=5)["operations"] == 5


def test_heavy_work_within_the_queue_waits_its_turn(client):
    lane = client.services.lanes.heavy
    with ThreadPoolExecutor() as threads, occupied(lane, free_places=1) as jobs:
        waiting = threads.submit(client.post, "/v1/generate")
        wait_until(lambda: lane.jobs > jobs, "the request to queue")
        assert not waiting.done()

    assert waiting.result().status_code == 200


def test_small_work_and_probes_pass_a_full_queue(client):
    with occupied(client.services.lanes.heavy):
        assert answer(client.post("/v1/solve", json=PUZZLE))["total"] == 2
        assert answer(client.post("/v1/solve", content=LARGE_FILE[:20_000]))["total"] == 1
        assert client.post("/v1/puzzles", json=PUZZLE).status_code == 201
        assert client.get("/readyz").status_code == 200
        assert 'wordsearch_jobs{lane="heavy"} 34.0' in client.get("/metrics").text


def test_solving_passes_a_stalled_database(client):
    with occupied(client.services.lanes.storage):
        refusal(client.get("/v1/puzzles"), 503, "busy")
        assert answer(client.post("/v1/solve", content=LARGE_FILE))["total"] == 1


def test_uploads_share_a_budget_that_small_ones_pass(serve, monkeypatch):
    monkeypatch.setattr(bodies, "_BUDGET_BYTES", 8 * MIB)
    monkeypatch.setattr(bodies, "_PATIENCE_SECONDS", 300)
    client = serve(max_file_bytes=MIB, max_document_bytes=MIB)
    lane = client.services.lanes.heavy

    with ThreadPoolExecutor(8) as threads, occupied(lane, free_places=9) as jobs:
        held = [threads.submit(client.post, "/v1/solve", content=LARGE_FILE) for _ in range(8)]
        wait_until(lambda: lane.jobs == jobs + 8, "the uploads to arrive")

        refusal(client.post("/v1/solve", content=LARGE_FILE), 503, "busy")
        assert client.post("/v1/solve", json=PUZZLE).status_code == 200

    assert [each.result().status_code for each in held] == [200] * 8
    with connect(client) as declaring:
        declaring.sendall(post_head("/v1/books", 16 * MIB))
        assert client.post("/v1/solve", content=LARGE_FILE).status_code == 200
