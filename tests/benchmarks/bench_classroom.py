"""300 players on one link, each guessing once a second, while the teacher watches the results."""

import json
import statistics
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

from tests.benchmarks.measure import figure, goal
from tests.postgres import running_postgres
from tests.server import client_for, running

PLAYERS, WORDS = 300, 15
JOINING_SECONDS = 3


def run():
    with tempfile.TemporaryDirectory() as folder, running(folder) as server:
        lesson("SQLite", [server.url])
    with tempfile.TemporaryDirectory() as folder, running_postgres(durable=True) as postgres:
        url = postgres.new_database()
        with running(folder, database_url=url) as one, running(folder, database_url=url) as other:
            lesson("Two replicas", [one.url, other.url])


def call(url, path, body=None):
    """The status and the answer. A new connection each time, as through a simple proxy."""
    with closing(HTTPConnection(url.removeprefix("http://"), timeout=30)) as connection:
        try:
            connection.request("POST" if body else "GET", path, body and json.dumps(body))
            response = connection.getresponse()
            return response.status, json.loads(response.read())
        except OSError as error:
            return type(error).__name__, None


def sleep_until(moment):
    time.sleep(max(moment - time.monotonic(), 0))


def lesson(name, urls):
    with client_for(urls[0]) as client:
        made = client.post("/v1/generate", json={"seed": 1, "count": WORDS}).json()
        links = client.post("/v1/puzzles", json=made["puzzle"]).headers["location"] + "/links"
        play_id = client.post(links, json={"ask_name": True}).json()["play_id"]
    lines = {
        each["word"]: {"start": each["start"], "endpoint": each["endpoint"]}
        for each in made["occurrences"]
    }
    results = [f"{links}/{play_id}/games?limit={PLAYERS}", f"{links}/{play_id}/words"]
    statuses, waits = [], []
    begin = time.monotonic() + 1

    def play(number):
        sleep_until(begin + JOINING_SECONDS * number / PLAYERS)
        pupil = {"play_id": play_id, "player": f"Pupil {number}"}
        status, game = call(urls[number % len(urls)], "/v1/games", pupil)
        statuses.append(status)
        for turn, line in enumerate(lines.values() if status == 201 else ()):
            # Timed from when it was due, so that falling behind shows as waiting.
            due = begin + JOINING_SECONDS + turn + number / PLAYERS
            sleep_until(due)
            url = urls[(number + turn) % len(urls)]
            statuses.append(call(url, f"/v1/games/{game['id']}/guesses", line)[0])
            waits.append(1000 * (time.monotonic() - due))

    def watch():
        for second in range(JOINING_SECONDS + WORDS):
            sleep_until(begin + second)
            statuses.extend(call(urls[second % len(urls)], path)[0] for path in results)

    with ThreadPoolExecutor(PLAYERS + 1) as people:
        tasks = [people.submit(watch), *(people.submit(play, each) for each in range(PLAYERS))]
    for task in tasks:
        task.result()

    errors = Counter(status for status in statuses if status not in (200, 201))
    recorded = sum(game["found_count"] for game in call(urls[-1], results[0])[1]["games"])
    figure(f"{name}, {PLAYERS} players: a guess's median wait", statistics.median(waits), "ms")
    figure("  its p99", statistics.quantiles(waits, n=100)[-1], "ms")
    goal(f"  {name}: errors {dict(errors) or ''}", errors.total(), at_most=0)
    goal(f"  {name}: guesses lost", PLAYERS * WORDS - recorded, at_most=0)
