"""A real nginx on a loopback port, with deploy/nginx.conf. Only its addresses are changed."""

import os
import re
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.server import free_port, wait_until

CONFIGURATION = Path(__file__).parents[1] / "deploy/nginx.conf"
PREFIX = "/wordsearch"


def _with_replicas(text, replica_urls):
    """Fixed addresses in place of the name, which any version of nginx takes."""

    def servers(line):
        addresses = (url.removeprefix("http://") for url in replica_urls)
        return " ".join(f"server {address}{line[1]};" for address in addresses)

    text = _replace_once(r"resolver .*?;", "", text)
    return _replace_once(r"server replica:8000 resolve(.*?);", servers, text)


def running_nginx(replica_urls):
    """A context that gives the service's address behind nginx, with the prefix."""
    return _running(_with_replicas(CONFIGURATION.read_text(), replica_urls))


def resolving_nginx(name_server_port, replica_port):
    """The same, but it finds the replicas by asking a name server on loopback."""
    version = subprocess.run([_program(), "-v"], capture_output=True, text=True, check=True).stderr
    if tuple(map(int, re.search(r"/(\d+)\.(\d+)\.(\d+)", version).groups())) < (1, 27, 3):
        pytest.skip("resolving again needs nginx 1.27.3 or later")
    text = CONFIGURATION.read_text()
    text = _replace_once(r"resolver \S+", f"resolver 127.0.0.1:{name_server_port}", text)
    return _running(_replace_once("replica:8000", f"replica:{replica_port}", text))


def _replace_once(pattern, replacement, text):
    text, count = re.subn(pattern, replacement, text)
    assert count == 1, pattern
    return text


def _program():
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    return program or pytest.skip("nginx is not installed")


@contextmanager
def _running(text):
    program, port = _program(), free_port()
    text = _replace_once("listen 8080;", f"listen 127.0.0.1:{port};", text)
    # Not in pytest's own folder, which only its owner may enter.
    with tempfile.TemporaryDirectory(prefix="wordsearch-nginx-") as folder:
        account = {}
        if os.geteuid() == 0:  # compose.yaml doesn't run it as root either
            shutil.chown(folder, "nobody")
            account = {"user": "nobody"}
        configuration, log = Path(folder, "nginx.conf"), Path(folder, "log")
        configuration.write_text(text)
        configuration.chmod(0o644)
        command = [program, "-p", folder, "-e", "stderr", "-c", configuration, "-g", "daemon off;"]
        with (
            log.open("wb") as output,
            subprocess.Popen(command, stderr=output, **account) as process,
        ):
            try:
                wait_until(lambda: process.poll() is not None or _listens(port), "nginx")
                assert process.poll() is None, log.read_text()
                yield f"http://127.0.0.1:{port}{PREFIX}"
            finally:
                process.terminate()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
