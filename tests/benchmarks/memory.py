"""The memory of a server, in MB. Linux only."""

import re
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil


def resident(server):
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


def peak(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+) kB", status)[1]) * 1024 / 1e6


def of_family(server):
    """What the server and its children hold together."""
    parent = psutil.Process(server.process.pid)
    return sum(each.memory_info().rss for each in [parent, *parent.children(recursive=True)]) / 1e6


@contextmanager
def family_samples(server):
    """The same, ten times a second."""
    samples, done = [], threading.Event()

    def watch():
        while not done.wait(0.1):
            with suppress(psutil.NoSuchProcess):
                samples.append(of_family(server))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield samples
    finally:
        done.set()
        watcher.join()
