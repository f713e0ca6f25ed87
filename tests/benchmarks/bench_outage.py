"""How long callers wait while PostgreSQL is frozen, directly and behind PgBouncer."""

import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from tests.api.rover_calls import answer, at_once
from tests.benchmarks.measure import goal
from tests.operations.calls import PUZZLE
from tests.postgres import running_postgres
from tests.server import client_for, running

CALLERS = 60
LARGE = {"grid": ["AB" * 100] * 200, "words": ["cat"]}


def run():
    with running_postgres() as postgres:
        url = postgres.new_database()
        while_frozen("Frozen", postgres, url)
        with postgres.behind_pgbouncer(url) as pooled_url:
            while_frozen("Frozen behind PgBouncer", postgres, pooled_url)


def generating(client):
    """The mean, in which a single long wait would show."""
    made = [client.post("/v1/generate", json={"seed": 1}).raise_for_status() for _ in range(20)]
    return statistics.mean(each.elapsed.total_seconds() for each in made)


def while_frozen(name, postgres, url):
    with (
        tempfile.TemporaryDirectory() as folder,
        running(folder, database_url=url) as server,
        client_for(server.url) as client,
        ThreadPoolExecutor(CALLERS) as threads,
    ):
        at_once(lambda _: answer(client.get("/v1/puzzles")), 50)  # fills the pool of connections
        alone = generating(client)
        with postgres.frozen():
            calls = [
                threads.submit(client.post, "/v1/puzzles", json=(PUZZLE, LARGE)[number % 2])
                for number in range(CALLERS)
            ]
            readiness = client.get("/readyz")
            beside = generating(client)
            started = time.perf_counter()
            server.process.terminate()
            server.process.wait()
            stopping = time.perf_counter() - started
    answers = [call.result() for call in calls]
    assert {each.status_code for each in [*answers, readiness]} == {503}
    slowest = max(each.elapsed for each in answers).total_seconds()
    goal(f"{name}: the slowest of {CALLERS} refusals", slowest, "s", at_most=15)
    goal(f"{name}: a generate, against one before", beside / alone, "x", at_most=3)
    goal(f"{name}: /readyz", readiness.elapsed.total_seconds(), "s", at_most=3)
    goal(f"{name}: from SIGTERM to the end", stopping, "s", at_most=30)
