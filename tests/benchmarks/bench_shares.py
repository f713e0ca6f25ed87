"""A request beside another key's flood of the same lane, against one of the flood's jobs alone."""

import json
import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from socket import SHUT_RDWR

from tests.benchmarks.inputs import sample
from tests.benchmarks.measure import figure, goal
from tests.server import client_for, running

LONG_WORDS = sample(16, 45).words
HOPELESS = {"width": 15, "height": 15, "words": LONG_WORDS, "seed": 1}
DENSE = HOPELESS | {"words": LONG_WORDS[:24], "on_no_fit": "omit"}
SMALL = sample(15, 15).file()
PROBES = 5


def book_of(copies, recipe):
    return "/v1/books", {"puzzles": [{"generate": recipe, "copies": copies}]}


def floods(client):
    """For each lane: the flood's request, how many are sent at once, and the other key's."""
    pdf, picture = (
        client.post(f"/v1/convert?to={to}", content=SMALL).content for to in ("pdf", "png")
    )
    link = client.post("/v1/puzzles/sample/links").json()["play_id"]
    qr = f"/v1/links/{link}/qr?url=https://school.example/{'a' * 400}/play/{link}"
    one_page = "/v1/convert?to=pdf", SMALL
    a_map = "/v1/rover/maps"
    return {
        "heavy: hopeless generates": (("/v1/generate", HOPELESS), 34, ("/v1/generate", {})),
        "light: a link's QR codes": ((qr, None), 90, ("/v1/validate", SMALL)),
        "storage: long word lists": (
            ("/v1/puzzles", sample(60, 1000).file()),
            40,
            ("/v1/puzzles", SMALL),
        ),
        "rover: new maps": (
            (a_map, {"width": 1024, "height": 1024}),
            40,
            (a_map, {"width": 64, "height": 64}),
        ),
        "sheets: large pictures": (("/v1/convert?to=png&dpi=400", SMALL), 34, one_page),
        "short_books: dense puzzles": (book_of(40, DENSE), 8, book_of(2, {})),
        "books: 100 puzzles": (book_of(100, {}), 8, book_of(41, {})),
        "documents: PDFs": (("/v1/solve", pdf), 34, ("/v1/solve", pdf)),
        "pictures: sheets": (("/v1/solve", picture), 16, ("/v1/solve", picture)),
    }


def run():
    with (
        tempfile.TemporaryDirectory() as folder,
        running(folder, api_keys="ann:ann,bob:bob") as server,
        client_for(server.url, headers={"Authorization": "Bearer ann"}) as client,
    ):
        for name, (flood, count, other) in floods(client).items():
            job = median_seconds(server.url, "ann", flood)
            with flooding(server.url, flood, count, settling=min(2 * job + 3, 5)):
                beside = median_seconds(server.url, "bob", other)
            figure(f"{name}: one of them alone", job * 1000, "ms")
            goal(
                f"  another key's request beside {count}, against that",
                beside / job,
                "x",
                at_most=3,
            )

        one_page = "/v1/convert?to=pdf", SMALL
        alone = median_seconds(server.url, "ann", one_page)
        with flooding(server.url, book_of(40, DENSE), 2, settling=3):
            beside = median_seconds(server.url, "ann", one_page)
        goal("a one-page PDF beside two short books, against alone", beside / alone, "x", at_most=3)


def connection_to(url):
    return closing(HTTPConnection(url.removeprefix("http://")))


def send(connection, key, path, body):
    content = json.dumps(body) if isinstance(body, dict) else body
    headers = {} if body is None else {"Authorization": f"Bearer {key}"}
    connection.request("GET" if body is None else "POST", path, content, headers)
    response = connection.getresponse()
    response.read()
    return response.status


def median_seconds(url, key, request):
    times = []
    with connection_to(url) as connection:
        for _ in range(PROBES):
            started = time.perf_counter()
            status = send(connection, key, *request)
            times.append(time.perf_counter() - started)
            assert status < 300 or request[1] is HOPELESS, status
    return statistics.median(times)


@contextmanager
def flooding(url, request, count, settling):
    """That many callers send the request again and again, and hang up when the block ends."""
    done, connections = threading.Event(), []

    def flood():
        with connection_to(url) as connection, suppress(OSError, HTTPException):
            connections.append(connection)
            while not done.is_set():
                send(connection, "ann", *request)

    with ThreadPoolExecutor(count) as threads:
        try:
            for _ in range(count):
                threads.submit(flood)
            time.sleep(settling)
            yield
        finally:
            done.set()
            for connection in connections:
                with suppress(OSError, AttributeError):  # it has just been closed
                    connection.sock.shutdown(SHUT_RDWR)
    time.sleep(3)  # for the jobs that can't be stopped
