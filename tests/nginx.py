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


def configured(port, replica_urls):
    def servers(line):
        addresses = (url.removeprefix("http://") for url in replica_urls)
        return " ".join(f"server {address}{line[1]};" for address in addresses)

    text = CONFIGURATION.read_text()
    text, listeners = re.subn(r"listen 8080;", f"listen 127.0.0.1:{port};", text)
    text, upstreams = re.subn(r"server replica:8000(.*?);", servers, text)
    assert (listeners, upstreams) == (1, 1)
    return text


@contextmanager
def running_nginx(replica_urls):
    """The service's address behind nginx, with the prefix."""
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not program:
        pytest.skip("nginx is not installed")
    port = free_port()
    # Not in pytest's own folder, which only its owner may enter.
    with tempfile.TemporaryDirectory(prefix="wordsearch-nginx-") as folder:
        account = {}
        if os.geteuid() == 0:  # compose.yaml doesn't run it as root either
            shutil.chown(folder, "nobody")
            account = {"user": "nobody"}
        configuration, log = Path(folder, "nginx.conf"), Path(folder, "log")
        configuration.write_text(configured(port, replica_urls))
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
