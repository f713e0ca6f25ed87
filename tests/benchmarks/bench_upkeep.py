"""Writing beside `prune` of a million games, and starting a game from a link that is full."""

import statistics
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from sqlalchemy import text

from tests.benchmarks.measure import figure, goal
from tests.operations.calls import command
from tests.postgres import running_postgres
from tests.server import client_for, running
from wordsearch.limits import MAX_GAMES_PER_LINK
from wordsearch.storage.database import Database
from wordsearch.storage.engines import lift_time_limit

GAMES = 1_000_000
OLD_GAMES = """
WITH RECURSIVE numbers(n) AS (SELECT {first} UNION ALL SELECT n + 1 FROM numbers WHERE n < {last})
INSERT INTO games (id, owner, play_id, last_used_at, started_at, allow_reveal, allow_hints, found,
    hints_used, reveal, revealed)
SELECT CAST(CAST(n AS BIGINT) * 2654435761 % 4294967296 AS TEXT),
    'default', {link}, '2020-01-01', '2020-01-01',
    true, true, '[]', 0, false, false FROM numbers
"""


def run():
    with tempfile.TemporaryDirectory() as folder:
        measure("SQLite", folder, f"sqlite:///{folder}/wordsearch.db")
    with tempfile.TemporaryDirectory() as folder, running_postgres(durable=True) as postgres:
        measure("PostgreSQL", folder, postgres.new_database())


def add_old_games(url, first, last, link="NULL"):
    with closing(Database(url)) as database, database.writing() as connection:
        lift_time_limit(connection)
        connection.execute(text(OLD_GAMES.format(first=first, last=last, link=link)))


def measure(name, folder, url):
    with running(folder, database_url=url) as server, client_for(server.url) as client:

        def start(play_id, status):
            response = client.post("/v1/games", json={"play_id": play_id})
            assert response.status_code == status, response.text
            return response.elapsed.total_seconds()

        full, other = (client.post("/v1/puzzles/sample/links").json()["play_id"] for _ in range(2))
        add_old_games(url, 1, MAX_GAMES_PER_LINK, f"'{full}'")
        usual = statistics.median(start(other, 201) for _ in range(200))
        refused = statistics.mean(start(full, 409) for _ in range(200))
        goal(f"{name}: a full link's refusal, against a start", refused / usual, "x", at_most=1)

        add_old_games(url, MAX_GAMES_PER_LINK + 1, GAMES)
        with ThreadPoolExecutor(1) as thread:
            pruning = thread.submit(command, "prune", "--older-than", "1d", database_url=url)
            waits = []
            while not pruning.done():
                waits.append(start(other, 201))
        assert f"Games deleted: {GAMES:,}" in pruning.result().stdout
        figure(f"  pruning {GAMES:,} games", sum(waits), "s")
        goal(
            "  the slowest write meanwhile, as a share of that",
            100 * max(waits) / sum(waits),
            "%",
            at_most=2,
        )
        figure("  which is", max(waits) * 1000, "ms")
