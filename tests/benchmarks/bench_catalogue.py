"""Stored puzzles: querying one, and searching a catalogue as it grows a hundredfold."""

import json
import random
import string
import tempfile
from contextlib import ExitStack, closing
from functools import partial

from sqlalchemy import func, literal, null, select

from tests.benchmarks.bench_solver import CONNECTIONS, ROUNDS, empty_service
from tests.benchmarks.inputs import sample
from tests.benchmarks.measure import figure, goal, race
from tests.benchmarks.wire import Wire
from tests.postgres import running_postgres
from tests.server import client_for, running
from wordsearch.storage import puzzles, search_index
from wordsearch.storage.database import Database
from wordsearch.storage.engines import lift_time_limit

SMALL, GROWTH, PAGE = 1000, 100, 20
# A common term fills a page in both catalogues. A rare one is in the oldest puzzle alone.
SEARCHES = {
    "a common tag": ("tag=grade-3", PAGE, 3),
    "a rare tag": ("tag=rare", 1, 3),
    "a common word": ("word=tiger", PAGE, 3),
    "a rare word": ("word=narwhal", 1, 3),
    "a rare q": ("q=needle", 1, GROWTH),
}


def run():
    stored_occurrences()
    with tempfile.TemporaryDirectory() as folder:
        searches("SQLite", *(f"sqlite:///{folder}/{name}.db" for name in ("small", "large")))
    with running_postgres() as postgres:
        searches("PostgreSQL", postgres.new_database(), postgres.new_database())


def send_get(wire, path):
    wire.socket.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())


def stored_occurrences():
    def load(url, path):
        with ExitStack() as stack:
            wires = [stack.enter_context(closing(Wire(url))) for _ in range(CONNECTIONS)]
            for _ in range(ROUNDS):
                for wire in wires:
                    send_get(wire, path)
                bodies = [wire.receive() for wire in wires]
        return bodies[0]

    with (
        tempfile.TemporaryDirectory() as folder,
        running(folder) as server,
        client_for(server.url) as client,
        empty_service() as empty,
    ):
        made = client.post("/v1/generate", json={"width": 15, "height": 15, "seed": 1}).json()
        stored = client.post("/v1/puzzles", json=made["puzzle"]).headers["location"]
        loads = {
            "stored occurrences": partial(load, server.url, f"{stored}/occurrences?limit=100"),
            "empty": partial(load, empty, "/"),
        }
        seconds, bodies = race(loads, rounds=15)
    assert json.loads(bodies["stored occurrences"])["total"] >= 15
    for name, time in seconds.items():
        figure(f"requests a second: {name}", CONNECTIONS * ROUNDS / time)
    share = 100 * seconds["empty"] / seconds["stored occurrences"]
    goal("Queries of a stored 15 x 15 puzzle against an empty route", share, "%", at_least=20)


def searches(name, small_url, large_url):
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        servers = [
            stack.enter_context(running(folder, database_url=url)) for url in (small_url, large_url)
        ]
        small, large = (stack.enter_context(client_for(server.url)) for server in servers)
        fill(small)
        multiply(stack.enter_context(closing(Database(large_url))), rare_id=fill(large))
        for what, (query, expected, at_most) in SEARCHES.items():
            path = f"/v1/puzzles?limit={PAGE}&{query}"
            gets = {"small": partial(small.get, path), "large": partial(large.get, path)}
            seconds, answers = race(gets, rounds=15)
            assert [len(each.json()["puzzles"]) for each in answers.values()] == [expected] * 2
            figure(f"{name}, {what}, among {SMALL * GROWTH:,}", 1000 * seconds["large"], "ms")
            ratio = seconds["large"] / seconds["small"]
            goal(f"  {name}, {what}: against {SMALL:,}", ratio, "x", at_most=at_most)


def fill(client):
    """Stores the small catalogue, and returns the id of the puzzle with the rare terms."""
    rng = random.Random(1)
    rows = sample(15, 15).rows

    def store(title, tag, word):
        others = ["".join(rng.choices(string.ascii_uppercase, k=6)) for _ in range(14)]
        body = {"title": title, "language": "en", "grid": rows, "words": [word, *others]}
        return client.post("/v1/puzzles", params={"tag": tag}, json=body).json()["id"]

    rare_id = store("The needle", "rare", "narwhal")
    for number in range(SMALL):
        store(f"Puzzle {number}", f"grade-{number % 6}", rng.choice(["tiger", "lion", "bear"]))
    return rare_id


def multiply(database, rare_id):
    """Copies the other puzzles within the database: storing each would take minutes."""
    copies = select(literal("00").label("digits")).union_all(
        *(select(literal(f"{number:02}")) for number in range(1, GROWTH - 1))
    )
    copies = copies.subquery()
    with database.writing() as connection:
        lift_time_limit(connection)
        for table, key in ((puzzles.table, "id"), (search_index.terms, "puzzle_id")):
            # Two digits go in the middle, so that a copy's id is never its original's.
            new_id = func.substr(table.c[key], 1, 15).concat(copies.c.digits)
            changed = {key: new_id.concat(func.substr(table.c[key], 1, 15)), "reference": null()}
            columns = [changed.get(column.name, column) for column in table.c]
            rows = select(*columns).join_from(table, copies, table.c[key] != rare_id)
            connection.execute(table.insert().from_select(list(table.c), rows))
        if connection.dialect.name == "postgresql":
            # Autovacuum does this as a real catalogue grows, but only a minute after a bulk load.
            connection.exec_driver_sql("ANALYZE")
        stored = connection.scalar(select(func.count()).select_from(puzzles.table))
    assert stored == SMALL * GROWTH + 1
