"""Reading documents, against what the PDF library alone takes to give their characters."""

import json
from functools import partial
from random import Random
from string import ascii_lowercase, ascii_uppercase

import pypdfium2

from tests.benchmarks.measure import figure, goal, race
from tests.builders import puzzle_of
from tests.formats.documents.samples import SEA, cells_of, column_of, hiding, xlsx
from tests.formats.documents.worksheets import bullets, grid, page
from tests.formats.helpers import refusal
from wordsearch.core.scan import solve
from wordsearch.formats.reader import Files, Proof, Reader, read
from wordsearch.printing.options import FrontMatter, PrintOptions
from wordsearch.printing.preparing import sheet_of
from wordsearch.printing.rendering import render_book, render_puzzle

LABELS = [*SEA.labels, "Octopus", "Starfish", "Lobster", "Seal", "Oyster", "Jellyfish"]


def sheet(seed):
    puzzle = puzzle_of(hiding(LABELS, seed, 15, 15).rows, LABELS, title="Ocean", language="en")
    return sheet_of(puzzle, solve(puzzle))


def characters_and_boxes(file):
    with pypdfium2.PdfDocument(file) as pdf:
        text = pdf[0].get_textpage()
        return text.get_text_range(), [text.get_charbox(at) for at in range(text.count_chars())]


def solved(file, puzzle_count=1):
    reading = read(file)
    assert (len(reading.puzzle.words), reading.puzzle_count) == (len(LABELS), puzzle_count)
    return solve(reading.puzzle)


def run():
    sample = hiding(LABELS, 0, 15, 15)
    one_page = render_puzzle(sheet(0), "pdf", PrintOptions()).file
    as_json = json.dumps({"grid": sample.rows, "words": LABELS}).encode()
    workbook = xlsx(Sheet=cells_of(sample) | column_of(LABELS, 0, 16))
    web_page = page(grid(sample), bullets(sample)).encode()
    seconds, _ = race(
        {
            "pdfium": lambda: characters_and_boxes(one_page),
            "json": lambda: solved(as_json),
            "pdf": lambda: solved(one_page),
            "xlsx": lambda: solved(workbook),
            "html": lambda: solved(web_page),
        },
        rounds=40,
    )
    figure("pypdfium2 alone: one page's characters and boxes", seconds["pdfium"] * 1000, "ms")
    figure("Reading and solving that 15 x 15 puzzle as JSON", seconds["json"] * 1000, "ms")
    for name in ("pdf", "xlsx", "html"):
        figure(f"  as {name}", seconds[name] * 1000, "ms")
    ratio = (seconds["pdf"] - seconds["json"]) / seconds["pdfium"]
    goal("The PDF less that solve, against pypdfium2 alone", ratio, "x", at_most=3)

    sheets = [sheet(seed) for seed in range(100)]
    short, long = (
        render_book(FrontMatter(), sheets[:count], "pdf", PrintOptions())[0] for count in (10, 100)
    )
    seconds, _ = race({10: lambda: solved(short, 10), 100: lambda: solved(long, 100)}, rounds=5)
    figure("A book of 100 pages", seconds[100], "s")
    goal("  against one of 10 pages", seconds[100] / seconds[10], "x", at_most=11)

    files = {
        "puzzles in a text": lambda n: "\n\n".join(map(as_text, some_puzzles(10 * n))).encode(),
        "puzzles in a web page": lambda n: page(*map(as_html, some_puzzles(10 * n))).encode(),
        "tiny grids in a text": lambda n: tiny_grids(90 * n),
        "words in a text": lambda n: as_text(with_more_words(sample, 10_000 * n)).encode(),
        "words in a web page": lambda n: page(as_html(with_more_words(sample, 500 * n))).encode(),
    }
    for name, make in files.items():
        seconds, _ = race({n: partial(read_every_puzzle, make(n)) for n in (1, 10)}, rounds=3)
        goal(f"Ten times the {name}, all read", seconds[10] / seconds[1], "x", at_most=11)

    # With only blank lines between them, the second reading joins them all into one shape.
    chains = {n: tiny_grids(90 * n).replace(b"Next:\n", b"") for n in (1, 10)}
    seconds, _ = race({n: partial(refusal, file) for n, file in chains.items()}, rounds=3)
    goal("Ten times the tiny grids in a chain, refused", seconds[10] / seconds[1], "x", at_most=11)


def read_every_puzzle(file):
    assert all(isinstance(each, Proof) for each in Reader(Files(file)).read_all())


def some_puzzles(count):
    return [hiding(LABELS, seed, 15, 15) for seed in range(count)]


def with_more_words(sample, count):
    chance = Random(1)
    more = ("".join(chance.choices(ascii_lowercase, k=4 + at % 7)) for at in range(count))
    return sample._replace(labels=[*sample.labels, *more])


def tiny_grids(count):
    chance = Random(1)
    rows = (" ".join(chance.choices(ascii_uppercase, k=3)) for _ in range(3 * count))
    return "\n\nNext:\n".join(map("\n".join, zip(rows, rows, rows, strict=True))).encode()


def as_text(sample):
    return "\n".join([*map(" ".join, sample.rows), "", *sample.labels])


def as_html(sample):
    return grid(sample) + bullets(sample)
