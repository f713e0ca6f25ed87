"""Each parser of ours, as a function of bytes that raises only if it has met a bug."""

import re
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from random import Random
from typing import Any
from zipfile import ZipFile

from tests.formats.documents import samples
from tests.formats.documents.samples import zipped
from tests.formats.documents.worksheets import bullets, grid, page, table
from tests.formats.layouts import random_sketch, typed_file
from wordsearch import InvalidPuzzle, ReadingOptions, check, read, solve
from wordsearch.core.draft import build_puzzle
from wordsearch.errors import CannotExport, InvalidMap, InvalidRequest, TooLarge
from wordsearch.findings import Report
from wordsearch.formats.assembly.puzzles import puzzles_in, readers_of
from wordsearch.formats.block import Medium
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.geometry import Piece
from wordsearch.formats.lists.pasted import read_pasted_list
from wordsearch.formats.placed.finder import lay_out
from wordsearch.formats.source import Source
from wordsearch.formats.writing.files import write
from wordsearch.rover.map_files import read_map
from wordsearch.rover.packed import write_packed

_GRID = b"CATS\nXGOD\n"
_WITH_KEYS = (
    b"Puzzle 1\n\nC A T S\nX G O D\nH E N Q\n\ncat\ndog\nhen\nHidden message: SXQ\n\n"
    b"Puzzle 2\n\nO W L B\nE M U Z\nY A K J\n\nowl\nemu\nyak\nOWL E @ (1, 1), EMU (1,2)(3,2)\n\n"
    b"Solution 1\n\nC A T .\n. G O D\nH E N .\n\nSolution 2\n\nO W L B\nE M U X\nY A K J\n"
)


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


def _check(data):
    """Any file gets an entry, and a report that can be written."""
    with suppress(TooLarge):
        report = check(data)
        assert report.puzzles
        assert report.export("json")
        assert report.export("csv")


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
        [
            Piece(piece[0], 0.6 * piece.start(), 1.2 * row, 0.6 * piece.end(), 1.2 * row + 1)
            for row, line in enumerate(page.split("\n"))
            for piece in re.finditer("[^\t]+", line)
        ]
        for page in data.decode("utf-8", "replace").split("\f")
    ]
    file, medium = PuzzleFile(data, ReadingOptions()), list(Medium)[2 + len(data) % 3]
    with suppress(InvalidPuzzle):
        for read_puzzle in readers_of(puzzles_in(lay_out(pages, medium, [], digits=False), file)):
            draft = read_puzzle(file.report)
            draft.locate_cell(len(draft.rows) - 1, len(draft.rows[-1]))  # just past the last cell
            solve(build_puzzle(draft, file.report))


def _in_package(file, part):
    """A target that zips the bytes as one part of the file, since no fuzzer gets past a CRC."""
    with ZipFile(BytesIO(file)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    return Target(lambda data: _read_document(zipped(parts | {part: data})), [parts[part]])


def _read_document(data):
    """As a puzzle, and as a separate list."""
    with suppress(TooLarge):
        _read_puzzle(data)
        _read_puzzle(_GRID, data)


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

_SMALL = samples.Sample(["CATS", "XGOD", "OWLQ", "ZKJV"], ["cat", "dog", "owl"])
_SHEET = samples.cells_of(_SMALL) | samples.column_of(_SMALL.labels, 0, 5)
_OPEN_TABLE = samples.open_table([*_SMALL.rows, _SMALL.labels], repeats=1)
_WORD_TABLE = samples.word_table(_SMALL.rows) + samples.word_paragraphs(_SMALL.labels)


def _uncompressed_pdf():
    drawing = samples.Drawing().grid(_SMALL).lines(_SMALL.labels, top=200)
    drawing.compress = False
    return drawing.file()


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
    "docx": _in_package(samples.word_file(_WORD_TABLE), "word/document.xml"),
    "odt": _in_package(samples.open_document("text", _OPEN_TABLE), "content.xml"),
    "ods": _in_package(samples.open_document("spreadsheet", _OPEN_TABLE), "content.xml"),
    "xlsx": _in_package(samples.xlsx(Sheet=_SHEET), "xl/worksheets/sheet1.xml"),
    "html": Target(
        _read_document,
        [
            page(grid(_SMALL), bullets(_SMALL)).encode(),
            table([[table(_SMALL.rows, 'dir="rtl"'), "<td colspan=2>cat<br>dog"]]).encode(),
            b"<html><pre>C A T S\nX G O D\n\ncat dog</pre><div><i>A</i><i>B</i><i>C</i></div>",
        ],
    ),
    "pdf": Target(_read_document, [_uncompressed_pdf()]),
    "check": Target(_check, [_WITH_KEYS, zipped({"a.txt": _WITH_KEYS, "b": b"\x03\x01CAT{CAT}"})]),
    "packed": Target(_read_map, [b"2 1\n2863311530 0\n"]),
    "movingai": Target(_read_map, [b"type octile\nheight 2\nwidth 3\nmap\n.@W\nGST\n"]),
}
