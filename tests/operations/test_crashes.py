"""A process or the database dies under load, and no write that was acknowledged is lost."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from threading import Event

import httpx
import pytest

from tests.api.rover_calls import MAPS, answer, dirt_map, new_search, paint, rows
from tests.nginx import PREFIX, running_nginx
from tests.postgres import running_postgres
from tests.server import answers, client_for, running, wait_until

WRITERS = 4
SIDE = 256
PUZZLE = {"grid": ["CATS", "XGOD"], "words": ["cat", "dog"]}


class Writer:
    """Writes to each kind of resource in turn, and remembers what was acknowledged."""

    def __init__(self, client):
        self.client = client
        puzzle = answer(client.post("/v1/puzzles", json=PUZZLE))
        game = answer(client.post("/v1/games", json={"puzzle_id": puzzle["id"]}))
        self.game = f"/v1/games/{game['id']}"
        self.map_id = dirt_map(client, SIDE)
        searched = dirt_map(client, SIDE)
        self.search = new_search(client, searched, (0, 0), (SIDE - 1, SIDE - 1), "bfs")
        self.puzzles, self.rocks = [], []
        self.acknowledged, self.in_doubt, self.failures = Counter(), Counter(), Counter()
        self.rounds = 0

    def keep_writing(self, stop):
        while not stop.is_set():
            self.rounds += 1
            post, point = self.client.post, divmod(self.rounds, SIDE)
            if stored := self._try("puzzle", post, "/v1/puzzles", json=PUZZLE):
                self.puzzles.append(stored["id"])
            if self._try("stroke", paint, self.client, self.map_id, point):
                self.rocks.append(point)
            self._try("hint", post, f"{self.game}/hints")
            if not self._try("step", post, f"{self.search}/advance", json={"operations": 1}):
                stop.wait(0.05)

    def check(self, client):
        """Each acknowledged write is there, and none took effect twice."""
        listed = answer(client.get("/v1/puzzles", params={"limit": 10_000}))["puzzles"]
        assert set(self.puzzles) <= {each["id"] for each in listed}
        assert answer(client.get(f"/v1/puzzles/{self.puzzles[-1]}"))["total"] == 2
        tiles = rows(client, f"{MAPS}/{self.map_id}", width=SIDE, height=SIDE)
        assert {tiles[y][x] for x, y in self.rocks} == {"0"}
        applied = {
            "hint": answer(client.get(self.game))["hints_used"],
            "step": answer(client.get(self.search))["operations"],
        }
        for kind, count in applied.items():
            assert 0 < self.acknowledged[kind] <= count, kind
            assert count <= self.acknowledged[kind] + self.in_doubt[kind], kind

    def _try(self, kind, send, *arguments, **options):
        try:
            response = send(*arguments, **options)
            failure = response.json()["code"] if response.is_error else None
        except httpx.TransportError:
            failure = "no answer"
        if failure:
            self.failures[failure] += 1
            self.in_doubt[kind] += failure != "rate_limited"
            return None
        self.acknowledged[kind] += 1
        return response.json()


class Load:
    def __init__(self, writers):
        self.writers = writers

    def wait_for_progress(self):
        """Until each writer has had several more writes of each kind acknowledged."""
        for writer, before in [(each, each.acknowledged.copy()) for each in self.writers]:
            wait_until(partial(_has_advanced, writer, before), "writes to be acknowledged")

    def failures(self):
        return {code for each in self.writers for code in list(each.failures)} - {"rate_limited"}

    def check(self, url):
        with client_for(url) as client:
            for writer in self.writers:
                writer.check(client)


def _has_advanced(writer, before):
    kinds = ("puzzle", "stroke", "hint", "step")
    return all(writer.acknowledged[kind] >= before[kind] + 5 for kind in kinds)


@contextmanager
def under_load(url):
    stop = Event()
    with ExitStack() as stack, ThreadPoolExecutor(WRITERS) as threads:
        load = Load([Writer(stack.enter_context(client_for(url))) for _ in range(WRITERS)])
        writing = [threads.submit(each.keep_writing, stop) for each in load.writers]
        try:
            load.wait_for_progress()
            yield load
        finally:
            stop.set()
            for each in writing:
                each.result()


@pytest.fixture(scope="module")
def own_postgres():
    """Not the shared one, which doesn't sync its files and must stay up."""
    with running_postgres(durable=True) as server:
        yield server


@pytest.fixture
def cluster(own_postgres, tmp_path):
    """The address of nginx, and the two replicas behind it."""
    settings = {"database_url": own_postgres.new_database(), "root_path": PREFIX}
    with (
        running(tmp_path, **settings) as first,
        running(tmp_path, **settings) as second,
        running_nginx([first.url, second.url]) as url,
    ):
        yield url, first, second


def test_killing_a_replica_loses_no_write_and_the_other_goes_on(cluster):
    url, victim, survivor = cluster
    with under_load(url) as load:
        assert "/hints" in victim.log.read_text()
        victim.process.kill()
        victim.process.wait()
        load.wait_for_progress()
    load.check(survivor.url)
    assert load.failures() <= {"busy"}


def test_a_crash_of_postgres_loses_no_write_and_the_replicas_recover(cluster, own_postgres):
    url, *replicas = cluster
    with under_load(url) as load:
        own_postgres.crash()
        wait_until(load.failures, "a write to be refused")
        with client_for(replicas[0].url) as client:
            assert answer(client.post("/v1/solve", json=PUZZLE))["total"] == 2
        own_postgres.start()
        load.wait_for_progress()
    assert "automatic recovery" in own_postgres.log()
    assert load.failures() == {"storage_unavailable"}
    for replica in replicas:
        wait_until(partial(answers, f"{replica.url}/readyz"), "the replica to recover")
        load.check(replica.url)


def test_killing_the_service_on_sqlite_loses_no_write(tmp_path):
    with running(tmp_path) as victim, under_load(victim.url) as load:
        victim.process.kill()
        wait_until(load.failures, "a write to fail")
    assert load.failures() == {"no answer"}
    with running(tmp_path) as successor:
        load.check(successor.url)
