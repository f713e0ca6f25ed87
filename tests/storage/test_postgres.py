"""PostgreSQL as it is really run: behind a pooler, and sometimes frozen."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from tests.api.checks import refusal
from tests.api.rover_calls import answer, at_once
from tests.operations.calls import PUZZLE, one_of_each
from tests.postgres import running_postgres
from tests.server import client_for, running, serving, wait_until
from wordsearch.storage.backend import Outage
from wordsearch.storage.database import Database
from wordsearch.storage.engines import lift_time_limit


@pytest.fixture(scope="module")
def own_postgres():
    """One that may be frozen."""
    with running_postgres() as server:
        yield server


def show_timeout(connection):
    return connection.exec_driver_sql("SHOW statement_timeout").scalar()


def test_everything_can_be_stored_through_pgbouncer(postgres):
    with (
        postgres.behind_pgbouncer(postgres.new_database()) as url,
        serving(database_url=url) as client,
    ):
        one_of_each(client)
        stored = at_once(lambda _: answer(client.post("/v1/puzzles", json=PUZZLE))["id"], 100)
        read = at_once(lambda n: answer(client.get(f"/v1/puzzles/{stored[n]}"))["id"], 100)

    assert read == stored


def test_timeouts_reach_each_transaction_and_no_other_user_of_pgbouncer(postgres):
    with (
        postgres.behind_pgbouncer(postgres.new_database()) as url,
        closing(Database(url)) as database,
        psycopg.connect(url, autocommit=True, prepare_threshold=None) as other,
    ):
        for _ in range(3):
            with database.writing() as first, database.reading() as second:
                lift_time_limit(first)
                assert (show_timeout(first), show_timeout(second)) == ("0", "10s")
            assert other.execute("SHOW statement_timeout").fetchone() == ("0",)


def test_a_frozen_server_costs_503s_and_holds_up_neither_recovery_nor_shutdown(
    own_postgres, tmp_path
):
    """The ways to meet it share one freeze, since each takes ten seconds."""
    url = own_postgres.new_database()
    with (
        own_postgres.behind_pgbouncer(url) as pooled_url,
        serving(database_url=url) as direct,
        serving(database_url=pooled_url) as pooled,
        running(tmp_path, database_url=url) as server,
        client_for(server.url) as stopping,
        closing(Database(url)) as database,
        ThreadPoolExecutor(64) as threads,
    ):
        clients = direct, pooled, stopping
        for client in clients:
            at_once(lambda _, client=client: answer(client.get("/v1/puzzles")), 16)
        unfinished = database.writing()
        unfinished.__enter__()

        with own_postgres.frozen():
            commit = threads.submit(unfinished.__exit__, None, None, None)
            calls = [
                threads.submit(client.post, "/v1/puzzles", json=PUZZLE)
                for client in [direct, pooled] * 30
            ]
            for client in clients:
                refusal(client.get("/readyz"), 503, "storage_unavailable")
            assert not all(call.done() for call in calls), "/readyz gives up sooner"
            assert answer(direct.post("/v1/solve", json=PUZZLE))["total"] == 2

            server.process.terminate()
            for call in calls:
                refusal(call.result(), 503, "storage_unavailable")
            assert isinstance(commit.exception(), Outage)
            wait_until(lambda: server.process.poll() is not None, "the service to end")

        for client in (direct, pooled):
            wait_until(lambda client=client: client.get("/readyz").is_success, "the recovery")
            assert client.post("/v1/puzzles", json=PUZZLE).status_code == 201
