"""Bringing a database up to this release's schema."""

import threading
from pathlib import Path

from sqlalchemy import Connection, column, func, inspect, select, table

from wordsearch.storage.backend import UnusableDatabase
from wordsearch.storage.engines import lift_time_limit

_SCRIPTS = Path(__file__).with_name("migrations")
# Read from the names, such as r0001_tables.py, so that a usual start need not import Alembic.
REVISIONS = sorted(path.name[1:5] for path in _SCRIPTS.glob("versions/r*.py"))
_VERSION = table("alembic_version", column("version_num"))
_ADVISORY_LOCK = int.from_bytes(b"wordsrch")
_alembic = threading.Lock()  # it keeps its connection in a global


def has_schema(connection: Connection) -> bool:
    return inspect(connection).has_table(_VERSION.name)


def is_current(connection: Connection) -> bool:
    """Whether there is nothing to do. A schema that this release doesn't know is refused."""
    if not has_schema(connection):
        return False
    revision = connection.scalar(select(_VERSION))
    if revision is not None and revision not in REVISIONS:
        raise UnusableDatabase(
            f"The database is from a newer release: its schema is {revision}, and this release "
            f"knows up to {REVISIONS[-1]}. Nothing was changed."
        )
    return revision == REVISIONS[-1]


def upgrade(connection: Connection) -> None:
    """Apply what is missing, all or nothing, in the caller's writing transaction."""
    from alembic import command
    from alembic.config import Config

    if connection.dialect.name == "postgresql":
        _check_encoding(connection)
        lift_time_limit(connection)
        connection.execute(select(func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
    if is_current(connection):  # another process was first
        return
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_SCRIPTS).replace("%", "%%"))
    with _alembic:
        command.upgrade(config, "head")


def _check_encoding(connection: Connection) -> None:
    encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
    if encoding not in ("UTF8", "SQL_ASCII"):  # the second stores any bytes as they come
        raise UnusableDatabase(f"The database's encoding is {encoding}; expected UTF8.")
