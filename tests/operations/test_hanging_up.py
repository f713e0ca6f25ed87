"""Long work delays no short work, and ends when its caller goes."""

import json
from contextlib import ExitStack

import psutil
import pytest

from tests.checking.planting import zip_of
from tests.operations.calls import PUZZLE, connect, post_head
from tests.operations.test_overload import occupied
from tests.server import wait_until
from wordsearch.toolkit import generating

LARGEST_BOOK = {"puzzles": [{"generate": {"width": 44, "height": 44, "count": 100}, "copies": 500}]}


def posted(client, path, content):
    """An open connection on which the request has been sent."""
    connection, body = connect(client), json.dumps(content).encode()
    connection.sendall(post_head(path, len(body)) + body)
    return connection


def test_books_delay_nothing_else_and_end_when_their_callers_go(client):
    books = client.services.lanes.books
    assert client.post("/v1/convert?to=pdf", json=PUZZLE).is_success
    others = set(psutil.Process().children())

    with ExitStack() as callers:
        for _ in range(4):
            callers.enter_context(posted(client, "/v1/books", LARGEST_BOOK))
        wait_until(lambda: set(psutil.Process().children()) - others, "a child to start")
        wait_until(lambda: books.jobs == 4, "the books to queue")
        [child] = set(psutil.Process().children()) - others

        assert client.post("/v1/generate").is_success
        assert client.post("/v1/convert?to=pdf", json=PUZZLE).is_success
        assert client.post("/v1/books", json={"puzzles": [PUZZLE]}).is_success
        assert books.jobs == 4

    wait_until(lambda: books.jobs == 0, "the books to be dropped")
    assert not child.is_running()  # a child that finishes its job stays
    assert 'route="/v1/books",status="499"} 4.0' in client.get("/metrics").text


def test_waiting_work_is_dropped_when_its_caller_goes(client, monkeypatch):
    started = []
    monkeypatch.setattr(generating, "generate", lambda *job: started.append(job))
    lane = client.services.lanes.heavy

    with occupied(lane, free_places=1) as jobs:
        with posted(client, "/v1/generate", {}):
            wait_until(lambda: lane.jobs > jobs, "the request to queue")
        wait_until(lambda: lane.jobs == jobs, "the request to be dropped")

    assert started == []


@pytest.mark.parametrize("path", ["/v1/check", "/v1/import"])
def test_long_checks_delay_nothing_else_and_end_when_their_callers_go(client, path):
    checks = client.services.lanes.checks
    slow = json.dumps({"grid": ["AB" * 128] * 256, "words": ["AB" * n for n in range(1, 20)]})
    archive = zip_of(dict.fromkeys(map(str, range(7000)), slow))

    with ExitStack() as callers:
        for _ in range(3):
            callers.enter_context(connect(client)).sendall(post_head(path, len(archive)) + archive)
        wait_until(lambda: checks.jobs == 3, "the checks to queue")

        assert client.post("/v1/check", json=PUZZLE).is_success
        assert client.post("/v1/check", json={"text": "<!doctype html><table>"}).is_success
        assert client.post("/v1/puzzles", json=PUZZLE).is_success

    dropped = f'route="{path}",status="499"}} 3.0'
    wait_until(lambda: dropped in client.get("/metrics").text, "the checks to be dropped")
    assert checks.jobs == 0
