"""`/v1/check`, `/v1/import`, and the check of a stored puzzle."""

import io
import json
from concurrent.futures import ThreadPoolExecutor

import pypdf
import pytest

import wordsearch
from tests.api.checks import refusal
from tests.checking.planting import FARM, FILE_FAULTS, SEA, archive_files, own_book, zip_of
from tests.formats.test_keys import as_text
from wordsearch.api.check import CheckResult, ImportResult
from wordsearch.limits import MAX_ARCHIVE_BYTES, MIB

CAT, DOG = b"WORDSEARCH 3 1 CAT {CAT}", b"WORDSEARCH 3 1 DOG {DOG}"
RUDE = {"title": "Oops", "grid": ["CRAPS", "CATQQ"], "words": ["cat"]}
TWO = as_text([("Sea", SEA), ("Farm", FARM)]).encode()


def checked(response, schema=CheckResult):
    schema.model_validate_json(response.raise_for_status().content, strict=True, extra="forbid")
    return response.json()


def imported(client, query="", **body):
    report = checked(client.post(f"/v1/import?{query}", **body), ImportResult)
    return report["puzzles"]


def column(entries, name):
    return [each[name] for each in entries]


def test_a_report(client):
    assert checked(client.post("/v1/check", files={"file": ("mine.json", json.dumps(RUDE))})) == {
        "passed": True,
        "puzzle_count": 1,
        "counts": {"error": 0, "warning": 1, "note": 0},
        "puzzles": [
            {
                "file": "mine.json",
                "puzzle_index": 0,
                "title": "Oops",
                "page_number": None,
                "findings": [
                    {
                        "code": "offensive_word",
                        "severity": "warning",
                        "message": 'The grid spells "CRAPS", reading E from cell (0, 0), '
                        "which may offend; change one of its letters.",
                        "pointer": "/grid/0",
                        "word": "CRAPS",
                        "cells": [{"row": 0, "col": col} for col in range(5)],
                    }
                ],
            }
        ],
    }


@pytest.mark.parametrize(
    ("query", "passed"),
    [
        ("fail_on=warning", False),
        ("fail_on=warning&allow=dog,craps", True),
        ("fail_on=note&ignore=key_missing&ignore=offensive_word", True),
    ],
)
def test_the_options_decide_the_verdict(client, query, passed):
    assert checked(client.post(f"/v1/check?{query}", json=RUDE))["passed"] == passed


def test_an_unknown_code_is_refused(client):
    [error] = refusal(client.post("/v1/check?ignore=rude", json=RUDE), 422, "invalid_request")
    assert error["parameter"] == "ignore"


def test_the_service_and_python_agree_on_an_archive_of_many_batches(client):
    files, _ = archive_files(1, 500, list(FILE_FAULTS))
    archive = zip_of(files | {"book.pdf": own_book(1, 3, ["no key"])[0]})
    report = checked(client.post("/v1/check", content=archive))
    assert (report["puzzle_count"], report["passed"]) == (503, False)
    assert report == json.loads(wordsearch.check(archive).json())


def test_puzzle_index_picks_one(client):
    [entry] = checked(client.post("/v1/check?puzzle_index=1", content=TWO))["puzzles"]
    assert (entry["puzzle_index"], entry["title"]) == (1, "Farm")
    assert not checked(client.post("/v1/check?puzzle_index=2", content=TWO))["passed"]


def test_the_sources_of_faulty_puzzles_can_be_sent_back(client):
    archive = zip_of({"a": CAT, "b": json.dumps(RUDE), "c": b"WORDSEARCH 3 1 CA {CAT}"})
    report = checked(client.post("/v1/check?include_sources=true", content=archive))
    sound, *faulty = column(report["puzzles"], "source")
    answers = [client.post("/v1/validate", json=each).json() for each in faulty]
    assert (sound, column(answers, "valid")) == (None, [True, False])


@pytest.mark.parametrize(("to", "start"), [("pdf", b"%PDF"), ("csv", b"\xef\xbb\xbffile,")])
def test_a_report_is_a_download(client, to, start):
    stored = client.post("/v1/puzzles", json=RUDE).json()["id"]
    for response in (
        client.post(f"/v1/check?to={to}", json=RUDE),
        client.get(f"/v1/puzzles/{stored}/check?to={to}"),
    ):
        assert response.content.startswith(start)
        assert f'filename="Check-report.{to}"' in response.headers["content-disposition"]


def test_a_zip_may_be_larger_than_a_document_up_to_its_own_limit(client):
    padded = zip_of({"cat.txt": CAT, ".DS_Store": bytes(30 * MIB)}, compression=0)
    assert checked(client.post("/v1/check", content=padded))["passed"]
    refusal(client.post("/v1/validate", content=padded), 413, "too_large")
    too_large = padded.ljust(MAX_ARCHIVE_BYTES + 1)
    refusal(client.post("/v1/check", content=too_large), 413, "too_large")
    refusal(client.post("/v1/check", files={"file": too_large}), 413, "too_large")


def test_a_book_past_the_limit_is_refused_unless_it_is_one_file_among_others(client):
    writer, book = pypdf.PdfWriter(), io.BytesIO()
    for _ in range(1001):
        writer.add_blank_page(100, 100)
    writer.write(book)
    [error] = refusal(client.post("/v1/check", content=book.getvalue()), 413, "too_large")
    assert "at most 1,000" in error["message"]
    archive = zip_of({"book.pdf": book.getvalue(), "cat.txt": CAT})
    assert checked(client.post("/v1/check", content=archive))["counts"]["error"] == 1


def test_a_stored_puzzle_is_checked_for_its_owner_alone(people):
    ann, bob, _ = people
    path = f"/v1/puzzles/{ann.post('/v1/puzzles', json=RUDE).json()['id']}/check"
    report = checked(ann.get(f"{path}?fail_on=warning"))
    assert (report["passed"], column(report["puzzles"], "title")) == (False, ["Oops"])
    refusal(bob.get(path), 404, "not_found")


def test_an_import_stores_what_can_be_read_under_its_name(serve):
    client = serve()
    files = {"a/cat.txt": CAT, "two.txt": TWO, "bad.txt": b"", "typo.txt": CAT[:-2] + b"R}"}
    entries = imported(client, "tag=old&tag=pets&reference_prefix=2027/", content=zip_of(files))
    assert column(entries, "status") == [*["created"] * 3, "invalid", "created"]
    references = ["2027/a/cat.txt", "2027/two.txt#0", "2027/two.txt#1", None, "2027/typo.txt"]
    assert column(entries, "reference") == references

    listed = client.get("/v1/puzzles?tag=old&tag=pets").json()["puzzles"]
    assert {e["id"]: e["reference"] for e in listed} == {
        e["id"]: e["reference"] for e in entries if e["id"]
    }
    [found] = client.get(f"/v1/puzzles?word={FARM.labels[0]}").json()["puzzles"]
    assert found["id"] == entries[2]["id"]
    again = client.post("/v1/puzzles?reference=2027/a/cat.txt", content=CAT)
    assert (again.status_code, again.json()["id"]) == (200, entries[0]["id"])


def test_a_repeat_finishes_an_import_and_changes_nothing_that_is_there(serve):
    client = serve()
    first = imported(client, content=zip_of({"cat.txt": CAT, "pet.txt": DOG}))
    files = {"cat.txt": CAT, "pet.txt": b"WORDSEARCH 3 1 EMU {EMU}", "dog.txt": DOG}
    second = imported(client, content=zip_of(files))
    assert column(second, "status") == ["existing", "conflict", "created"]
    assert column(second, "id")[:2] == [first[0]["id"], None]
    assert column(second[1]["findings"], "code") == ["reference_taken"]
    assert client.get(f"/v1/puzzles/{first[1]['id']}").json()["puzzle"]["words"] == ["DOG"]


def test_bodies_without_a_name_are_known_by_their_content(serve):
    client = serve()
    statuses = [imported(client, content=each)[0]["status"] for each in (CAT, DOG, CAT)]
    assert statuses == ["created", "created", "existing"]
    named = imported(client, "reference_prefix=book", content=TWO)
    assert column(named, "reference") == ["book#0", "book#1"]


def test_imports_at_the_same_time_store_each_puzzle_once_for_each_owner(people):
    ann, bob, _ = people
    files, _ = archive_files(2, 300)
    bodies = [zip_of(files), zip_of(dict(reversed(files.items())))]
    with ThreadPoolExecutor() as pool:
        calls = zip((ann, ann, bob), (*bodies, bodies[0]), strict=True)
        one, two, other = pool.map(lambda call: imported(call[0], content=call[1]), calls)
    assert column(one, "id") == column(two, "id")[::-1]
    assert sorted(column(one + two, "status")) == ["created"] * 300 + ["existing"] * 300
    assert set(column(other, "status")) == {"created"}
