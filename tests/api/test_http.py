"""What real clients expect of any HTTP service."""

import gzip
import json
import random
import shutil
import subprocess
import zlib
from typing import Annotated

import pytest
from fastapi import Depends, Request, Response

from tests.api.checks import refusal
from tests.operations.calls import PUZZLE, connect, post_head, read_answer
from wordsearch.api.routing import DirectRoute, api_router
from wordsearch.limits import MIB

BODY = json.dumps(PUZZLE).encode()
GZIP = {"Content-Encoding": "gzip"}
OFFER = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"


@pytest.mark.parametrize("padding", [0, 900_000])
def test_curl_that_offers_http2_gets_the_puzzle_that_it_asked_for(client, padding):
    if not shutil.which("curl"):
        pytest.skip("curl is not installed")
    body = b'{"words":["cat"],"width":5,"height":5}' + b" " * padding
    url = f"{client.base_url}/v1/generate"
    command = ["curl", "-sS", "--noproxy", "*", "--http2", "--data-binary", "@-", url]

    answer = subprocess.run(command, input=body, capture_output=True, check=True).stdout

    puzzle = json.loads(answer)["puzzle"]
    assert (puzzle["words"], puzzle["width"]) == (["CAT"], 5)


@pytest.mark.parametrize("piece_size", [1, 1000])
@pytest.mark.parametrize(
    "framed",
    [
        b"Content-Length: %d\r\n\r\n%b" % (len(BODY), BODY),
        b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%b\r\n0\r\n\r\n" % (len(BODY), BODY),
    ],
    ids=["length", "chunked"],
)
def test_an_upgrade_is_declined_and_the_connection_goes_on(client, framed, piece_size):
    request = b"POST /v1/solve HTTP/1.1\r\nHost: a\r\n" + OFFER + framed
    with connect(client) as connection:
        for _ in range(2):
            for start in range(0, len(request), piece_size):
                connection.sendall(request[start : start + piece_size])
            status, _, body = read_answer(connection)
            assert (status, json.loads(body)["total"]) == (200, 2)


def test_a_body_that_never_arrives_stores_nothing(client):
    puzzle = client.post("/v1/puzzles", json=PUZZLE).json()["id"]
    with connect(client) as connection:
        connection.sendall(post_head(f"/v1/puzzles/{puzzle}/links", 20))
        connection.shutdown(1)
        assert connection.recv(100) == b""

    assert client.get(f"/v1/puzzles/{puzzle}/links").json()["links"] == []


@pytest.mark.parametrize(
    "path",
    ["/healthz", "/", "/docs", "/v1/puzzles/sample", "/v1/puzzles/sample/occurrences", "/no"],
)
def test_head_is_get_without_the_body(client, path):
    head, get = client.head(path), client.get(path)

    assert (head.status_code, head.content) == (get.status_code, b"")
    assert head.headers["content-length"] == get.headers["content-length"]


@pytest.mark.parametrize(
    ("path", "methods"),
    [
        ("/v1/solve", "POST"),
        ("/v1/puzzles", "GET, HEAD, POST"),
        ("/v1/games/sample", "DELETE, GET, HEAD, PATCH"),
    ],
)
def test_allow_names_every_method(client, path, methods):
    assert client.put(path).headers["allow"] == methods


def test_if_none_match_star_asks_whether_it_exists(client):
    any_tag = {"If-None-Match": "*"}

    assert client.get("/v1/puzzles/sample", headers=any_tag).status_code == 304
    assert client.get("/v1/shapes", headers=any_tag).status_code == 304
    refusal(client.get("/v1/puzzles/none", headers=any_tag), 404, "not_found")


@pytest.mark.parametrize("path", ["/v1/rover/maps", "/v1/puzzles", "/readyz"])
def test_what_can_change_is_not_shown_from_a_cache(client, path):
    assert "no-cache" in client.get(path).headers["cache-control"]


@pytest.mark.parametrize(
    "packed",
    [
        gzip.compress(BODY),
        gzip.compress(BODY.ljust(MIB)),
        gzip.compress(BODY[:9]) + gzip.compress(BODY[9:]),
    ],
    ids=["small", "many pieces", "two members"],
)
def test_a_gzip_body_is_read(client, packed):
    assert client.post("/v1/solve", content=packed, headers=GZIP).json()["total"] == 2
    chunks = iter([packed[:5], packed[5:]])
    assert client.post("/v1/solve", content=chunks, headers=GZIP).json()["total"] == 2


@pytest.mark.parametrize("path", ["/v1/solve", "/v1/generate", "/v1/books", "/v1/rover/maps"])
def test_a_gzip_body_is_held_to_the_limit_as_it_inflates(client, path):
    endless = gzip.compress(b" " * MIB) * 100 + b"not reached"

    refusal(client.post(path, content=endless, headers=GZIP), 413, "too_large")


@pytest.mark.parametrize("damaged", [BODY, gzip.compress(BODY)[:-3], b""])
def test_a_damaged_gzip_body_is_refused(client, damaged):
    refusal(client.post("/v1/generate", content=damaged, headers=GZIP), 400, "bad_request")


@pytest.mark.parametrize("encoding", ["deflate", "br", "zstd", "gzip, br"])
def test_other_compressions_are_refused_by_name(client, encoding):
    headers = {"Content-Encoding": encoding}
    refused = client.post("/v1/solve", content=zlib.compress(BODY), headers=headers)

    refusal(refused, 415, "unsupported_encoding")
    assert refused.headers["accept-encoding"] == "gzip"


@pytest.mark.parametrize("encoding", ["identity", "UTF-8"])
def test_a_content_encoding_that_is_no_compression_is_ignored(client, encoding):
    assert client.post("/v1/solve", content=BODY, headers={"Content-Encoding": encoding}).is_success


@pytest.mark.parametrize(
    ("accepted", "used"), [("gzip, br", "gzip"), ("identity", None), ("gzip;q=0", None)]
)
def test_a_large_answer_is_compressed_when_asked(client, accepted, used):
    rng = random.Random(1)
    puzzle = {"grid": ["".join(rng.choices("AB", k=30)) for _ in range(30)], "words": ["AAB"]}

    answer = client.post("/v1/solve", json=puzzle, headers={"Accept-Encoding": accepted})

    assert answer.headers.get("content-encoding") == used
    assert answer.json()["total"] > 500


def test_each_part_of_a_form_has_its_own_charset(client):
    parts = {
        "file": ("grid.txt", "KUŞ\nABC".encode("cp1254"), "text/plain; charset=windows-1254"),
        "words": (None, "kuş".encode("utf-16-le"), "text/plain; charset=utf-16le"),
    }

    solution = client.post("/v1/solve", files=parts).json()

    assert [each["word"] for each in solution["occurrences"]] == ["KUŞ"]


def test_charset_binary_does_not_stop_a_legacy_file(client):
    file, kind = b"\x03\x01CAT{CAT}", "application/octet-stream; charset=binary"

    assert client.post("/v1/solve", content=file, headers={"Content-Type": kind}).is_success
    assert client.post("/v1/solve", files={"file": ("a.wrd", file, kind)}).is_success


def test_a_direct_route_refuses_a_dependency_that_it_would_ignore():
    router = api_router("Test", DirectRoute)

    async def plain(request: Request) -> Response: ...

    async def depending(request: Request, value: Annotated[int, Depends(plain)]) -> Response: ...

    with pytest.raises(TypeError, match="KeyedRoute"):
        router.get("/one", dependencies=[Depends(plain)])(plain)
    with pytest.raises(TypeError, match="KeyedRoute"):
        router.get("/two")(depending)
