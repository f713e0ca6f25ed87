"""Each parser of ours, as a function of bytes that raises only if it has met a bug."""

import re
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any

from tests.formats.layouts import random_sketch, typed_file
from wordsearch import InvalidPuzzle, ReadingOptions, read, solve
from wordsearch.core.draft import build_puzzle
from wordsearch.errors import CannotExport, InvalidMap, InvalidRequest
from wordsearch.findings import Report
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.lists.pasted import read_pasted_list
from wordsearch.formats.placed.grids import lay_out
from wordsearch.formats.placed.page import Page, Piece
from wordsearch.formats.placed.puzzles import read_puzzle
from wordsearch.formats.source import Source
from wordsearch.formats.writing.files import write
from wordsearch.rover.packed import write_packed
from wordsearch.rover.reading import read_map

_GRID = b"CATS\nXGOD\n"


@dataclass
class Target:
    run: Any
    seeds: list[bytes]


def _read_puzzle(data, words=None, **options):
    """A refusal has findings that can be sent; a puzzle survives being written and read again."""
    try:
        puzzle = read(data, ReadingOptions(**options), words).puzzle
    except InvalidPuzzle as refusal:
        findings = refusal.findings
    else:
        with suppress(InvalidPuzzle):
            solve(puzzle)
        for to in ("json", "text"):
            with suppress(CannotExport):
                written = write(puzzle, to)
                rules = {"digits": puzzle.digits, "language": puzzle.language}
                again = read(written, ReadingOptions(accents=puzzle.accents, **rules)).puzzle
                assert (again.grid, again.words) == (puzzle.grid, puzzle.words)
        return
    assert findings
    assert all(finding.message.encode() for finding in findings)


def _with_any_options(data):
    """The length picks the options, so that a seed stays an ordinary file."""
    choices = [{}, {}, {"strict": True}, {"digits": True}, {"language": "tr"}, {"accents": "strip"}]
    choices += [{"puzzle_index": 1}]
    _read_puzzle(data, **choices[len(data) % len(choices)])


def _read_pasted(data):
    """Each entry has a word, and is placed on a line of the text."""
    text = data.decode("utf-8", "replace")
    with suppress(InvalidRequest):
        for entry in read_pasted_list(text, Report()):
            assert entry.word.strip()
            assert entry.clue is None or entry.clue.strip()
            assert 1 <= entry.place.line <= Source(text).text.count("\n") + 1


def _read_layout(data):
    """The text as if printed in a fixed-width font: a form feed ends a page, and a tab a piece."""
    pages = [
        Page(
            [
                Piece(piece[0], 0.6 * piece.start(), 1.2 * row, 0.6 * piece.end(), 1.2 * row + 1)
                for row, line in enumerate(page.split("\n"))
                for piece in re.finditer("[^\t]+", line)
            ],
            is_printed=len(data) % 2 == 0,
        )
        for page in data.decode("utf-8", "replace").split("\f")
    ]
    file = PuzzleFile(data, ReadingOptions())
    with suppress(InvalidPuzzle):
        layout = lay_out(pages, [], digits=False)
        for index in range(len(layout.puzzles)):
            draft = read_puzzle(layout, index, file)
            draft.locate_cell(len(draft.rows) - 1, len(draft.rows[-1]))  # just past the last cell
            solve(build_puzzle(draft, file.report))


def _read_map(data):
    with suppress(InvalidMap):
        tilemap = read_map(data)
        assert (read_map(write_packed(tilemap)).tiles == tilemap.tiles).all()


def _plain_file(random):
    return typed_file(random, random_sketch(random, smallest=3)).encode()


_PLAIN_FILES = [
    *(_plain_file(Random(seed)) for seed in range(40)),
    b"  X\n BEE\nHENQZ\n OWL\n  K\n\nbee hen owl",
    b"  A B\nC A T S\nD     E\n  O X\n\ncat (0,1)(2,1)",
    b"FROG--  frog\n------\n--BEE-  bee\nHEN___  hen",
    b"2\n3 4 1\nFROG\nXBEE\nHENQ\nBEE\n3 3 1\nOWL\nANT\nXYZ\nANT",
    b"C A T\nX O X\ncat\n\nO W L\nB E E\nowl\n\nSolution\nC A T\n. . .",
    b"# Pets\n<pre>C A T\nX O X\n\ncat</pre>\nMIT",
]

TARGETS = {
    "text": Target(
        _with_any_options,
        [
            "Title\nWORDSEARCH 4 2\nCAFÉ\nX . ß क्ष\n{café, T-Rex; İi,}".encode(),
            b"WORDSEARCH 1 1 A {}",
        ],
    ),
    "legacy": Target(_with_any_options, [b"\4\2CATSXGOD{CAT,DOG}\0", b"\n\1ABCDEFGHIJ{}"]),
    "json": Target(
        _with_any_options,
        [
            b'{"grid": ["CA.S", ["X", null, "O", "D"]], "words": ["a b"], "labels": {"AB": "a"}}',
            b'{"grid": ["A1"], "digits": true, "title": "T", "language": "de", "width": 2}',
            b'{"puzzle": [["C", ""]], "words": ["C"], "key": {}}',
            b'{"text": "CATS\\nXGOD", "words": "cat, dog"}',
            b'{"base64": "AQFBe30="}',
        ],
    ),
    "plain": Target(_with_any_options, _PLAIN_FILES),
    "words": Target(
        lambda data: _read_puzzle(_GRID, data),
        [b"Words:\n1. cat\n2. hot dog", b"cat - a pet\ndog (3)", b"cat; dog", b'["cat", "dog"]'],
    ),
    "pasted": Target(
        _read_pasted,
        [
            b"Week 3\n\n1. owl - it hoots\n2. cat (a pet)",
            b"Farm: cow, pig",
            b"owl\tit hoots\nox\ta big cow",
        ],
    ),
    "layout": Target(_read_layout, _PLAIN_FILES),
    "packed": Target(_read_map, [b"2 1\n2863311530 0\n"]),
    "movingai": Target(_read_map, [b"type octile\nheight 2\nwidth 3\nmap\n.@W\nGST\n"]),
}
