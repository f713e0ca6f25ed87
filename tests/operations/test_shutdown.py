import json
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest

from tests.operations.calls import PUZZLE, connect, log_lines, read_answer
from tests.server import PATIENCE, client_for, running, wait_until


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.parametrize("workers", ["1", "2"])
def test_sigterm_lets_an_upload_finish_and_be_stored(tmp_path, workers):
    body = json.dumps(PUZZLE).encode()
    head = f"POST /v1/puzzles HTTP/1.1\r\nContent-Length: {len(body)}\r\nExpect: 100-continue"
    with (
        running(tmp_path, "--workers", workers) as server,
        client_for(server.url) as client,
        connect(client) as connection,
    ):
        connection.sendall(f"{head}\r\n\r\n".encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 100")

        server.process.terminate()
        wait_until(lambda: "Waiting for connections" in server.log.read_text(), "the shutdown")
        connection.sendall(body)

        assert read_answer(connection)[0] == 201
        assert server.process.wait(PATIENCE) == 0
    assert {line["level"] for line in log_lines(server)} == {"info"}


def test_sigterm_to_every_process_lets_a_book_finish_and_leaves_none(tmp_path):
    """That is how systemd stops a service."""
    book = {"puzzles": [{"generate": {"seed": 1}, "copies": 100}]}
    with (
        running(tmp_path) as server,
        client_for(server.url) as client,
        ThreadPoolExecutor() as threads,
    ):
        client.post("/v1/convert?to=svg", json=PUZZLE)  # starts the process that draws
        parent = psutil.Process(server.process.pid)
        family = [parent, *parent.children(recursive=True)]
        printing = threads.submit(client.post, "/v1/books", json=book)
        wait_until(
            lambda: printing.done() or 'jobs{lane="heavy"} 1' in client.get("/metrics").text,
            "the book to begin",
        )

        for process in family:
            process.send_signal(signal.SIGTERM)

        assert printing.result().content.startswith(b"%PDF")
        assert server.process.wait(PATIENCE) == 0
        wait_until(lambda: all(map(has_ended, family)), "the children to end")
