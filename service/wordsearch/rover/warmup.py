"""Runs every kernel of this package once, so that no request waits for the compiler."""

from contextlib import suppress

from wordsearch.errors import InvalidMap
from wordsearch.rover.algorithms import begin
from wordsearch.rover.map_files import read_map
from wordsearch.rover.search import Algorithm, Plan
from wordsearch.rover.tilemap import Position


def warm_up() -> None:
    with suppress(InvalidMap):
        read_map(b"")
    dirt = read_map(b"1 1 %d" % 0xAAAAAAAA)
    for algorithm in Algorithm:
        begin(dirt, Plan(Position(0, 0), Position(1, 0), algorithm)).advance(4)
