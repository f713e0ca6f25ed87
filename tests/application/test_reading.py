"""Where an upload is read."""

import asyncio
import base64
import json
import os
import threading

import pytest

from wordsearch.application import reading
from wordsearch.formats.reader import Files, Reader, UnreadablePuzzle

PDF = b"%PDF-1.7\n"


def crash(_files):
    os._exit(1)


@pytest.mark.parametrize(
    ("body", "thread"),
    [
        (b"WORDSEARCH 3 1 CAT {CAT}", "MainThread"),
        (b'{"grid": ["CAT"], "words": ["cat"]}', "MainThread"),
        (b'{"grid": ["CAT"], "words": "cat"}', "light"),
        (b"C A T\nD O G\n\ncat", "light"),
        (b'{"text": "C A T\\nD O G\\n\\ncat"}', "light"),
        (b"WORDSEARCH 3 1 CAT {CAT}".ljust(100_000), "heavy"),
    ],
)
def test_only_what_one_pass_reads_stays_on_the_event_loop(client, body, thread):
    upload = reading.Upload(len(body), lambda: Files(body))

    work = reading.with_reading(client.services, upload, lambda _: threading.current_thread().name)

    assert asyncio.run(work).partition("_")[0] == thread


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
    assert Reader(files).lane == "documents"


def test_a_file_that_crashes_its_parser_is_one_refusal(client):
    with pytest.raises(UnreadablePuzzle) as raised:
        asyncio.run(reading.in_child(client.services, Reader(Files(PDF)), crash))

    assert (raised.value.format, raised.value.findings[0].code) == ("pdf", "damaged_file")


def compute_for_ever(_files):
    while True:
        pass


def test_a_small_file_cannot_hold_a_child_for_long(client):
    with pytest.raises(UnreadablePuzzle, match="far longer than its size explains") as raised:
        asyncio.run(reading.in_child(client.services, Reader(Files(PDF)), compute_for_ever))

    assert raised.value.findings[0].code == "too_complex"
