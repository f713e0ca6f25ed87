import base64
import socket

import pytest

from tests.api.checks import refusal

LIMIT = 2_097_152
ENVELOPES = {
    "raw": lambda file: {"content": file},
    "chunked": lambda file: {"content": iter([file[:10], file[10:]])},
    "multipart": lambda file: {"files": {"file": file}},
    "base64": lambda file: {"json": {"base64": base64.b64encode(file).decode()}},
    "text": lambda file: {"json": {"text": file.decode()}},
}


def file_of(size):
    return b"WORDSEARCH 3 1 CAT {CAT}".ljust(size)


@pytest.mark.parametrize("wrap", ENVELOPES.values(), ids=ENVELOPES)
def test_a_file_may_have_2_mib_and_not_a_byte_more(client, wrap):
    assert client.post("/v1/solve", **wrap(file_of(LIMIT))).json()["total"] == 1
    refusal(client.post("/v1/solve", **wrap(file_of(LIMIT + 1))), 413, "too_large")


def test_a_json_puzzle_may_be_four_times_as_large(client):
    puzzle = b'{"grid": ["CAT"]}'

    assert client.post("/v1/solve", content=puzzle.ljust(4 * LIMIT)).status_code == 200
    refusal(client.post("/v1/solve", content=puzzle.ljust(4 * LIMIT + 1)), 413, "too_large")


def test_a_declared_length_is_refused_before_the_body_is_sent(client):
    with socket.create_connection((client.base_url.host, client.base_url.port)) as connection:
        connection.sendall(
            b"POST /v1/solve HTTP/1.1\r\nHost: a\r\nContent-Length: 9999999999\r\n\r\n"
        )

        assert connection.recv(4096).startswith(b"HTTP/1.1 413")


def test_the_operator_can_raise_the_limits(serve):
    client = serve(max_axis=300, max_file_bytes=3 * LIMIT)

    assert client.post("/v1/solve", json={"grid": ["A" * 300]}).json()["width"] == 300
    assert client.post("/v1/solve", content=file_of(3 * LIMIT)).json()["total"] == 1


def test_the_frameworks_errors_are_problems_too(client):
    refusal(client.get("/v1/nope", headers={"accept": "text/html"}), 404, "not_found")
    refusal(client.get("/v1/puzzles/%00"), 404, "not_found")
    refusal(client.get("/v1/solve"), 405, "method_not_allowed")


def test_no_error_echoes_a_large_input(client):
    answers = [
        client.post("/v1/solve", json={"grid": [["?" * 500_000]], "words": ["!" * 500_000]}),
        client.post("/v1/solve", params={"x" * 20_000: "y"}, content=file_of(30)),
        client.get("/v1/puzzles/" + "x" * 20_000),
    ]

    assert [(each.status_code, len(each.content) < 2000) for each in answers] == [
        *((422, True), (422, True), (404, True))
    ]
