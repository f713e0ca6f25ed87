import random
import string

import psutil
import psycopg
import pytest

from tests.api.checks import refusal
from tests.api.rover_calls import answer, at_once
from tests.operations.calls import PUZZLE, log_lines, one_of_each
from tests.postgres import running_postgres
from tests.server import client_for, running, serving

_FULL_DISK = """
CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON puzzles INITIALLY DEFERRED
    FOR EACH ROW EXECUTE FUNCTION full_disk();
"""


@pytest.fixture(scope="module")
def own_postgres():
    """One that may be stopped."""
    with running_postgres() as server:
        yield server


def assert_unavailable(response):
    refusal(response, 503, "storage_unavailable")
    assert int(response.headers["retry-after"]) > 0


def assert_works_without_storage(client):
    assert answer(client.post("/v1/solve", json=PUZZLE))["total"] == 2
    assert len(answer(client.post("/v1/generate"))["occurrences"]) == 15
    assert answer(client.get("/healthz")) == {"status": "ok"}


def stored_count(client):
    return len(answer(client.get("/v1/puzzles"))["puzzles"])


def test_while_postgresql_is_down_only_storing_fails_and_then_all_recovers(own_postgres):
    with serving(database_url=own_postgres.new_database()) as client:
        ids = one_of_each(client)
        paths = [f"/v1/{kind}/{ids[kind]}" for kind in ("puzzles", "games")]
        paths += [f"/v1/rover/{kind}/{ids[kind]}" for kind in ("maps", "searches")]
        paths += ["/readyz"]

        own_postgres.crash()
        try:
            for response in at_once(lambda number: client.get(paths[number % len(paths)]), 30):
                assert_unavailable(response)
            assert_unavailable(client.post("/v1/puzzles", json=PUZZLE))
            assert_works_without_storage(client)
        finally:
            own_postgres.start()

        assert [client.get(path).status_code for path in paths] == [200] * len(paths)


def test_a_restart_of_postgresql_between_requests_fails_none(own_postgres):
    with serving(database_url=own_postgres.new_database()) as client:
        at_once(lambda _: answer(client.post("/v1/puzzles", json=PUZZLE)), 20)

        own_postgres.crash()
        own_postgres.start()

        assert at_once(lambda _: stored_count(client), 20) == [20] * 20


def test_the_service_can_start_before_its_database(own_postgres, tmp_path):
    url = own_postgres.new_database().replace("postgres@", "postgres:hunter2@")
    own_postgres.crash()
    with running(tmp_path, database_url=url) as server, client_for(server.url) as client:
        assert_unavailable(client.get("/readyz"))
        assert_works_without_storage(client)

        own_postgres.start()

        assert answer(client.get("/readyz")) == {"status": "ok"}
        assert client.post("/v1/puzzles", json=PUZZLE).status_code == 201
    reasons = [line["reason"] for line in log_lines(server) if line["level"] == "warning"]
    assert "Connection refused" in reasons[0]
    assert "hunter2" not in server.log.read_text()


def test_a_commit_that_postgresql_has_no_room_for_is_not_acknowledged(postgres):
    url = postgres.new_database()
    with serving(database_url=url) as client, psycopg.connect(url, autocommit=True) as admin:
        admin.execute(_FULL_DISK)
        assert_unavailable(client.post("/v1/puzzles", json=PUZZLE))
        assert stored_count(client) == 0

        admin.execute("DROP FUNCTION full_disk CASCADE")
        assert client.post("/v1/puzzles", json=PUZZLE).status_code == 201


def test_writes_resume_when_postgresql_stops_being_read_only(postgres):
    """Hosted databases turn read-only on a full disk, and so does a primary after a failover."""
    url = postgres.new_database()
    name = url.rpartition("/")[2]
    with serving(database_url=url) as client, psycopg.connect(url, autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        client.services.database.close()  # the setting reaches new connections only
        assert_unavailable(client.post("/v1/puzzles", json=PUZZLE))
        assert stored_count(client) == 0

        admin.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")
        client.post("/v1/puzzles", json=PUZZLE)  # may meet a connection from before
        assert client.post("/v1/puzzles", json=PUZZLE).status_code == 201


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux can limit another process's files")
def test_when_sqlite_has_no_room_only_writing_fails_and_then_all_recovers(tmp_path):
    rng = random.Random(1)
    large = {"grid": ["".join(rng.choices(string.ascii_uppercase, k=200)) for _ in range(200)]}
    with running(tmp_path) as server, client_for(server.url) as client:
        process = psutil.Process(server.process.pid)
        unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (500_000, unlimited[1]))

        responses = [client.post("/v1/puzzles", json=large) for _ in range(15)]

        acknowledged = sum(response.status_code == 201 for response in responses)
        assert 0 < acknowledged == stored_count(client)
        assert_unavailable(responses[-1])
        assert_works_without_storage(client)

        process.rlimit(psutil.RLIMIT_FSIZE, unlimited)

        assert client.post("/v1/puzzles", json=large).status_code == 201
        assert stored_count(client) == acknowledged + 1
