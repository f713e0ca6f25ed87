"""The first start, which compiles the kernels, and later ones."""

import tempfile
import time

from tests.benchmarks import memory
from tests.benchmarks.measure import figure, goal
from tests.server import answers, running


def start(folder):
    """The seconds until it is ready, its peak memory, and whether it said that it compiles."""
    started = time.perf_counter()
    with running(folder, kernel_cache=f"{folder}/kernels") as server:
        assert answers(f"{server.url}/readyz")
        seconds = time.perf_counter() - started
        return seconds, memory.peak(server), "Compiling" in server.log.read_text()


def run():
    with tempfile.TemporaryDirectory() as folder:
        seconds, peak, announced = start(folder)
        assert announced
        figure("The first start", seconds, "s")
        figure("  peak memory of the worker", peak, "MB")
        seconds, peak, announced = min(start(folder) for _ in range(5))
        assert not announced
        goal("A later start", seconds, "s", at_most=3)
        figure("  peak memory of the worker", peak, "MB")
