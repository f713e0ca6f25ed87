"""Two server processes on one PostgreSQL, behind nginx and under its path prefix."""

import http.client
import json
import socket
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import pairwise

import httpx
import pytest
from playwright.sync_api import expect

from tests.api.checks import refusal
from tests.api.rover_calls import MAPS, advance, answer, at_once, dirt_map, new_search, paint
from tests.browser.actions import PET_LINES, PETS, button, drag
from tests.browser.chromium import CHROMIUM, DESKTOP, NO_CHROMIUM, launched
from tests.nginx import PREFIX, running_nginx
from tests.server import PATIENCE, client_for, running, wait_until
from wordsearch.api.problems import problem_response
from wordsearch.limits import MAX_MAP_FILE_BYTES, MAX_TEXT_LENGTH, MIB


@pytest.fixture(scope="module")
def replicas(postgres, tmp_path_factory):
    """Started at the same moment, on an empty database."""
    folder = tmp_path_factory.mktemp("replicas")
    settings = {"database_url": postgres.new_database(), "root_path": PREFIX}
    with ExitStack() as stack, ThreadPoolExecutor() as threads:
        yield list(threads.map(stack.enter_context, [running(folder, **settings) for _ in "ab"]))


@pytest.fixture
def proxy(replicas):
    """A new nginx for each test, so that none uses up another's rate limit."""
    with running_nginx([each.url for each in replicas]) as url, client_for(url) as client:
        yield client


@pytest.fixture
def served_by(replicas):
    """Which replica gave an answer, as its log tells."""

    def served_by(response):
        def holders():
            request_id = response.headers["x-request-id"]
            return [each.url for each in replicas if request_id in each.log.read_text()]

        wait_until(holders, "the request to be logged")
        return holders()[0]

    return served_by


def new_puzzle(client):
    return answer(client.post("/v1/puzzles", json=PETS))["id"]


def new_game(client):
    game = answer(client.post("/v1/games", json={"puzzle_id": new_puzzle(client)}))
    return f"/v1/games/{game['id']}"


def guess(client, game, word):
    start, endpoint = ({"row": row, "col": col} for row, col in PET_LINES[word])
    return client.post(f"{game}/guesses", json={"start": start, "endpoint": endpoint})


def hopped(responses, served_by):
    return all(first != second for first, second in pairwise(map(served_by, responses)))


def test_a_game_hops_between_replicas(proxy, served_by):
    game = new_game(proxy)
    guesses = [guess(proxy, game, word) for word in ("Cat", "Cat", "Dog", "Bird", "Horse")]
    assert hopped(guesses, served_by)
    assert [each.json()["result"] for each in guesses] == ["found", "already_found", *["found"] * 3]
    assert [answer(proxy.get(game))["status"] for _ in "ab"] == ["complete"] * 2


@pytest.mark.parametrize("algorithm", ["dfs", "bfs", "astar"])
def test_a_search_that_hops_ends_as_one_that_ran_in_one_go(proxy, served_by, algorithm):
    map_id = dirt_map(proxy, side=16)
    answer(paint(proxy, map_id, (8, 8), radius=5))
    hopping, whole = (new_search(proxy, map_id, (0, 8), (15, 8), algorithm) for _ in "ab")
    expected = advance(proxy, whole, operations=10_000)
    stride = expected["operations"] // 6 + 1
    steps = [proxy.post(f"{hopping}/advance", json={"operations": stride}) for _ in range(6)]
    assert hopped(steps, served_by)
    assert [each.json()["status"] for each in steps] == [*["searching"] * 5, "found"]
    assert steps[-1].json() | {"id": expected["id"]} == expected
    assert answer(proxy.get(f"{hopping}/route")) == answer(proxy.get(f"{whole}/route"))


def test_no_replica_answers_from_its_cache_after_an_edit_on_the_other(proxy, served_by):
    puzzle, map_id = f"/v1/puzzles/{new_puzzle(proxy)}/occurrences", dirt_map(proxy, side=4)
    tiles = f"{MAPS}/{map_id}/tiles"
    for path in (puzzle, tiles):
        assert hopped([proxy.get(path).raise_for_status() for _ in "ab"], served_by)
    proxy.delete(puzzle.removesuffix("/occurrences")).raise_for_status()
    answer(paint(proxy, map_id, (0, 0)))
    assert [proxy.get(puzzle).status_code for _ in "ab"] == [404, 404]
    assert [answer(proxy.get(tiles))["rows"][0] for _ in "ab"] == ["0222", "0222"]


def test_edits_that_race_on_both_replicas_all_count_once(proxy):
    game = new_game(proxy)
    results = at_once(lambda _: answer(guess(proxy, game, "Cat"))["result"], 12)
    assert Counter(results) == {"found": 1, "already_found": 11}
    at_once(lambda _: answer(proxy.post(f"{game}/hints")), 24)
    assert answer(proxy.get(game))["hints_used"] == 24


def test_the_addresses_in_answers_are_the_public_ones(proxy):
    stored = proxy.post("/v1/puzzles", json=PETS)
    path = f"/v1/puzzles/{stored.json()['id']}"
    assert stored.headers["location"] == PREFIX + path
    link = answer(proxy.post(f"{path}/links"))
    assert link["url"] == f"{proxy.base_url}play/{link['play_id']}"
    behind_tls = {"Host": "example.org", "X-Forwarded-Proto": "https"}
    link = answer(proxy.post(f"{path}/links", headers=behind_tls))
    assert link["url"] == f"https://example.org{PREFIX}/play/{link['play_id']}"


@pytest.mark.parametrize("path", ["/", PREFIX])
def test_the_bare_address_leads_to_the_pages(proxy, path):
    page = proxy.get(proxy.base_url.join(path), follow_redirects=True)
    assert (page.status_code, page.url) == (200, proxy.base_url)


def test_only_our_own_origin_may_write(proxy):
    ours = str(proxy.base_url.join("/")).rstrip("/")
    answer(proxy.post("/v1/puzzles", json=PETS, headers={"Origin": ours}))
    foreign = proxy.post("/v1/puzzles", json=PETS, headers={"Origin": "http://example.org"})
    refusal(foreign, 403, "forbidden")


@pytest.mark.skipif(not CHROMIUM, reason=NO_CHROMIUM)
def test_the_pages_and_the_docs_work_under_the_prefix(proxy):
    link = answer(proxy.post(f"/v1/puzzles/{new_puzzle(proxy)}/links"))["url"]
    patience, failures = PATIENCE * 1000, []
    with launched() as browser:
        page = browser.new_page(base_url=str(proxy.base_url), **DESKTOP)
        page.set_default_timeout(patience)
        page.on("response", lambda it: it.status >= 400 and failures.append(it.url))
        page.goto(link)
        drag(page, *PET_LINES["Cat"])
        expect(page.locator("#progress")).to_have_text("1 / 4", timeout=patience)

        page.goto("solve")  # a link's page leads nowhere else
        for name, route in {"Make": "v1/generate", "Rover": "v1/rover/maps"}.items():
            with page.expect_response(f"{proxy.base_url}{route}*"):
                page.get_by_role("link", name=name).click()
        page.get_by_role("link", name="Solve").click()
        page.wait_for_load_state()
        button(page, "Planets").click()
        expect(page.locator("#position")).to_have_text("1 of 8", timeout=patience)

        page.goto("docs")
        operation = page.locator(".opblock", has=page.locator("[data-path='/v1/solve']"))
        operation.locator(".opblock-summary-control").click()
        operation.get_by_role("button", name="Try it out").click()
        with page.expect_response(f"{proxy.base_url}v1/solve*") as solved:
            operation.get_by_role("button", name="Execute").click()
        assert solved.value.json()["total"] == 3
    assert failures == []


def test_the_largest_legal_requests_pass_the_proxy(proxy):
    padded_map = b"1 1 0".ljust(MAX_MAP_FILE_BYTES)
    assert answer(proxy.post(MAPS, files={"file": padded_map}))["width"] == 4
    reference = "\N{CAT}" * MAX_TEXT_LENGTH
    stored = proxy.post("/v1/puzzles", json=PETS, params={"reference": reference})
    assert answer(stored)["reference"] == reference


def test_a_flood_is_rate_limited_and_then_served_again(proxy):
    """All are sent before any is read, so that even a busy machine outruns the limit."""
    request = f"GET {PREFIX}/healthz HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
    with ExitStack() as stack:
        address = (proxy.base_url.host, proxy.base_url.port)
        callers = [stack.enter_context(socket.create_connection(address)) for _ in range(700)]
        for caller in callers:
            caller.sendall(request)
        responses = [read_response(caller) for caller in callers]
    statuses = Counter(each.status_code for each in responses)
    assert statuses.keys() == {200, 429}
    assert statuses[200] >= 400  # the burst
    limited = next(each for each in responses if each.status_code == 429)
    refusal(limited, 429, "rate_limited")
    assert limited.headers["retry-after"] == "1"
    wait_until(lambda: proxy.get("/healthz").is_success, "the limit to lift")


def read_response(caller):
    with closing(http.client.HTTPResponse(caller)) as response:
        response.begin()
        return httpx.Response(
            response.status, headers=response.getheaders(), content=response.read()
        )


REFUSED_BY_NGINX = {
    "outside the prefix": ("GET /v1/shapes HTTP/1.1", 404, "not_found"),
    "metrics": (f"GET {PREFIX}/metrics HTTP/1.1", 404, "not_found"),
    "metrics, spelled oddly": (f"GET {PREFIX}//%6detrics HTTP/1.1", 404, "not_found"),
    "an error page": ("GET /problems/busy HTTP/1.1", 404, "not_found"),
    "large body": (
        f"POST {PREFIX}{MAPS} HTTP/1.1\r\nContent-Length: {127 * MIB}",
        413,
        "too_large",
    ),
    "long URL": (f"GET {PREFIX}/?{'a' * 70_000} HTTP/1.1", 400, "bad_request"),
    "long header": (f"GET {PREFIX}/ HTTP/1.1\r\nCookie: {'a' * 70_000}", 400, "bad_request"),
    "bad escape": (f"GET {PREFIX}/%zz HTTP/1.1", 400, "bad_request"),
    "bad length": (f"POST {PREFIX}/ HTTP/1.1\r\nContent-Length: many", 400, "bad_request"),
    "bad encoding": (f"POST {PREFIX}/ HTTP/1.1\r\nTransfer-Encoding: zip", 400, "bad_request"),
    "TRACE": (f"TRACE {PREFIX}/ HTTP/1.1", 400, "bad_request"),
}


@pytest.mark.parametrize(
    ("head", "status", "code"), REFUSED_BY_NGINX.values(), ids=REFUSED_BY_NGINX
)
def test_what_nginx_refuses_is_a_problem_like_the_services_own(proxy, head, status, code):
    with socket.create_connection((proxy.base_url.host, proxy.base_url.port)) as caller:
        caller.sendall(f"{head}\r\nHost: localhost\r\n\r\n".encode())
        response = read_response(caller)
    refusal(response, status, code)
    assert "x-request-id" not in response.headers  # no replica saw it
    assert response.json() == json.loads(problem_response(code, response.json()["detail"]).body)


def test_a_chunked_body_past_the_limit_is_too_large(proxy):
    refusal(proxy.post(MAPS, content=(bytes(MIB) for _ in range(127))), 413, "too_large")


def test_without_a_replica_the_answer_is_busy():
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        replica = f"http://127.0.0.1:{not_listening.getsockname()[1]}"
        with running_nginx([replica]) as url, client_for(url) as proxy:
            response = proxy.post("/v1/solve", json=PETS)
    refusal(response, 503, "busy")
    assert response.headers["retry-after"] == "2"
