"""Sheets and books through a real server, and the memory that the largest book takes."""

import random
import tempfile

from tests.benchmarks import memory
from tests.benchmarks.measure import figure, goal, race
from tests.printing.reading import pdf_pages, svg_texts
from tests.server import client_for, running
from wordsearch.limits import MAX_BOOK_CELLS, MAX_BOOK_PUZZLES, MAX_BOOK_WORDS, MIB

LATIN = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
DEVANAGARI = [base + vowel for base in "कखगचजटडतदनपबमरलवसह" for vowel in ("", "ि", "ु", "े")]


def largest_book(letters):
    """At the limits of puzzles, cells and words at once."""
    rng = random.Random(1)
    width, count = 40, MAX_BOOK_WORDS // MAX_BOOK_PUZZLES
    height = MAX_BOOK_CELLS // MAX_BOOK_PUZZLES // width
    puzzles = []
    for _ in range(MAX_BOOK_PUZZLES):
        rows = [rng.choices(letters, k=width) for _ in range(height)]
        words = ["".join(row[start : start + 8]) for start in (0, 20) for row in rows]
        puzzles.append({"grid": ["".join(row) for row in rows], "words": words[:count]})
    return {"puzzles": puzzles}


def timed(client, path, body, rounds=1):
    def post():
        return client.post(path, json=body).raise_for_status().content

    seconds, files = race({path: post}, rounds)
    return seconds[path], files[path]


def run():
    with (
        tempfile.TemporaryDirectory() as folder,
        running(folder) as server,
        client_for(server.url) as client,
    ):
        puzzle = client.post("/v1/generate", json={"seed": 1}).json()["puzzle"]
        hundred = {"puzzles": [{"generate": {"seed": 1}, "copies": 100}]}
        seconds, file = timed(client, "/v1/books?solution=true", hundred)
        assert len(pdf_pages(file)) > 100
        goal("A book of 100 generated puzzles, first after a start", seconds, "s", at_most=10)
        seconds, _ = timed(client, "/v1/books?solution=true", hundred, rounds=3)
        figure("The same book again", seconds, "s")

        seconds, file = timed(client, "/v1/convert?to=pdf&solution=true", puzzle, rounds=7)
        assert len(pdf_pages(file)) == 2
        figure("The classic puzzle as PDF, with its answers", seconds * 1000, "ms")
        seconds, file = timed(client, "/v1/convert?to=svg", puzzle, rounds=7)
        assert set(puzzle["words"]) <= set(svg_texts(file))
        figure("The classic puzzle as SVG", seconds * 1000, "ms")

        for script, letters in (("Latin", LATIN), ("Devanagari", DEVANAGARI)):
            with memory.family_samples(server) as samples:
                seconds, file = timed(client, "/v1/books?solution=true", largest_book(letters))
            assert len(pdf_pages(file)) > MAX_BOOK_PUZZLES
            figure(f"The largest book, {script}", seconds, "s")
            figure("  its file", len(file) / MIB, "MiB")
            goal("  peak memory of all processes", max(samples), "MB", at_most=1000)
