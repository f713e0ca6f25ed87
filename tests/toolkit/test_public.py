"""The Python API."""

import json
import subprocess
import sys

import wordsearch


def test_a_seed_gives_the_services_puzzle(client):
    fields = {"words": ["apple", "ice cream"], "seed": 1, "directions": ["E", "s"]}

    made = wordsearch.generate(**fields)

    served = client.post("/v1/generate", json=fields).json()
    assert json.loads(wordsearch.export(made.puzzle, to="json")) == served["puzzle"]
    assert [each.word for each in made.occurrences] == ["APPLE", "ICECREAM"]


def test_proofreading_gives_findings():
    puzzle = wordsearch.read(b"WORDSEARCH 4 1 CATS {CAT, OWL}").puzzle

    assert [(each.code, each.word) for each in wordsearch.proofread(puzzle)] == [
        ("word_missing", "OWL")
    ]


def test_it_imports_neither_fastapi_nor_sqlalchemy():
    program = """
import sys, wordsearch
puzzle = wordsearch.generate(words=["cat"], seed=1).puzzle
assert wordsearch.proofread(puzzle) == ()
assert wordsearch.export(puzzle).startswith(b"%PDF")
print(sorted({"fastapi", "starlette", "sqlalchemy"} & sys.modules.keys()))
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)

    assert result.stdout.strip() == b"[]"
