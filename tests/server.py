"""The real service on a loopback port: in a thread for speed, or as its own process."""

import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import uvicorn

from wordsearch.api.app import create_app
from wordsearch.api.server import UVICORN_OPTIONS
from wordsearch.application.warmup import warm_up
from wordsearch.settings import Settings

PATIENCE = 300  # seconds; a first start compiles the kernels


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)


def answers(url):
    try:
        return httpx.get(url, trust_env=False).is_success
    except httpx.TransportError:
        return False


def client_for(url, **options):
    return httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False, **options)


@contextmanager
def serving(**settings):
    """A client of a service that runs in a thread. `client.services` is that service's own."""
    warm_up()
    app = create_app(Settings(**settings))
    server = uvicorn.Server(uvicorn.Config(app, **UVICORN_OPTIONS))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener.dup()],))
        thread.start()
    try:
        wait_until(lambda: server.started or not thread.is_alive(), "the service to start")
        assert server.started
        with client_for(url) as client:
            client.services = app.state.services
            yield client
    finally:
        server.should_exit = True
        thread.join()


@dataclass
class Process:
    url: str
    process: subprocess.Popen
    log: Path


@contextmanager
def running(folder, *arguments, port=None, **settings):
    """`wordsearch serve` as a process, with its log and, unless told otherwise, its data there."""
    port = port or free_port()
    settings.setdefault("database_url", f"sqlite:///{folder}/wordsearch.db")
    environment = os.environ | {f"WORDSEARCH_{k.upper()}": str(v) for k, v in settings.items()}
    command = [sys.executable, "-m", "wordsearch", "serve", "--port", str(port), *arguments]
    url, log = f"http://127.0.0.1:{port}", Path(folder, f"server-{port}.log")
    with (
        log.open("ab") as output,
        subprocess.Popen(command, env=environment, stdout=output, stderr=output) as process,
    ):
        try:
            wait_until(lambda: process.poll() is not None or answers(f"{url}/healthz"), url)
            assert process.poll() is None, log.read_text()
            yield Process(url, process, log)
        finally:
            process.terminate()
