"""What the tables of all repositories share."""

import hashlib
import secrets
from datetime import UTC, datetime, timedelta

from sqlalchemy import DateTime, Dialect, MetaData, String, TypeDecorator

# SQLite can only alter a constraint that has a name.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

Id = String(32)
OwnerName = String(64)

_USE_PRECISION = timedelta(minutes=1)  # so that a mere look seldom costs a write


class Moment(TypeDecorator[datetime]):
    """A time in UTC, which comes back with its zone from SQLite too."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC))


def new_id() -> str:
    """128 random bits."""
    return secrets.token_hex(16)


def digest(text: str) -> str:
    """What an index holds in place of a text, which can be too long for PostgreSQL's."""
    return hashlib.sha256(text.encode()).hexdigest()


def now() -> datetime:
    return datetime.now(UTC)


def is_stale(last_used_at: datetime) -> bool:
    """Whether a use that changes nothing must be noted, so that pruning spares the row."""
    return now() - last_used_at > _USE_PRECISION
