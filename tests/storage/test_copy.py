from contextlib import closing

import pytest

from tests.operations.calls import command
from tests.release import databases, usage
from tests.server import free_port, serving
from tests.storage.test_migrations import table_names
from wordsearch.storage import copy
from wordsearch.storage.database import Database


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    """The URL of an SQLite file with a little of everything, and the answers that it gives."""
    url = f"sqlite:///{tmp_path_factory.mktemp('source')}/wordsearch.db"
    with serving(database_url=url, api_keys=usage.KEYS) as client:
        client.headers.update(usage.HEADERS)
        reads = [call for call in usage.fill(client) if call["method"] == "GET"]
        return url, [(call, usage.outcome(client, call)) for call in reads]


@pytest.fixture
def empty(tmp_path):
    return f"sqlite:///{tmp_path}/target.db"


def contents(url):
    return {name: sorted(rows, key=repr) for name, rows in databases.dump(url).items()}


def test_everything_goes_to_postgresql_and_back(filled, postgres, empty):
    source, answers = filled
    middle = postgres.new_database()

    there = command("copy", "--to", middle, database_url=source)
    back = command("copy", "--to", empty, database_url=middle)

    assert (there.returncode, there.stderr, back.stderr) == (0, "", "")
    assert f"games: {len(contents(source)['games'])} copied\n" in there.stdout
    assert all(contents(source).values()), "each table needs rows from usage.py"
    assert contents(empty) == contents(source)
    with serving(database_url=middle, api_keys=usage.KEYS) as client:
        client.headers.update(usage.HEADERS)
        assert [(call, usage.outcome(client, call)) for call, _ in answers] == answers


def test_a_target_with_rows_is_refused_and_left_as_it_is(filled):
    source, _ = filled
    before = contents(source)

    refused = command("copy", "--to", source, database_url=source)

    assert refused.returncode == 1
    assert refused.stderr.startswith("--to: The database is not empty")
    assert contents(source) == before


def test_a_failure_names_the_database_at_fault(filled, empty):
    down = f"postgresql://me:hunter2@127.0.0.1:{free_port()}/name"

    to_it = command("copy", "--to", down, database_url=filled[0])
    from_it = command("copy", "--to", empty, database_url=down)

    assert to_it.stderr.startswith("--to: The database can't be used")
    assert from_it.stderr.startswith("WORDSEARCH_DATABASE_URL: The database can't be used")
    assert "hunter2" not in to_it.stderr + from_it.stderr


@pytest.mark.parametrize("action", ["copy --to={}", "prune --older-than=1d"])
def test_a_mistyped_source_is_refused_and_nothing_is_made(action, postgres, empty, tmp_path):
    unused = postgres.new_database()
    for source, complaint in (
        (f"sqlite:///{tmp_path}/dta/words.db", f"There is no database at {tmp_path}/dta/words.db."),
        (unused, "The database has no tables of this service."),
    ):
        refused = command(*action.format(empty).split(), database_url=source)

        assert (refused.returncode, refused.stderr) == (
            1,
            f"WORDSEARCH_DATABASE_URL: {complaint}\n",
        )
    assert (list(tmp_path.iterdir()), table_names(unused)) == ([], set())


def test_an_interrupted_copy_leaves_the_target_empty(filled, empty, monkeypatch):
    monkeypatch.setattr(copy, "_BATCH_ROWS", 2)
    with closing(Database(filled[0])) as source, source.reading() as connection:
        batches = list(copy.read_all(connection))

    def interrupted():
        yield from batches[:-1]
        raise KeyboardInterrupt

    with closing(Database(empty)) as target:
        with pytest.raises(KeyboardInterrupt), target.writing() as connection:
            copy.write_all(connection, interrupted())
        with target.writing() as connection:
            copy.write_all(connection, batches)

    assert contents(empty) == contents(filled[0])
