"""How long callers wait while PostgreSQL is frozen, directly and behind PgBouncer."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from tests.api.rover_calls import answer, at_once
from tests.benchmarks.measure import goal
from tests.operations.calls import PUZZLE
from tests.postgres import running_postgres
from tests.server import client_for, running

CALLERS = 60


def run():
    with running_postgres() as postgres:
        url = postgres.new_database()
        while_frozen("Frozen", postgres, url)
        with postgres.behind_pgbouncer(url) as pooled_url:
            while_frozen("Frozen behind PgBouncer", postgres, pooled_url)


def while_frozen(name, postgres, url):
    with (
        tempfile.TemporaryDirectory() as folder,
        running(folder, database_url=url) as server,
        client_for(server.url) as client,
        ThreadPoolExecutor(CALLERS) as threads,
    ):
        at_once(lambda _: answer(client.get("/v1/puzzles")), 50)  # fills the pool of connections
        with postgres.frozen():
            calls = [
                threads.submit(client.post, "/v1/puzzles", json=PUZZLE) for _ in range(CALLERS)
            ]
            readiness = client.get("/readyz")
            started = time.perf_counter()
            server.process.terminate()
            server.process.wait()
            stopping = time.perf_counter() - started
    answers = [call.result() for call in calls]
    assert {each.status_code for each in [*answers, readiness]} == {503}
    slowest = max(each.elapsed for each in answers).total_seconds()
    goal(f"{name}: the slowest of {CALLERS} refusals", slowest, "s", at_most=15)
    goal(f"{name}: /readyz", readiness.elapsed.total_seconds(), "s", at_most=3)
    goal(f"{name}: from SIGTERM to the end", stopping, "s", at_most=30)
