"""Bringing a database up to this release's schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config

from wordsearch.storage.database import Database


def migrate(database: Database) -> None:
    config = Config()
    scripts = Path(__file__).with_name("migrations")
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    with database.writing() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
