import json
import os
import signal
from datetime import datetime

import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families
from structlog.testing import capture_logs

from tests.api.checks import refusal
from tests.operations.calls import PUZZLE, connect, log_lines, one_of_each, read_answer
from tests.server import client_for, running, serving, wait_until
from wordsearch import __version__, logs
from wordsearch.toolkit import solving

KEY = {"Authorization": "Bearer hunter2"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("watched")
    with running(folder, "--workers", "2", api_keys="ann:hunter2") as server:
        wait_until(lambda: len(workers(server)) == 2, "both workers")
        yield server


@pytest.fixture
def caller(server):
    with client_for(server.url, headers=KEY) as client:
        yield client


def workers(server):
    """The ids of the processes that have begun to serve."""
    events = [line["event"] for line in log_lines(server)]
    started = [event for event in events if event.startswith("Started server process")]
    pids = [int(event.rpartition("[")[2].rstrip("]")) for event in started]
    return [pid for pid in pids if psutil.pid_exists(pid)]


def line_of(server, response):
    def lines():
        wanted = response.headers["x-request-id"]
        return [line for line in log_lines(server) if line.get("request_id") == wanted]

    wait_until(lines, "the request's log line")
    return lines()[-1]


def metric(client, name, **labels):
    families = text_string_to_metric_families(client.get("/metrics").text)
    samples = [sample for family in families for sample in family.samples]
    return sum(
        sample.value
        for sample in samples
        if sample.name == f"wordsearch_{name}" and labels.items() <= sample.labels.items()
    )


def test_a_request_is_logged_as_json_by_its_route_and_id(server, caller):
    line = line_of(server, caller.get("/v1/puzzles/sample/words"))

    assert datetime.fromisoformat(line["time"]).tzinfo
    assert line["duration_ms"] > 0
    expected = {"level": "info", "event": "request", "method": "GET", "status": 200, "owner": "ann"}
    assert line.items() >= (expected | {"route": "/v1/puzzles/{id}/words"}).items()


@pytest.mark.parametrize(
    ("sent", "kept"), [("trace-17.a", True), ('a "b"', False), ("a" * 129, False)]
)
def test_a_callers_own_request_id_is_kept_if_fit_for_a_log(server, caller, sent, kept):
    response = caller.get("/v1/shapes", headers={"X-Request-ID": sent})

    assert (line_of(server, response)["request_id"] == sent) is kept


@pytest.mark.parametrize(
    ("trace", "logged"), [("4bf92f35" * 4, "4bf92f35" * 4), ("0" * 32, None), ("QUOKKA", None)]
)
def test_the_id_of_a_callers_trace_is_logged(server, caller, trace, logged):
    response = caller.get("/v1/shapes", headers={"traceparent": f"00-{trace}-00f067aa0ba902b7-01"})

    assert line_of(server, response).get("trace_id") == logged


def test_a_metric_names_the_release_once_for_all_workers(caller):
    assert metric(caller, "build_info", version=__version__) == 1


def test_no_content_id_or_secret_reaches_the_log_or_the_metrics(server, caller):
    ids = one_of_each(caller)
    caller.post("/v1/puzzles?reference=QUOKKA", json={"grid": ["QUOKKA"], "title": "QUOKKA"})
    caller.post("/v1/solve?word=QUOKKA", json={"grid": ["QUOKKA", "?"]})
    caller.get("/v1/puzzles", headers={"Authorization": "Bearer QUOKKA"})
    caller.get("/QUOKKA")
    caller.get(f"/play/{ids['links']}")
    with connect(caller) as connection:
        connection.sendall(b"QUOKKA / HTTP/1.1\r\n\r\n")
        read_answer(connection)
    line_of(server, caller.get(f"/v1/games/{ids['games']}"))

    told = server.log.read_text() + caller.get("/metrics").text
    assert [each for each in ("QUOKKA", "hunter2", *ids.values()) if each in told] == []


def test_metrics_add_up_the_requests_of_all_workers(server, caller):
    labels = {"method": "GET", "route": "/v1/rover/maps/{id}"}
    for paused in workers(server):  # so that the other one must answer
        os.kill(paused, signal.SIGSTOP)
        try:
            with client_for(server.url, headers=KEY) as client:
                for map_id in ("sample-maze", "sample-maze", "unknown"):
                    client.get(f"/v1/rover/maps/{map_id}")
                client.get("/healthz")  # once this is answered, the others are counted
        finally:
            os.kill(paused, signal.SIGCONT)

    assert metric(caller, "requests_total", **labels, status="200") == 4
    assert metric(caller, "requests_total", **labels, status="404") == 2
    assert metric(caller, "request_duration_seconds_count", **labels) == 6


def test_unknown_paths_and_methods_share_one_series(caller):
    before = metric(caller, "requests_total", route="unmatched", method="OTHER")

    for number in range(3):
        caller.request("PURGE", f"/nothing/{number}")

    assert metric(caller, "requests_total", route="unmatched", method="OTHER") == before + 3


def test_a_dead_worker_is_replaced_and_its_counts_stay_but_not_its_cache(server, caller):
    caller.post("/v1/solve?dictionary=en", json=PUZZLE)
    assert metric(caller, "cache_bytes") > 0
    first = workers(server)

    for pid in first:
        os.kill(pid, signal.SIGKILL)
    wait_until(lambda: set(workers(server)) - set(first), "a new worker")
    wait_until(lambda: not set(workers(server)) & set(first), "the old ones to go")

    with client_for(server.url) as client:
        assert metric(client, "requests_total", route="/v1/solve", status="200") == 1
        assert metric(client, "cache_bytes") == 0


def test_a_bug_is_a_500_whose_log_line_has_its_place_but_not_its_message(tmp_path, monkeypatch):
    def fail(*_):
        raise KeyError("QUOKKA")

    monkeypatch.setattr(solving, "answer", fail)
    with capture_logs() as events, serving(database_url=f"sqlite:///{tmp_path}/db") as client:
        response = client.post("/v1/solve", json=PUZZLE)

    refusal(response, 500, "internal_error")
    assert response.headers["x-request-id"]
    [event] = [each for each in events if each["event"] == "internal_error"]
    line = logs._render(None, "error", event).decode()
    [error] = json.loads(line)["exception"]
    assert (error["type"], error["frames"][-1].rpartition(" ")[2]) == ("KeyError", "fail")
    assert "QUOKKA" not in line + response.text
