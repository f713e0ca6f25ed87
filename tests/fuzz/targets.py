"""Each parser of ours, as a function of bytes that raises only if it has met a bug."""

from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any

from tests.formats.layouts import random_sketch, typed_file
from wordsearch import InvalidPuzzle, ReadingOptions, read, solve
from wordsearch.errors import CannotExport, InvalidMap
from wordsearch.formats.writer import write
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
    _read_puzzle(data, **choices[len(data) % len(choices)])


def _read_map(data):
    with suppress(InvalidMap):
        tilemap = read_map(data)
        assert (read_map(write_packed(tilemap)).tiles == tilemap.tiles).all()


def _plain_file(random):
    return typed_file(random, random_sketch(random, smallest=3)).encode()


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
    "plain": Target(_with_any_options, [_plain_file(Random(seed)) for seed in range(40)]),
    "words": Target(
        lambda data: _read_puzzle(_GRID, data),
        [b"Words:\n1. cat\n2. hot dog", b"cat - a pet\ndog (3)", b"cat; dog", b'["cat", "dog"]'],
    ),
    "packed": Target(_read_map, [b"2 1\n2863311530 0\n"]),
    "movingai": Target(_read_map, [b"type octile\nheight 2\nwidth 3\nmap\n.@W\nGST\n"]),
}
