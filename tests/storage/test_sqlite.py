import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from sqlalchemy import bindparam, column, select, table

from wordsearch.storage.database import Database

NOTES = table("notes", column("name"), column("text"))
NOTE = select(NOTES.c.text).where(NOTES.c.name == bindparam("name"), NOTES.c.text != "hidden")
WRITER = """
import sys
from wordsearch.storage.database import Database

with Database(sys.argv[1]).writing():
    print("writing", flush=True)
    sys.stdin.read()
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new/folder/puzzles.db"


@pytest.fixture
def database(path):
    with closing(Database(f"sqlite:///{path}")) as database:
        with database.writing() as connection:
            connection.exec_driver_sql("CREATE TABLE notes (name, text)")
        yield database


def is_locked(path):
    with closing(sqlite3.connect(path, timeout=0)) as connection:
        try:
            connection.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True
    return False


def test_each_commit_is_synced_to_the_disk_itself(database):
    with database.reading() as connection:
        names = "journal_mode", "synchronous", "fullfsync", "foreign_keys"
        pragmas = [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names]

    assert pragmas == ["wal", 2, 1, 1]


def test_other_writers_are_kept_out_until_a_commit_and_its_checkpoint_are_over(database, path):
    """SQLite's own lock ends with the commit, which is made early here to tell the two apart."""
    with database.writing() as connection:
        connection.connection.commit()
        assert (is_locked(path), is_locked(f"{path}-lock")) == (False, True)

    assert not is_locked(f"{path}-lock")


def test_the_lock_holds_across_processes_and_ends_with_a_killed_one(database, path):
    command = [sys.executable, "-c", WRITER, f"sqlite:///{path}"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        assert writer.stdout.readline() == b"writing\n"
        assert is_locked(f"{path}-lock")
        writer.kill()
        with database.writing() as connection:
            assert connection.execute(NOTES.insert().values(name="a")).rowcount == 1


def test_a_quick_read_sees_each_commit_and_waits_for_no_writer(database):
    with database.writing() as connection:
        connection.execute(NOTES.insert().values([("a", "first"), ("b", "hidden")]))
    with database.writing() as connection:
        connection.execute(NOTES.update().where(NOTES.c.name == "a").values(text="second"))
        assert database.read_at_once(NOTE, name="a") == ("first",)

    assert database.read_at_once(NOTE, name="a") == ("second",)
    assert database.read_at_once(NOTE, name="b") is None
