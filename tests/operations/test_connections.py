"""Callers that are slow, or that don't speak HTTP. The service's patience is shortened."""

import json
import select
import socket
import time

import pytest

from tests.operations.calls import PUZZLE, connect, post_head, read_answer
from tests.server import PATIENCE, wait_until
from wordsearch.api import bodies, connections

BODY = json.dumps(PUZZLE).encode()


@pytest.fixture
def impatient(client, monkeypatch):
    monkeypatch.setattr(bodies, "_PATIENCE_SECONDS", 0.3)
    monkeypatch.setattr(connections, "_CHECK_SECONDS", 0.3)
    return client


def problem_on(connection):
    status, content_type, body = read_answer(connection)
    assert content_type == "application/problem+json"
    return status, json.loads(body)["code"]


def has_answered(connection, seconds):
    return bool(select.select([connection], [], [], seconds)[0])


def is_dropped(connection):
    try:
        return connection.recv(1) == b""
    except ConnectionResetError:
        return True


@pytest.mark.parametrize("path", ["/v1/solve", "/v1/generate", "/v1/books", "/v1/rover/maps"])
def test_a_stalled_upload_times_out(impatient, path):
    with connect(impatient) as connection:
        connection.sendall(post_head(path, 100) + b"{")

        assert problem_on(connection) == (408, "timeout")


def test_an_upload_that_only_trickles_times_out(impatient):
    with connect(impatient) as connection:
        connection.sendall(post_head("/v1/solve", 1000))
        while not has_answered(connection, 0.05):
            connection.sendall(b" ")

        assert problem_on(connection) == (408, "timeout")


def test_a_steady_upload_may_take_longer_than_any_pause_could(client, monkeypatch):
    monkeypatch.setattr(bodies, "_PATIENCE_SECONDS", 2)
    padding = b" " * 20_000
    with connect(client) as connection:
        connection.sendall(post_head("/v1/solve", len(BODY) + 25 * len(padding)) + BODY)
        for _ in range(25):
            time.sleep(0.1)
            connection.sendall(padding)

        assert read_answer(connection)[0] == 200


@pytest.mark.parametrize("sent", [b"", b"GET /healthz HTTP/1.1\r\nHo"])
def test_a_caller_that_never_finishes_its_headers_is_dropped(impatient, sent):
    with connect(impatient) as connection:
        connection.sendall(sent)

        assert is_dropped(connection)


def test_a_caller_that_never_finishes_its_second_request_is_dropped(impatient):
    with connect(impatient) as connection:
        connection.sendall(post_head("/v1/solve", len(BODY)) + BODY)
        assert read_answer(connection)[0] == 200
        connection.sendall(b"GET /hea")

        assert is_dropped(connection)


def test_a_connection_at_rest_is_kept(impatient):
    with connect(impatient) as connection:
        for pause in (1, 0):
            connection.sendall(post_head("/v1/solve", len(BODY)) + BODY)
            assert read_answer(connection)[0] == 200
            time.sleep(pause)


def test_a_caller_that_never_reads_its_answer_is_dropped(impatient):
    long_words = json.dumps({"grid": ["A" * 100] * 100, "words": ["A" * 50]}).encode()
    with socket.socket() as connection:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        connection.settimeout(PATIENCE)
        connection.connect((impatient.base_url.host, impatient.base_url.port))
        connection.sendall(5 * (post_head("/v1/solve?limit=10000", len(long_words)) + long_words))

        def is_reset():
            try:
                connection.sendall(b"\r\n")
            except ConnectionError:
                return True
            return False

        wait_until(is_reset, "the service to hang up")


@pytest.mark.parametrize(
    "sent",
    [
        b"hello\r\n\r\n",
        "GET /v1/puzzles?reference=ice crème HTTP/1.1\r\n\r\n".encode(),
        b"POST /v1/solve HTTP/1.1\r\nContent-Length: -1\r\n\r\n",
        b"POST /v1/solve HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nxyz\r\n",
        b"GET /" + b"a" * 70_000 + b" HTTP/1.1\r\n\r\n",
        b"GET / HTTP/1.1\r\nCookie: ".ljust(2**20 + 1, b"a"),
    ],
    ids=["no HTTP", "raw URL", "bad length", "bad chunk", "long URL", "endless header"],
)
def test_what_is_not_http_gets_a_problem_too(client, sent):
    with connect(client) as connection:
        connection.sendall(sent)

        assert problem_on(connection) == (400, "bad_request")
