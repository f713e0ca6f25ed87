"""From the operator's URL to a backend. No error shows the URL, which may hold a password."""

import re
from urllib.parse import unquote

from sqlalchemy import URL, Connection, Engine, exc, make_url

from wordsearch.storage.backend import Backend
from wordsearch.storage.backend import UnusableDatabase as UnusableDatabase
from wordsearch.storage.sqlite import SQLite

_EXPECTED = "expected sqlite:///PATH or postgresql://USER:PASSWORD@HOST/NAME"
_POSTGRES_URL = re.compile(
    r"(?P<start>postgres(?:ql(?:\+psycopg)?)?://(?:[^:/@]*(?::[^@]*)?@)?)"
    r"(?P<servers>[^/?]*)(?P<rest>.*)",
    re.DOTALL,
)
_SERVER = re.compile(r"(?:\[(?P<ipv6>[^\]]+)\]|(?P<host>[^:]*))(?::(?P<port>\d*))?")


def open_backend(address: str, *, must_exist: bool = False) -> Backend:
    """Raises UnusableDatabase. It does not connect yet."""
    try:
        if parts := _POSTGRES_URL.fullmatch(address):
            return _open_postgres(_postgres_url(parts))
        url = make_url(address)
    except (exc.ArgumentError, ValueError):
        raise UnusableDatabase(f"This is not a database URL; {_EXPECTED}.") from None
    if url.drivername != "sqlite":
        raise UnusableDatabase(f"The scheme {url.drivername} is unknown; {_EXPECTED}.")
    return SQLite(url, must_exist=must_exist)


def open_engine(address: str) -> Engine:
    """A bare engine, for tools that need neither migrations nor locks."""
    return open_backend(address).engine


def lift_time_limit(connection: Connection) -> None:
    """Let this transaction's statements take as long as they need."""
    if connection.dialect.name == "postgresql":
        from wordsearch.storage.postgres import lift_timeouts

        lift_timeouts(connection)


def _open_postgres(url: URL) -> Backend:
    try:
        from wordsearch.storage.postgres import Postgres
    except ImportError:
        raise UnusableDatabase(
            "PostgreSQL needs psycopg; install wordsearch with the extra [postgres]."
        ) from None
    return Postgres(url)


def _postgres_url(parts: re.Match[str]) -> URL:
    """libpq also takes `one:5432,two:5433` or `%2Frun%2Fpostgresql` in place of a host.

    SQLAlchemy reads neither, so they are moved to the query, where they mean the same.
    """
    servers = parts["servers"]
    rest = parts["rest"].replace("+", "%2B")  # libpq keeps a +, where SQLAlchemy reads a space
    if "," not in servers and not servers.startswith("%"):
        url = make_url(parts["start"] + servers + rest)
        _refuse_stray_at_sign(url.host or "")
        return url
    _refuse_stray_at_sign(servers)
    hosts, ports = [], []
    for text in servers.split(","):
        if not (server := _SERVER.fullmatch(text)):
            raise ValueError("not a host and a port")
        hosts.append(unquote(server["ipv6"] or server["host"]))
        ports.append(server["port"] or "")
    url = make_url(parts["start"] + rest)
    return url.set(query={"host": ",".join(hosts), "port": ",".join(ports)} | dict(url.query))


def _refuse_stray_at_sign(host: str) -> None:
    if "@" in host:  # the rest of the password would be logged as a host name
        raise UnusableDatabase("An @ in the password must be written %40.")
