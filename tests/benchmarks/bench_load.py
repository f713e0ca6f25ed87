"""One worker under the worst legal inputs, over many requests, and as its inputs grow."""

import json
import random
import statistics
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import count, cycle

from tests.api.rover_calls import advance, answer, new_map, new_search
from tests.benchmarks import memory
from tests.benchmarks.bench_printing import LATIN, largest_book
from tests.benchmarks.inputs import Sample, sample
from tests.benchmarks.measure import figure, goal, race
from tests.benchmarks.wire import Wire
from tests.rover.maps import walled_corner
from tests.server import client_for, running
from wordsearch.limits import MAX_ADVANCE
from wordsearch.rover.tilemap import MAX_MAP_SIDE

OVERLOAD_SECONDS = 90
MIXED_REQUESTS = 100_000


def run():
    for measure in (overload, mixed_requests, growth):
        with (
            tempfile.TemporaryDirectory() as folder,
            running(folder) as server,
            client_for(server.url) as client,
        ):
            measure(server, client)


def worst_requests(client):
    """For each of eight clients, the paths and bodies that it sends in turn."""
    largest = sample(256, 200_000)
    cyrillic = Sample(largest.rows, largest.words[:100_000]).in_cyrillic()
    repetitive = Sample(["A" * 256] * 256, ["A" * length for length in range(2, 9)])
    plain = "\n".join([*largest.rows, "", *largest.words]).encode()
    as_json = {"grid": [list(row) for row in largest.rows], "words": largest.words}
    dense = [
        {"width": side, "height": side, "count": words} for side, words in ((15, 70), (150, 4096))
    ]
    tilemap, corner = walled_corner(MAX_MAP_SIDE)
    map_id = new_map(client, tilemap)

    def there_and_back(algorithm):
        path = f"{new_search(client, map_id, (0, 0), corner, algorithm)}/advance"
        return [(path, {"to": MAX_ADVANCE}), (path, {"to": 1})]

    return [
        [("/v1/solve?limit=10000", each.file()) for each in (largest, cyrillic, repetitive)],
        [("/v1/validate", body) for body in (largest.file(), plain, as_json)],
        [("/v1/puzzles", largest.file()), ("/v1/solve?dictionary=en-large", cyrillic.file())],
        [("/v1/books?solution=true", largest_book(LATIN))],
        [("/v1/books?solution=true", {"puzzles": [{"generate": {}, "copies": 500}]})],
        [("/v1/generate", each | {"on_no_fit": "omit"}) for each in dense],
        there_and_back("dfs"),
        there_and_back("astar"),
    ]


def waits_of_small_solves(wire, deadline):
    """In milliseconds, on a fixed schedule: a stall counts for every request that it holds up."""
    small, waits = sample(15, 15).file(), []
    for due in count(time.monotonic(), 0.02):
        if due > deadline:
            break
        time.sleep(max(due - time.monotonic(), 0))
        wire.post("/v1/solve", small)
        waits.append((time.monotonic() - due) * 1000)
    return waits


def keep_sending(url, requests, deadline):
    statuses, turns = Counter(), cycle(requests)
    with client_for(url) as client:
        while time.monotonic() < deadline:
            path, body = next(turns)
            statuses[client.post(path, content=body).status_code] += 1
    return statuses


def overload(server, client):
    clients = [
        [
            (path, body if isinstance(body, bytes) else json.dumps(body).encode())
            for path, body in each
        ]
        for each in worst_requests(client)
    ]
    deadline = time.monotonic() + OVERLOAD_SECONDS
    with (
        memory.family_samples(server) as samples,
        ThreadPoolExecutor(len(clients)) as threads,
        closing(Wire(server.url)) as wire,
    ):
        results = threads.map(partial(keep_sending, server.url, deadline=deadline), clients)
        waits = waits_of_small_solves(wire, deadline)
        statuses = sum(results, Counter())
    assert set(statuses) == {200, 201}, statuses
    figure("Eight clients with the worst inputs: requests answered", statuses.total())
    figure(f"  {len(waits):,} small solves meanwhile: median", statistics.median(waits), "ms")
    goal("  their p99", statistics.quantiles(waits, n=100)[-1], "ms", at_most=100)
    figure("  the slowest", max(waits), "ms")
    goal("  peak memory of the worker", memory.peak(server), "MB", at_most=1000)
    figure("  with its drawing process", max(samples), "MB")


def visit(client, seed):
    """What one user might do, as twenty requests."""
    rng = random.Random(seed)
    made = answer(client.post("/v1/generate", json={"seed": seed}))
    puzzle, occurrences = made["puzzle"], made["occurrences"]
    for path in ("solve", "solve?dictionary=en", "validate", "convert?to=csv"):
        client.post(f"/v1/{path}", json=puzzle).raise_for_status()
    assert client.post("/v1/solve", content=rng.randbytes(50)).status_code == 422
    assert client.get(f"/v1/puzzles/{seed}").status_code == 404

    puzzle_id = answer(client.post("/v1/puzzles", json=puzzle))["id"]
    answer(client.get(f"/v1/puzzles/{puzzle_id}/occurrences", params={"offset": seed}))
    game = f"/v1/games/{answer(client.post('/v1/games', json={'puzzle_id': puzzle_id}))['id']}"
    for each in occurrences[:4]:
        guess = {"start": each["start"], "endpoint": each["endpoint"]}
        assert answer(client.post(f"{game}/guesses", json=guess))["result"] == "found"
    search = new_search(client, "sample-maze", (1, 1), (61, 61))
    advance(client, search, operations=rng.randint(1, 5000))
    answer(client.get(f"{search}/tiles"))
    answer(client.get("/v1/puzzles", params={"limit": 10}))
    client.delete(search).raise_for_status()
    client.delete(f"/v1/puzzles/{puzzle_id}").raise_for_status()


def mixed_requests(server, client):
    visits, seeds, held = MIXED_REQUESTS // 20, count(), []
    for _ in range(10):
        for _ in range(visits // 10):
            visit(client, next(seeds))
        held.append(memory.resident(server))
    figure(f"Memory after {MIXED_REQUESTS // 10:,} mixed requests", held[0], "MB")
    figure(f"  after {MIXED_REQUESTS:,}", held[-1], "MB")
    goal("  growth", 100 * (held[-1] / held[0] - 1), "%", at_most=5)


def growth(server, client):
    with closing(Wire(server.url)) as wire:
        for name, sizes in {
            "cells": [(81, 1000), (256, 1000)],
            "words": [(256, 20_000), (256, 200_000)],
        }.items():
            files = [sample(*size).file() for size in sizes]
            posts = {at: partial(wire.post, "/v1/solve?limit=100", files[at]) for at in (0, 1)}
            seconds, _ = race(posts, rounds=15)
            goal(f"Ten times the {name}: a solve", seconds[1] / seconds[0], "x", at_most=10)

    few, many = (cost_among(client, more) for more in (1000, 9000))
    goal("Ten times the stored puzzles: storing, finding and listing", many / few, "x", at_most=10)


def cost_among(client, more):
    """The seconds for a round of calls, once that many more puzzles are stored."""
    names = (f"{more}-{number}" for number in count())
    file = sample(15, 15).file()

    def store():
        return answer(client.post("/v1/puzzles", params={"reference": next(names)}, content=file))

    def calls():
        stored = store()
        [found] = answer(client.get(f"/v1/puzzles?reference={stored['reference']}"))["puzzles"]
        answer(client.get(f"/v1/puzzles/{found['id']}"))
        assert len(answer(client.get("/v1/puzzles"))["puzzles"]) == 100

    for _ in range(more):
        store()
    return race({"calls": calls}, rounds=30)[0]["calls"]
