from contextlib import closing

import pytest

from wordsearch.storage.database import Database
from wordsearch.storage.engines import UnusableDatabase


@pytest.mark.parametrize(
    ("url", "complaint"),
    [
        ("hunter2", "not a database URL"),
        ("postgresql://me:hunter2@localhost:port/name", "not a database URL"),
        ("mysql://me:hunter2@localhost/name", "scheme mysql is unknown"),
        ("postgresql://me:my@hunter2@localhost/name", "must be written %40"),
        ("postgresql://me:hunter2@127.0.0.1:1/name?colour=red", 'option "colour"'),
        ("sqlite://", "needs a file"),
        ("sqlite:///:memory:", "needs a file"),
        ("sqlite://data/puzzles.db", "needs a file"),
        ("sqlite:///{folder}", "not a writable file"),
        ("sqlite:///{folder}/notes.txt/puzzles.db", "can't be made"),
        ("sqlite:///{folder}/notes.txt", "not a database"),
    ],
)
def test_a_bad_url_is_explained_without_its_password(url, complaint, tmp_path):
    (tmp_path / "notes.txt").write_text("Not a database. " * 100)

    with (
        pytest.raises(UnusableDatabase, match=complaint) as refused,
        closing(Database(url.format(folder=tmp_path))) as database,
    ):
        database.migrate()

    assert "hunter2" not in str(refused.value)


def test_sqlite_gets_its_folder_and_syncs_each_commit(tmp_path):
    with (
        closing(Database(f"sqlite:///{tmp_path}/new/folder/puzzles.db")) as database,
        database.reading() as connection,
    ):
        names = "journal_mode", "synchronous", "foreign_keys"
        pragmas = [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names]

    assert pragmas == ["wal", 2, 1]
