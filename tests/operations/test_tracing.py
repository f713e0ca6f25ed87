"""Spans, as a collector on loopback receives them."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from tests.operations.calls import log_lines, one_of_each
from tests.server import client_for, running

TRACE = "4bf92f3577b34da6a3ce929d0e0e4736"


@pytest.fixture
def received(monkeypatch):
    """The path and body of each request to the collector that the environment names."""
    requests = []

    class Collector(BaseHTTPRequestHandler):
        def do_POST(self):
            requests.append((self.path, self.rfile.read(int(self.headers["content-length"]))))
            self.send_response(200)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Collector) as collector:
        threading.Thread(target=collector.serve_forever).start()
        monkeypatch.setenv(
            "OTEL_EXPORTER_OTLP_ENDPOINT", f"http://127.0.0.1:{collector.server_port}"
        )
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield requests
        collector.shutdown()


@pytest.mark.parametrize(("name", "prefix"), [("", ""), ("puzzles", "/puzzles")])
def test_spans_name_routes_and_hold_no_id_or_content(received, tmp_path, monkeypatch, name, prefix):
    monkeypatch.setenv("OTEL_SERVICE_NAME", name)
    with running(tmp_path, root_path=prefix) as server, client_for(server.url) as client:
        ids = one_of_each(client)
        client.post("/v1/solve?word=QUOKKA", json={"grid": ["QUOKKA", "?"]})
        for path in ("/QUOKKA", f"/play/{ids['links']}", "/assets/QUOKKA", "/docs/swagger/QUOKKA"):
            client.get(path)
        client.get(
            f"/v1/games/{ids['games']}", headers={"traceparent": f"00-{TRACE}-{'1' * 16}-01"}
        )

    assert {path for path, _ in received} == {"/v1/traces"}
    sent = b"".join(body for _, body in received)
    assert [each for each in ("QUOKKA", *ids.values()) if each.encode() in sent] == []
    groups = ExportTraceServiceRequest.FromString(sent).resource_spans
    spans = [span for group in groups for scope in group.scope_spans for span in scope.spans]
    [traced] = [span for span in spans if span.trace_id.hex() == TRACE]
    assert traced.name.endswith("/v1/games/{id}")
    resource = {each.key: each.value.string_value for each in groups[0].resource.attributes}
    assert resource["service.name"] == (name or "wordsearch")
    assert TRACE in [line.get("trace_id") for line in log_lines(server)]


@pytest.mark.parametrize(
    "switch", [("OTEL_SDK_DISABLED", "true"), ("OTEL_TRACES_EXPORTER", "none")], ids=str
)
def test_nothing_is_sent_once_tracing_is_switched_off(received, tmp_path, monkeypatch, switch):
    monkeypatch.setenv(*switch)
    with running(tmp_path) as server, client_for(server.url) as client:
        client.get("/v1/shapes").raise_for_status()

    assert received == []
