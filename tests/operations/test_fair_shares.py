"""What one key or link does to a lane, the others hardly notice."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from tests.api.checks import refusal
from tests.api.rover_calls import answer
from tests.api.test_play_links import link_to
from tests.operations.calls import PUZZLE
from tests.operations.test_overload import LARGE_FILE, occupied
from tests.postgres import running_postgres
from tests.server import serving, wait_until
from wordsearch.api import bodies, threads
from wordsearch.limits import MIB

CLASS_SET = {"puzzles": [{"generate": {}, "copies": 2}]}


def waits_its_turn(lane, share, flooder, other):
    """Whether `other` is served from behind a full queue, past which `flooder` is refused."""
    with ThreadPoolExecutor() as pool, occupied(lane, share=share) as jobs:
        refusal(flooder(), 503, "busy")
        waiting = pool.submit(other)
        wait_until(lambda: lane.jobs > jobs or waiting.done(), "the request to queue")
    return waiting.result().is_success


@pytest.mark.parametrize(
    ("lane", "path", "body"),
    [
        ("storage", "/v1/puzzles", PUZZLE),
        ("light", "/v1/validate", PUZZLE),
        ("heavy", "/v1/generate", {}),
        ("rover", "/v1/rover/maps", {"width": 64, "height": 64}),
        ("sheets", "/v1/convert?to=svg", PUZZLE),
        ("short_books", "/v1/sets", CLASS_SET),
        ("books", "/v1/sets", {"puzzles": [{"generate": {}, "copies": 41}]}),
        ("documents", "/v1/validate", {"text": "<!doctype html><table>"}),
        ("checks", "/v1/check", {"text": "WORDSEARCH 3 1 CAT {CAT}".ljust(100_000)}),
        ("pictures", "/v1/validate?format=picture", {"text": "no picture"}),
    ],
)
def test_no_key_can_fill_a_queue(people, lane, path, body):
    ann, bob, visitor = people
    calls = (partial(each.post, path, json=body) for each in (ann, bob))

    assert waits_its_turn(getattr(visitor.services.lanes, lane), "ann", *calls)


@pytest.mark.parametrize("has_keys", [True, False])
def test_players_count_under_their_link(people, client, has_keys):
    owner, player = (people[0], people[2]) if has_keys else (client, client)
    flooded, other = (link_to(owner, "sample").play_id for _ in range(2))
    lane, qr = player.services.lanes.light, "/v1/links/{}/qr"
    flooder = partial(player.get, qr.format(flooded))

    assert waits_its_turn(lane, flooded, flooder, partial(player.get, qr.format(other)))
    assert waits_its_turn(lane, flooded, flooder, partial(owner.post, "/v1/validate", json=PUZZLE))


def test_short_books_leave_a_child_for_single_pages(client):
    with occupied(client.services.lanes.short_books):
        assert client.post("/v1/convert?to=pdf", json=PUZZLE).is_success
        assert client.post("/v1/books", json={"puzzles": [PUZZLE]}).is_success
        refusal(client.post("/v1/books", json=CLASS_SET), 503, "busy")


@pytest.mark.parametrize(
    "bound",
    [(bodies, "_BUDGET_BYTES", 4 * MIB), (threads, "_MOST_REQUESTS", 4)],
    ids=["uploads", "threads"],
)
def test_no_key_can_take_all_memory_for_uploads_or_all_threads(serve, monkeypatch, bound):
    monkeypatch.setattr(*bound)
    client = serve(api_keys="ann:a,bob:b", max_file_bytes=MIB, max_document_bytes=MIB // 2)
    lane = client.services.lanes.heavy

    def solve(secret):
        return client.post(
            "/v1/solve", content=LARGE_FILE, headers={"Authorization": f"Bearer {secret}"}
        )

    with ThreadPoolExecutor(12) as pool, occupied(lane) as jobs:
        sent = []
        for secret in "aaaaaaaaaab":
            sent.append(pool.submit(solve, secret))
            wait_until(lambda: lane.jobs - jobs + sum(it.done() for it in sent) == len(sent), "it")

    assert [each.result().status_code for each in (sent[0], *sent[-2:])] == [200, 503, 200]


def test_a_frozen_database_holds_no_place_for_computing():
    large = {"grid": ["A" * 200] * 200, "words": ["cat"]}
    with running_postgres() as postgres, serving(database_url=postgres.new_database()) as client:
        lanes, stored = client.services.lanes, client.post("/v1/puzzles", json=large).json()["id"]
        calls = [
            partial(client.post, "/v1/puzzles", json=large),
            partial(client.post, "/v1/books", json={"puzzles": [{"id": stored}]}),
            partial(client.post, "/v1/rover/maps", json={"width": 2048, "height": 2048}),
            partial(client.post, "/v1/rover/maps", json={"width": 64, "height": 64}),
        ]
        with ThreadPoolExecutor(8) as pool, postgres.frozen():
            waiting = [pool.submit(call) for call in calls * 2]
            wait_until(lambda: lanes.storage.jobs == 8, "the requests to reach the database")

            assert [lane.name for lane in lanes.all if lane.jobs] == ["storage"]
            assert answer(client.post("/v1/generate"))["occurrences"]
            assert not any(each.done() for each in waiting)
