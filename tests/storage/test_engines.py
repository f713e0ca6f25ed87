from contextlib import closing
from urllib.parse import quote

import pytest

from tests.server import free_port
from wordsearch.storage.backend import UnusableDatabase
from wordsearch.storage.database import Database
from wordsearch.storage.engines import open_backend


@pytest.mark.parametrize(
    ("url", "complaint"),
    [
        ("hunter2", "not a database URL"),
        ("postgresql://me:hunter2@localhost:port/name", "not a database URL"),
        ("mysql://me:hunter2@localhost/name", "scheme mysql is unknown"),
        ("postgresql://me:my@hunter2@localhost/name", "must be written %40"),
        ("postgresql://me:my@hunter2,x@localhost/name", "must be written %40"),
        ("postgresql://me:hunter2@localhost:1,localhost:port/name", "not a database URL"),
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


@pytest.mark.parametrize(
    "url",
    [
        "postgres://postgres@127.0.0.1:{closed},127.0.0.1:{port}/{name}",
        "postgresql://postgres:a,b@127.0.0.1:{port},[::1]:{closed}/{name}?target_session_attrs=read-write",
        "postgresql://postgres@/{name}?host=127.0.0.1,127.0.0.1&port={closed},{port}",
        "postgresql://postgres@/{name}?host={folder}/none,127.0.0.1&port={port}",
        "postgresql://postgres@/{name}?host=127.0.0.1:{closed}&host=127.0.0.1:{port}",
        "postgresql://postgres@{quoted_folder}:{port}/{name}",
        "postgresql:///{name}?user=postgres&host={folder}&port={port}",
        "postgresql+psycopg://postgres:100%/?@127.0.0.1:{port}/{name}",
    ],
)
def test_a_url_may_name_several_hosts_or_a_socket_folder(postgres, url):
    url = url.format(
        port=postgres.port,
        closed=free_port(),
        folder=postgres.folder,
        quoted_folder=quote(str(postgres.folder), safe=""),
        name="postgres",
    )
    with closing(open_backend(url)) as backend, backend.transaction(writes=False) as connection:
        assert connection.exec_driver_sql("SELECT current_database()").scalar() == "postgres"


@pytest.mark.parametrize("servers", ["127.0.0.1:{0}", "127.0.0.1:{0},127.0.0.1:{0}"])
def test_a_plus_in_the_query_stays_a_plus(postgres, servers):
    url = f"postgresql://postgres@{servers.format(postgres.port)}/postgres?application_name=a+b%20c"

    with closing(open_backend(url)) as backend, backend.transaction(writes=False) as connection:
        assert connection.exec_driver_sql("SHOW application_name").scalar() == "a+b c"
