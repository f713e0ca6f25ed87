"""A database as a release left it, made and restored without today's tables or migrations."""

from contextlib import closing, contextmanager
from datetime import UTC, datetime

from sqlalchemy import DateTime, Engine, LargeBinary, MetaData, event

from wordsearch.storage.database import Database
from wordsearch.storage.engines import open_engine


def schema_statements(empty_url):
    """The SQL by which the migrations make the tables."""
    statements = []

    def note(_connection, _cursor, statement, *_):
        if statement.split()[0] in ("CREATE", "ALTER", "DROP"):
            statements.append(" ".join(statement.split()))

    event.listen(Engine, "after_cursor_execute", note)
    try:
        with closing(Database(empty_url)) as database:
            database.migrate()
    finally:
        event.remove(Engine, "after_cursor_execute", note)
    return statements


def dump(url):
    """The rows of each table, with bytes in hexadecimal and times in ISO 8601."""
    with _transaction(url) as connection:
        return {
            table.name: [
                {name: _written(value) for name, value in row.items()}
                for row in connection.execute(table.select()).mappings()
            ]
            for table in _tables(connection)
        }


def restore(empty_url, statements, rows):
    with _transaction(empty_url) as connection:
        for statement in statements:
            connection.exec_driver_sql(statement)
        for table in _tables(connection):
            for row in rows[table.name]:
                values = {name: _read(value, table.c[name].type) for name, value in row.items()}
                connection.execute(table.insert(), values)


@contextmanager
def _transaction(url):
    engine = open_engine(url)
    try:
        with engine.begin() as connection:
            yield connection
    finally:
        engine.dispose()


def _tables(connection):
    """Those that the database itself has, each after those that it refers to."""
    metadata = MetaData()
    metadata.reflect(connection)
    return metadata.sorted_tables


def _written(value):
    if isinstance(value, datetime):
        return (value if value.tzinfo else value.replace(tzinfo=UTC)).isoformat()
    return value.hex() if isinstance(value, bytes) else value


def _read(value, column_type):
    if value is not None and isinstance(column_type, DateTime):
        return datetime.fromisoformat(value)
    if value is not None and isinstance(column_type, LargeBinary):
        return bytes.fromhex(value)
    return value
