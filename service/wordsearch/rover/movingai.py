"""Maps of the Moving AI benchmarks: a header, then a character for each tile, top row first."""

import numpy as np

from wordsearch.rover.maptext import MapText
from wordsearch.rover.tilemap import MAX_MAP_SIDE, REGION_SIDE, Tile, TileMap

_NOT_ROCK = {".": Tile.DIRT, "G": Tile.DIRT, "S": Tile.DIRT, "W": Tile.HOLE}
_TILE_OF_BYTE = bytes(_NOT_ROCK.get(chr(byte), Tile.ROCK) for byte in range(256))
_UTF8_CONTINUATIONS = bytes(range(0x80, 0xC0))


def read_movingai(text: MapText) -> TileMap:
    width, height, offset = _read_header(text)
    rows = []
    for number in range(1, height + 1):
        name = f"row {number:,} of {height:,}"
        row, offset = _read_row(text, offset, width, name)
        rows.append(row)
    text.require_end(offset, name)

    tiles = np.full((_padded(height), _padded(width)), Tile.ROCK, np.uint8)
    for y, row in enumerate(reversed(rows)):
        tiles[y, :width] = np.frombuffer(row, np.uint8)
    return TileMap(tiles)


def _read_header(text: MapText) -> tuple[int, int, int]:
    """The width, the height, and where the header ends."""
    _, offset = _read_keyword(text, 0, ["type"])
    _, offset = _read_keyword(text, offset, ["octile"])
    sides: dict[str, int] = {}
    while wanted := [side for side in ("height", "width") if side not in sides]:
        side, offset = _read_keyword(text, offset, wanted)
        token = text.token_after(offset)
        sides[side], offset = text.dimension(token, f"the {side}", MAX_MAP_SIDE), token.end
    _, offset = _read_keyword(text, offset, ["map"])
    return sides["width"], sides["height"], offset


def _read_keyword(text: MapText, offset: int, keywords: list[str]) -> tuple[str, int]:
    token = text.token_after(offset)
    keyword = text.spelling(token).lower()
    if keyword not in keywords:
        expected = " or ".join(f'"{each}"' for each in keywords)
        raise text.unexpected("bad_dimensions", token, f"{expected} in a Moving AI header")
    return keyword, token.end


def _read_row(text: MapText, offset: int, width: int, name: str) -> tuple[bytearray, int]:
    """The tiles of the next line that is not blank, and where that line ends."""
    token = text.token_after(offset)
    if token.is_missing:
        raise text.unexpected("missing_region", token, name)
    start = max(text.utf8.rfind(b"\n", offset, token.start) + 1, offset)
    end = text.utf8.find(b"\n", token.end)
    if end < 0:
        end = len(text.utf8)
    line = text.utf8[start:end]
    row = line.translate(_TILE_OF_BYTE, _UTF8_CONTINUATIONS)
    spaces_at_end = len(line) - len(line.rstrip())
    if not len(row) - spaces_at_end <= width <= len(row):
        message = f"Expected {width:,} tiles in {name}, but found {len(row) - spaces_at_end:,}."
        raise text.fault("bad_region", message, start)
    return row[:width], end


def _padded(side: int) -> int:
    return side + -side % REGION_SIDE
