import multiprocessing
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect

from tests.api.checks import refusal
from tests.operations.calls import PUZZLE, command
from tests.server import PATIENCE
from tests.storage.racing import migrate_each
from wordsearch.storage import migrate
from wordsearch.storage.database import Database
from wordsearch.storage.engines import UnusableDatabase, open_engine
from wordsearch.storage.schema import metadata


def sql(url, *statements):
    """The rows of the last statement, past all of the service's checks."""
    engine = open_engine(url)
    with engine.begin() as connection:
        results = [connection.exec_driver_sql(statement) for statement in statements]
        rows = results[-1].all() if results[-1].returns_rows else None
    engine.dispose()
    return rows


def table_names(url):
    engine = open_engine(url)
    names = set(inspect(engine).get_table_names())
    engine.dispose()
    return names


def from_a_newer_release(url):
    sql(
        url,
        "CREATE TABLE alembic_version (version_num VARCHAR(32))",
        "INSERT INTO alembic_version VALUES ('9000')",
    )


def test_the_migrations_make_the_tables_that_the_code_declares(client):
    with client.services.database.reading() as connection:
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})

        assert {"puzzles", "games", "rover_searches"} < set(metadata.tables)
        assert compare_metadata(context, metadata) == []


def test_the_names_of_the_migrations_give_their_order():
    scripts = ScriptDirectory(str(migrate._SCRIPTS)).walk_revisions()

    assert [script.revision for script in scripts][::-1] == migrate.REVISIONS


def test_processes_that_start_at_once_all_find_the_tables_made(new_database):
    urls = [new_database() for _ in range(5)]
    spawn = multiprocessing.get_context("spawn")
    start = spawn.Barrier(3, timeout=PATIENCE)
    racers = [spawn.Process(target=migrate_each, args=(urls, start)) for _ in range(start.parties)]

    for racer in racers:
        racer.start()
    for racer in racers:
        racer.join()

    assert [racer.exitcode for racer in racers] == [0, 0, 0]
    for url in urls:
        assert sql(url, "SELECT * FROM alembic_version") == [(migrate.REVISIONS[-1],)]


def test_a_migration_that_fails_leaves_nothing_behind(database_url):
    sql(database_url, "CREATE TABLE rover_searches (theirs INTEGER)")

    with (
        closing(Database(database_url)) as database,
        pytest.raises(UnusableDatabase, match=r"rover_searches.* already exists"),
    ):
        database.migrate()

    assert table_names(database_url) == {"rover_searches"}


def test_the_migrate_command_makes_the_tables(database_url):
    done = command("migrate", database_url=database_url)

    assert done.stdout == f"The database has schema {migrate.REVISIONS[-1]}.\n", done.stderr
    assert {"puzzles", "games", "rover_maps"} < table_names(database_url)


def test_a_database_from_a_newer_release_is_refused_untouched(database_url):
    from_a_newer_release(database_url)

    refused = command("serve", "--port", "0", database_url=database_url)

    assert refused.returncode == 1
    assert refused.stderr.startswith("WORDSEARCH_DATABASE_URL: The database is from a newer")
    assert table_names(database_url) == {"alembic_version"}
    assert sql(database_url, "SELECT * FROM alembic_version") == [("9000",)]


def test_a_running_service_that_meets_a_newer_database_only_solves(database_url, serve):
    from_a_newer_release(database_url)
    client = serve()

    refusal(client.post("/v1/puzzles", json=PUZZLE), 503, "storage_unavailable")
    assert client.post("/v1/solve", json=PUZZLE).json()["total"] == 2
    assert table_names(database_url) == {"alembic_version"}


def test_a_postgresql_database_that_cannot_hold_every_script_is_refused(postgres):
    url = postgres.new_database("ENCODING 'LATIN1' TEMPLATE template0")

    with closing(Database(url)) as database, pytest.raises(UnusableDatabase, match="LATIN1"):
        database.migrate()
