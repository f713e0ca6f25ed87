"""A throwaway PostgreSQL, and a PgBouncer, on loopback ports, run from the installed programs."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
import pytest

from tests.server import free_port, wait_until

_PGBOUNCER = """
[databases]
* = host=127.0.0.1 port={server_port} user=postgres
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
"""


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
            f"--unix_socket_directories={self.folder}",
            "--shared_buffers=16MB",
            "--timezone=Asia/Kolkata",  # nothing may count on UTC
            f"--fsync={self.durable}",
        )
        url = self._url("postgres")
        wait_until(lambda: self.process.poll() is not None or _answers(url), "PostgreSQL")
        assert self.process.poll() is None, self.log()

    def crash(self):
        """Stop at once, with no checkpoint: the next start has to recover from the log."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    @contextmanager
    def frozen(self):
        """All its processes are stopped, while their sockets stay open."""
        main = psutil.Process(self.process.pid)
        main.suspend()
        processes = [main, *main.children()]
        try:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            yield
        finally:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    @contextmanager
    def behind_pgbouncer(self, url):
        """That database's URL through a PgBouncer in transaction mode, with few connections."""
        program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
        if not program:
            pytest.skip("PgBouncer is not installed")
        port = free_port()
        pooled_url = url.replace(f":{self.port}/", f":{port}/")
        configuration = self.folder / f"pgbouncer-{port}.ini"
        configuration.write_text(_PGBOUNCER.format(server_port=self.port, port=port))
        configuration.chmod(0o644)
        with self._spawn(program, configuration) as process:
            try:
                wait_until(lambda: process.poll() is not None or _answers(pooled_url), "PgBouncer")
                assert process.poll() is None, self.log()
                yield pooled_url
            finally:
                process.kill()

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

    def _run(self, program, *options):
        return self._spawn(self.binaries / program, "-D", "data", *options)

    def _spawn(self, *command):
        with (self.folder / "log").open("ab") as log:
            return subprocess.Popen(
                command, cwd=self.folder, stdout=log, stderr=log, **self._account
            )


def _answers(url):
    try:
        psycopg.connect(url).close()
    except psycopg.OperationalError:
        return False
    return True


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
