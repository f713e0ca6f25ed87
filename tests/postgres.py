"""A throwaway PostgreSQL on a loopback port, run from the installed binaries."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest

from tests.server import free_port, wait_until


class Postgres:
    def __init__(self, binaries, folder, durable):
        self.binaries, self.folder, self.durable = binaries, folder, durable
        self.port = free_port()
        self.process = None
        self._names = (f"test_{number}" for number in itertools.count())
        self._account = {}
        if os.geteuid() == 0:  # PostgreSQL won't run as root
            shutil.chown(folder, "nobody")
            self._account = {"user": "nobody"}
        options = ["--no-sync", "--auth=trust", "--username=postgres", "--encoding=UTF8"]
        assert self._run("initdb", *options, "--locale=C").wait() == 0, self.log()

    def start(self):
        self.process = self._run(
            "postgres",
            f"--port={self.port}",
            "--listen_addresses=127.0.0.1",
            "--unix_socket_directories=",
            "--shared_buffers=16MB",
            "--timezone=Asia/Kolkata",  # nothing may count on UTC
            f"--fsync={self.durable}",
        )
        wait_until(lambda: self.process.poll() is not None or self._answers(), "PostgreSQL")
        assert self.process.poll() is None, self.log()

    def crash(self):
        """Stop at once, with no checkpoint: the next start has to recover from the log."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def new_database(self, options=""):
        """The URL of a new, empty database."""
        name = next(self._names)
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self._url(name)

    def log(self):
        return (self.folder / "log").read_text()

    def _url(self, name):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{name}"

    def _answers(self):
        try:
            psycopg.connect(self._url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True

    def _run(self, program, *options):
        command = [self.binaries / program, "-D", "data", *options]
        with (self.folder / "log").open("ab") as log:
            return subprocess.Popen(
                command, cwd=self.folder, stdout=log, stderr=log, **self._account
            )


@contextmanager
def running_postgres(*, durable=False):
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not found:
        pytest.skip("PostgreSQL is not installed: no initdb on the PATH or in /usr/lib/postgresql")
    # Not in pytest's own folder, which only its owner may enter.
    with tempfile.TemporaryDirectory(prefix="wordsearch-postgres-") as folder:
        server = Postgres(found[-1].resolve().parent, Path(folder), durable)
        try:
            server.start()
            yield server
        finally:
            server.crash()
