"""The solver against its peers: bare, and behind a whole HTTP request."""

import json
import re
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing, contextmanager
from functools import partial

from fastapi import FastAPI, Response

from tests.benchmarks import memory
from tests.benchmarks.inputs import Sample, sample
from tests.benchmarks.measure import figure, goal, race
from tests.benchmarks.peers import PEERS
from tests.benchmarks.wire import Wire
from tests.server import answers, client_for, free_port, running, wait_until
from wordsearch import read, solve
from wordsearch.limits import DEFAULT_MAX_FILE_BYTES

SOLVE = "/v1/solve?limit=100"
CONNECTIONS, ROUNDS = 8, 150

empty_app = FastAPI()


@empty_app.api_route("/", methods=["GET", "POST"])
async def empty_route():
    return Response()


def run():
    largest = sample(256, 200_000)
    with tempfile.TemporaryDirectory() as folder, running(folder) as server:
        against_peers(server.url, sample(256, 1000), http_goal=3, rounds=40)
        against_peers(server.url, largest, http_goal=2, rounds=5)
        cyrillic_against_ascii(server.url, largest)
        goal(
            "peak memory of the worker after the largest files",
            memory.peak(server),
            "MB",
            at_most=400,
        )
        small_solves(server.url)
        refusals(server.url)


def against_peers(url, given, http_goal, rounds):
    # /v1/solve keeps nothing between requests, so each is a new puzzle to it.
    file = given.file()
    puzzle = read(file).puzzle
    peers = {
        name: partial(lambda peer: peer(given.words).count(given.rows), peer)
        for name, peer in PEERS.items()
    }
    slow_seconds, slow_counts = race({"dict trie": peers.pop("dict trie")}, rounds=2)
    with closing(Wire(url)) as wire:
        ours = {
            "index + scan": lambda: len(solve(puzzle)),
            "HTTP request": lambda: int(re.search(rb'"total":(\d+)', wire.post(SOLVE, file))[1]),
        }
        seconds, counts = race(peers | ours, rounds)
    seconds |= slow_seconds
    [count] = {*counts.values(), *slow_counts.values()}

    size = f"256 x 256, {len(given.words):,} words"
    for name, time in seconds.items():
        figure(f"{size}, {count:,} matches: {name}", time * 1000, "ms")
    fastest = min(seconds[name] for name in PEERS)
    goal(f"{size}: index + scan", fastest / seconds["index + scan"], "x", at_least=5)
    goal(f"{size}: HTTP request", fastest / seconds["HTTP request"], "x", at_least=http_goal)


def cyrillic_against_ascii(url, largest):
    # Two bytes a letter: about half of the words fill the same 2 MiB.
    cyrillic = Sample(largest.rows, largest.words[:100_000]).in_cyrillic().file()
    files = {"ascii": largest.file(), "cyrillic": cyrillic}
    assert all(0.95 < len(file) / DEFAULT_MAX_FILE_BYTES <= 1 for file in files.values())
    with closing(Wire(url)) as wire:
        seconds, solutions = race({name: partial(wire.post, SOLVE, files[name]) for name in files})
    assert all(json.loads(solution)["total"] > 1000 for solution in solutions.values())
    ratio = seconds["cyrillic"] / seconds["ascii"]
    goal("a 2 MiB Cyrillic list against a 2 MiB ASCII one", ratio, "x", at_most=3)


def small_solves(url):
    with client_for(url) as client:
        classic = client.post("/v1/generate", json={"width": 15, "height": 15, "seed": 1}).json()
    file = Sample(
        ["".join(row) for row in classic["puzzle"]["grid"]], classic["puzzle"]["words"]
    ).file()

    def load(service, path):
        with ExitStack() as stack:
            wires = [stack.enter_context(closing(Wire(service))) for _ in range(CONNECTIONS)]
            for _ in range(ROUNDS):
                for wire in wires:
                    wire.send(path, file)
                bodies = [wire.receive() for wire in wires]
        return bodies[0]

    with empty_service() as empty:
        loads = {"solve": partial(load, url, SOLVE), "empty": partial(load, empty, "/")}
        seconds, bodies = race(loads, rounds=15)
    assert json.loads(bodies["solve"])["total"] >= 15
    for name, time in seconds.items():
        figure(f"requests a second: {name}", CONNECTIONS * ROUNDS / time)
    share = 100 * seconds["empty"] / seconds["solve"]
    goal("15 x 15 solves a second against an empty FastAPI route", share, "%", at_least=30)


def refusals(url):
    files = {
        "257 cells": Sample(["A" * 257], []).file(),
        "2 MiB and a byte": b"A" * (DEFAULT_MAX_FILE_BYTES + 1),
        "28 million occurrences": Sample(
            ["A" * 256] * 256, ["A" * n for n in range(1, 257)]
        ).file(),
    }
    with client_for(url) as client:
        seconds, responses = race(
            {name: partial(client.post, SOLVE, content=file) for name, file in files.items()}, 3
        )
    assert [response.status_code for response in responses.values()] == [422, 413, 422]
    goal(f"the slowest refusal of: {', '.join(files)}", max(seconds.values()), "s", at_most=1)


@contextmanager
def empty_service():
    port = str(free_port())
    command = [sys.executable, "-m", "uvicorn", f"{__name__}:empty_app", "--port", port]
    with subprocess.Popen([*command, "--log-level", "warning"]) as process:
        try:
            wait_until(lambda: answers(f"http://127.0.0.1:{port}"), "the empty service")
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()
