"""What one caller's work costs the others: large books, and bodies that are hard to read."""

import json
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial

from tests.benchmarks.inputs import Sample, sample
from tests.benchmarks.measure import figure, goal
from tests.benchmarks.wire import Wire
from tests.operations.test_hanging_up import LARGEST_BOOK
from tests.server import client_for, running

SMALL = sample(15, 15).file()
LETTERS = [chr(0x4E00 + code) for code in range(660)]


def as_json(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


# The costliest bodies that we know of, for their size. Those up to 2 KB may stay on the loop.
SMALL_BODIES = {
    "409 tiny grids": ("/v1/solve", b"2 2\nAB\nCD\n" * 409),
    "200 tiny grids": ("/v1/solve", b"2 2\nAB\nCD\n" * 200),
    "a grid of A": ("/v1/solve", Sample(["A" * 36] * 36, ["A" * n for n in range(1, 34)]).file()),
    "660 different letters": (
        "/v1/solve",
        Sample(["A"], ["".join(LETTERS[n::6]) for n in range(6)]).file(),
    ),
    "660 different cells": (
        "/v1/solve",
        Sample(["".join(LETTERS[n::6]) for n in range(6)], []).file(),
    ),
    "hundreds of faults": ("/v1/solve", Sample(["1" * 20] * 40, ["a", "a", "-", "1"] * 140).file()),
    "250 unknown fields": ("/v1/solve", as_json({f"{n:02x}": 1 for n in range(250)})),
    "proofreading": ("/v1/validate", sample(20, 150).file()),
    "900 wrong values": ("/v1/generate", as_json({"words": [1] * 900})),
}
LARGE_BODIES = {
    "10,000 forbidden words": ("/v1/generate", as_json({"forbidden": sample(9, 10_000).words})),
    "the largest file": ("/v1/solve", sample(256, 200_000).file()),
    "the largest JSON": ("/v1/solve", as_json({"grid": ["A"], "words": ["ab"] * 1_400_000})),
}


def run():
    with tempfile.TemporaryDirectory() as folder, running(folder) as server:
        holding_the_loop(server.url)
        beside_books(server.url)


def seconds_of(call):
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


def holding_the_loop(url):
    """A probe that is sent again and again waits for as long as the loop is held."""
    with closing(Wire(url)) as probe, client_for(url) as client, ThreadPoolExecutor(1) as sender:
        small_solve = partial(probe.post, "/v1/solve", SMALL)
        ordinary = statistics.median(seconds_of(small_solve) for _ in range(500))
        figure("an ordinary small solve", ordinary * 1000, "ms")

        def longest_wait(path, body):
            sent = sender.submit(client.post, path, content=body)
            waits = [seconds_of(small_solve)]
            while not sent.done():
                waits.append(seconds_of(small_solve))
            assert sent.result().status_code in (200, 422)
            return max(waits)

        for size, bodies in (("up to 4 KB", SMALL_BODIES), ("of any size", LARGE_BODIES)):
            holds = {
                name: statistics.median(longest_wait(*request) for _ in range(5))
                for name, request in bodies.items()
            }
            for name, seconds in holds.items():
                figure(f"  the longest wait beside {name}", seconds * 1000, "ms")
            ratio = max(holds.values()) / ordinary
            goal(f"a body {size} holds the loop, against a small solve", ratio, "x", at_most=30)


def beside_books(url):
    with closing(Wire(url)) as wire, ExitStack() as callers:
        calls = {
            "a generate": partial(wire.post, "/v1/generate", b'{"seed": 1}'),
            "a one-page PDF": partial(wire.post, "/v1/convert?to=pdf", SMALL),
        }

        def medians():
            return {
                name: statistics.median(seconds_of(call) for _ in range(15))
                for name, call in calls.items()
            }

        alone = medians()
        for _ in range(2):
            callers.enter_context(closing(Wire(url))).send("/v1/books", as_json(LARGEST_BOOK))
        time.sleep(3)
        beside = medians()
        with client_for(url) as client:
            assert 'wordsearch_jobs{lane="books"} 2.0' in client.get("/metrics").text
    for name in calls:
        figure(f"{name} alone", alone[name] * 1000, "ms")
        goal(f"{name} beside two of the largest books", beside[name] / alone[name], "x", at_most=10)
