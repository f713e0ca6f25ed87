"""Generating and printing, against release 1.1.0 in the same run."""

import os
import subprocess
import sys
import tarfile
import tempfile
from contextlib import ExitStack
from functools import partial
from io import BytesIO
from pathlib import Path
from unittest.mock import patch

from tests.benchmarks.measure import figure, goal, race
from tests.server import client_for, running

RELEASE = "72d73f1"
MOST_SLOWER = 1.2
PUZZLES = 50  # generated in one round


def released_source(folder):
    root = Path(__file__).parents[2]
    archive = subprocess.run(["git", "archive", RELEASE, "service"], cwd=root, capture_output=True)
    archive.check_returncode()
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return str(Path(folder, "service"))


def requests(client):
    """By name: a path, and the bodies that one round sends to it."""

    def seeded(**fields):
        return [fields | {"seed": seed} for seed in range(PUZZLES)]

    def book(**fields):
        return [{"puzzles": [{"generate": fields | {"seed": 1}, "copies": 100}]}]

    puzzle = client.post("/v1/generate", json={"seed": 1}).json()["puzzle"]
    large_print = "/v1/books?solution=true&page=8x10&large_print=true"
    return {
        "The classic puzzle": ("/v1/generate", seeded()),
        "A theme at level 4": ("/v1/generate", seeded(dictionary="animals", level=4)),
        "The same with a message": (
            "/v1/generate",
            seeded(dictionary="animals", level=4, hidden_message="Well done"),
        ),
        "A sheet as PDF, with its answers": ("/v1/convert?to=pdf&solution=true", [puzzle] * 5),
        "A sheet as SVG": ("/v1/convert?to=svg", [puzzle] * 10),
        "A book of 100 classic puzzles": ("/v1/books?solution=true", book()),
        "A large-print book of 100 at level 4": (large_print, book(dictionary="animals", level=4)),
    }


def send(client, path, bodies):
    return [client.post(path, json=body).raise_for_status().content for body in bodies]


def run():
    with ExitStack() as stack:

        def serve(**environment):
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            with patch.dict(os.environ, environment):
                server = stack.enter_context(running(folder))
            return stack.enter_context(client_for(server.url))

        source = released_source(stack.enter_context(tempfile.TemporaryDirectory()))
        # The release compiles its kernels first, which takes longer than a start may.
        command = [sys.executable, "-m", "wordsearch", "compile"]
        subprocess.run(command, env=os.environ | {"PYTHONPATH": source}, check=True)
        clients = {"released": serve(PYTHONPATH=source), "now": serve()}
        paths = [each.get("/openapi.json").json()["paths"] for each in clients.values()]
        assert paths[0].keys() < paths[1].keys()
        for name, request in requests(clients["now"]).items():
            seconds, _ = race({who: partial(send, each, *request) for who, each in clients.items()})
            figure(name, seconds["now"] / len(request[1]) * 1000, "ms")
            ratio = seconds["now"] / seconds["released"]
            goal("  times as long as in release 1.1.0", ratio, "x", at_most=MOST_SLOWER)
