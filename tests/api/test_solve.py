import base64
from importlib.resources import files

import pytest

from tests.api.checks import refusal
from tests.oracle import STEPS
from wordsearch.api.occurrences import Solution
from wordsearch.api.solve import Validation

TEXT = b"WORDSEARCH 4 2\nCATS\nXGOD\n{CAT, DOG}\n"
LEGACY = b"\x04\x02CATSXGOD{CAT,DOG}"
MALFORMED = b"WORDSEARCH 4 3\nC0TS\nXGO\nABCD\n{CAT, D?G}\n"
ABABA = {"grid": ["ababa"], "words": ["aba", "BAB", "ABABABA", "A", "MISSING"]}
FORM = {"content-type": "application/x-www-form-urlencoded"}


def cell(row, col):
    return {"row": row, "col": col}


SOLUTION = {
    "width": 4,
    "height": 2,
    "total": 2,
    "occurrences": [
        {
            "word": "CAT",
            "start": cell(0, 0),
            "direction": "E",
            "endpoint": cell(0, 2),
            "cells": [cell(0, 0), cell(0, 1), cell(0, 2)],
        },
        {
            "word": "DOG",
            "start": cell(1, 3),
            "direction": "W",
            "endpoint": cell(1, 1),
            "cells": [cell(1, 3), cell(1, 2), cell(1, 1)],
        },
    ],
    "next_offset": None,
    "missing": [],
    "missing_count": 0,
    "warnings": [],
}

BODIES = {
    "text with no type": {"content": TEXT},
    "legacy as curl sends it": {"content": LEGACY, "headers": FORM},
    "text that claims to be JSON": {
        "content": TEXT,
        "headers": {"content-type": "application/json"},
    },
    "declared charset": {
        "content": TEXT.decode().encode("utf-16-le"),
        "headers": {"content-type": "text/plain; charset=utf-16-le"},
    },
    "multipart": {"files": {"file": ("a.wrd", LEGACY)}},
    "multipart with empty words": {"files": {"file": TEXT}, "data": {"words": ""}},
    "multipart with words": {
        "files": {"file": b"WORDSEARCH 4 2 CATS XGOD {}"},
        "data": {"words": "cat\ndog"},
    },
    "multipart with a file of words": {
        "files": {"file": b"WORDSEARCH 4 2 CATS XGOD {}", "words": ("w.txt", b"cat, dog")}
    },
    "JSON rows": {"json": {"grid": ["CATS", list("xgod")], "words": ["cat", "dog"]}},
    "JSON text": {"json": {"text": TEXT.decode()}},
    "JSON base64": {"json": {"base64": base64.b64encode(LEGACY).decode()}},
}


@pytest.mark.parametrize("body", BODIES.values(), ids=BODIES)
def test_every_kind_of_body_gives_the_same_solution(client, body):
    assert client.post("/v1/solve", **body).json() == SOLUTION


@pytest.mark.parametrize("name", ["compass.txt", "compass.wrd"])
def test_the_samples_have_one_word_in_each_direction(client, name):
    sample = (files("wordsearch") / "samples" / name).read_bytes()

    solution = client.post("/v1/solve?strict=true", content=sample).json()

    assert [each["direction"] for each in solution["occurrences"]] == list(STEPS)


def test_answers_written_from_arrays_match_their_schemas(client):
    body = {"grid": ["QQQQQQQ", "QREGITQ"], "words": ["timer", "tiger", "Tiger", "tig"]}
    solved = client.post("/v1/solve?include_leftover=true", json=body).json()
    validated = client.post("/v1/validate", json=body).json()

    assert Solution.model_validate(solved).model_dump(mode="json") == solved
    assert Validation.model_validate(validated).model_dump(mode="json") == validated


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("word=a-b a", ["ABA", "ABA"]),
        ("word=bab&word=a&word=other", ["BAB", "A", "A", "A"]),
        ("direction=w", []),
        ("direction=w&direction=E&start=0,1", ["BAB"]),
        ("endpoint=0,4", ["ABA", "A"]),
        ("cell=0,3&cell=0,1&word=aba", ["ABA", "ABA"]),
    ],
)
def test_filters_narrow_the_occurrences_but_not_the_missing_words(client, query, words):
    solution = client.post(f"/v1/solve?{query}", json=ABABA).json()

    assert [each["word"] for each in solution["occurrences"]] == words
    assert (solution["total"], solution["missing"]) == (len(words), ["ABABABA", "MISSING"])


def test_pages_add_up_to_the_whole(client):
    first = client.post("/v1/solve?limit=4", json=ABABA).json()
    last = client.post(f"/v1/solve?limit=4&offset={first['next_offset']}", json=ABABA).json()
    whole = client.post("/v1/solve", json=ABABA).json()

    assert first["occurrences"] + last["occurrences"] == whole["occurrences"]
    assert (first["next_offset"], last["next_offset"]) == (4, None)


def test_a_limit_of_zero_only_counts(client):
    solution = client.post("/v1/solve?limit=0", json=ABABA).json()

    assert (solution["total"], solution["occurrences"], solution["next_offset"]) == (6, [], None)


def test_only_the_first_thousand_missing_words_are_listed(client):
    words = [f"{number:04}" for number in range(1500)]

    solution = client.post("/v1/solve?digits=true", json={"grid": ["A"], "words": words}).json()

    assert (solution["missing"], solution["missing_count"]) == (words[:1000], 1500)


@pytest.mark.parametrize(
    ("query", "code", "parameter"),
    [
        ("limt=5", "unknown_parameter", "limt"),
        ("limit=1&limit=2", "repeated_parameter", "limit"),
        ("limit=10001", "invalid_value", "limit"),
        ("direction=up", "invalid_value", "direction"),
        ("start=1", "invalid_value", "start"),
        ("cell=2,0", "outside_grid", "cell"),
        ("word=c4t", "invalid_letter", "word"),
        ("word=a%00", "invalid_value", "word"),
        ("&".join(["word=a"] * 101), "invalid_value", "word"),
    ],
)
def test_a_bad_query_is_refused_by_name(client, query, code, parameter):
    [fault] = refusal(client.post(f"/v1/solve?{query}", content=TEXT), 422, "invalid_request")

    assert (fault["code"], fault["parameter"]) == (code, parameter)


def test_a_malformed_file_gets_each_fault_with_its_place(client):
    faults = refusal(client.post("/v1/solve", content=MALFORMED), 422, "invalid_puzzle")

    assert sorted((each["line"], each["column"], each["code"]) for each in faults) == [
        (2, 2, "invalid_letter"),
        (3, 4, "row_length"),
        (5, 8, "invalid_letter"),
    ]


FORM_WITH_PARTS = {"content-type": "multipart/form-data; boundary=x"}
REFUSED = {
    "malformed": {"content": MALFORMED},
    "empty": {"content": b""},
    "257 cells": {"json": {"grid": ["A" * 257]}},
    "unknown field": {"json": {"grid": ["A"], "wrods": []}},
    "lone surrogate": {"content": b'{"grid": ["\\ud800"]}'},
    "millions of occurrences": {
        "json": {"grid": ["A" * 256] * 256, "words": ["A" * n for n in range(1, 257)]}
    },
    "form without a file": {"files": {"words": b"cat"}},
    "form with an unknown part": {"files": {"file": TEXT, "wrods": b"cat"}},
    "form with two files": {"files": [("file", TEXT), ("file", TEXT)]},
    "form of junk": {"content": b"junk", "headers": FORM_WITH_PARTS},
    "form cut short": {
        "content": b'--x\r\nContent-Disposition: form-data; name="file"\r\n\r\n' + TEXT,
        "headers": FORM_WITH_PARTS,
    },
}


@pytest.mark.parametrize("body", REFUSED.values(), ids=REFUSED)
def test_validation_reports_just_what_solving_refuses(client, body):
    refused = client.post("/v1/solve", **body)
    validation = client.post("/v1/validate", **body)

    assert (refused.status_code, validation.status_code) == (422, 200)
    assert validation.json()["valid"] is False
    assert validation.json()["errors"] == refused.json()["errors"] != []


def test_the_puzzle_of_a_validation_can_be_sent_back(client):
    body = {"grid": ["ÉTÉ.", "NIÑO"], "words": ["été", "Ni-ño", "œuf"], "title": "Mots"}
    validation = client.post("/v1/validate?language=fr", json=body).json()

    again = client.post("/v1/validate", json=validation["puzzle"]).json()

    assert (validation["valid"], validation["format"]) == (True, "json")
    assert again["puzzle"] == validation["puzzle"]


def test_a_doubt_about_the_reading_is_told_unless_a_dictionary_settles_it(client):
    def warnings(query):
        answer = client.post(f"/v1/solve{query}", content="CATS\nXGOD\nOWLQ").json()
        return [each["code"] for each in answer["warnings"]]

    assert (warnings(""), warnings("?dictionary=animals")) == (["no_word_list"], [])
