"""Where an upload is read."""

import base64
import json
import os
import signal
from functools import partial

import pytest
from structlog.testing import capture_logs

from tests.checking.planting import zip_of
from wordsearch.application import checking, solving, uploads
from wordsearch.application.turns import Caller
from wordsearch.errors import WordsearchError
from wordsearch.formats.reader import Files, Reader
from wordsearch.toolkit.solving import Question

PDF = b"%PDF-1.7\n"


@pytest.mark.parametrize(
    ("body", "lane"),
    [
        (b"WORDSEARCH 3 1 CAT {CAT}", None),
        (b'{"grid": ["CAT"], "words": ["cat"]}', None),
        (b'{"grid": ["CAT"], "words": "cat"}', "light"),
        (b"C A T\nD O G\n\ncat", "light"),
        (b'{"text": "C A T\\nD O G\\n\\ncat"}', "light"),
        (b"WORDSEARCH 3 1 CAT {CAT}".ljust(100_000), "heavy"),
    ],
)
def test_only_what_one_pass_reads_stays_on_the_event_loop(client, body, lane):
    services = client.services
    asked = services, uploads.Upload(len(body), lambda: Files(body)), Question(limit=10)

    def lane_of_solving():
        solving.solve(*asked)
        return next(each.name for each in services.lanes.all if each.jobs)

    assert (None if solving.solve_at_once(*asked) else Caller("ann").run(lane_of_solving)) == lane


@pytest.mark.parametrize(
    "files",
    [
        Files(PDF),
        Files(json.dumps({"base64": base64.b64encode(PDF).decode()}).encode()),
        Files(b"CAT", words=PDF),
        Files(b'{"text": "<!doctype html><table>"}'),
    ],
    ids=["bare", "in base64", "as the list", "in text"],
)
def test_a_document_goes_to_a_child_process_however_it_is_sent(files):
    assert Reader(files).needs_child


def leave(_files):
    os._exit(1)


def get_signal(name, _files):
    os.kill(os.getpid(), signal.Signals[name])


def ask_for_all_memory(_files):
    bytearray(2**60)


def compute_for_ever(_files):
    while True:
        pass


@pytest.mark.parametrize(
    ("job", "code", "cause"),
    [
        (leave, "damaged_file", "exit status 1"),
        (partial(get_signal, "SIGSEGV"), "damaged_file", "SIGSEGV"),
        (partial(get_signal, "SIGKILL"), "busy", "SIGKILL"),
        (partial(get_signal, "SIGHUP"), "busy", "SIGHUP"),
        (ask_for_all_memory, "too_complex", "memory"),
        (compute_for_ever, "too_complex", "far longer than its size explains"),
    ],
)
def test_a_childs_end_is_logged_and_blames_the_file_only_for_a_crash(client, job, code, cause):
    with capture_logs() as events, pytest.raises(WordsearchError) as raised:
        Caller("ann").run(partial(uploads.in_child, client.services, Reader(Files(PDF)), job))

    refusal = raised.value
    assert (refusal.findings[0].code if refusal.findings else refusal.code) == code
    assert getattr(refusal, "format", "pdf") == "pdf"
    assert [(each["event"], cause in each["cause"]) for each in events] == [("child_ended", True)]


def test_a_file_that_ends_its_child_costs_a_check_only_that_file(client, monkeypatch):
    monkeypatch.setattr(checking, "_Job", CrashingJob)
    archive = zip_of({"a": b"WORDSEARCH 3 1 CAT {CAT}", "crash": PDF, "b": PDF})
    entries = client.post("/v1/check", content=archive).json()["puzzles"]
    messages = [[each["message"][:26] for each in entry["findings"]] for entry in entries]
    assert messages == [[], ["The file could not be read"], ["The PDF is damaged or inco"]]


class CrashingJob(checking._Job):
    def __call__(self, batch):
        return leave(batch) if "crash" in dict(batch) else super().__call__(batch)
