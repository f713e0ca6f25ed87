"""From a file in either format to a map."""

from wordsearch.rover.maptext import MapText
from wordsearch.rover.movingai import read_movingai
from wordsearch.rover.packed import read_packed
from wordsearch.rover.tilemap import TileMap


def read_map(file: bytes) -> TileMap:
    """Raises InvalidMap, with the line and column of the first fault."""
    text = MapText(file)
    first = text.token_after(0)
    if first.is_missing:
        raise text.fault("empty_input", "Expected a map, but the file is empty.", 0)
    return read_movingai(text) if text.spelling(first).lower() == "type" else read_packed(text)
