"""The memory of a worker and its children: at the start, once all have run, and when idle."""

import tempfile
import time

import psutil

from tests.api.rover_calls import at_once
from tests.benchmarks import memory
from tests.benchmarks.inputs import sample
from tests.benchmarks.measure import figure, goal
from tests.server import client_for, running

CHILDREN = 6
IDLE_SECONDS = 150


def run():
    small, book = sample(15, 15).file(), {"puzzles": [{"generate": {}, "copies": 100}]}
    with (
        tempfile.TemporaryDirectory() as folder,
        running(folder) as server,
        client_for(server.url) as client,
    ):

        def post(path, **body):
            return client.post(f"/v1/{path}", **body).raise_for_status().content

        start = memory.of_family(server)
        pdf, *_ = at_once(lambda _: post("convert?to=pdf", content=small), 4)
        at_once(lambda _: post("solve", content=pdf), 4)
        post("solve", content=post("convert?to=png", content=small))
        post("books", json=book)
        children = psutil.Process(server.process.pid).children()
        assert sum("spawn_main" in " ".join(each.cmdline()) for each in children) == CHILDREN
        busy = memory.of_family(server)
        time.sleep(IDLE_SECONDS)
        idle = memory.of_family(server)
    figure("Memory at the start", start, "MB")
    figure("  once every child has run, against the start", busy / start, "x")
    goal(f"  after {IDLE_SECONDS} idle seconds, against the start", idle / start, "x", at_most=1.5)
