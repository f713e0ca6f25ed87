"""Tiles to 32-bit regions and back.

Byte k of a little-endian region is row k of its tiles, two bits to a tile. So each conversion is
one transposition of bytes, and one step between a byte and a word of four one-byte tiles.
"""

import numpy as np
from numpy.typing import NDArray

from wordsearch.rover.tilemap import REGION_SIDE, TileMap

Regions = NDArray[np.uint32]  # indexed [up, across]

WORD = np.dtype("<u4")

_BYTES = np.arange(256, dtype=np.uint32)
_SPREAD = ((_BYTES | _BYTES << 6 | _BYTES << 12 | _BYTES << 18) & 0x03030303).astype(WORD)
_GATHER = np.uint32(1 << 24 | 1 << 18 | 1 << 12 | 1 << 6)  # moves four tiles into the top byte


def unpack(regions: Regions) -> TileMap:
    up, across = regions.shape
    rows = regions.astype(WORD, copy=False).view(np.uint8).reshape(up, across, REGION_SIDE)
    by_tile_row = np.ascontiguousarray(rows.transpose(0, 2, 1)).reshape(up * REGION_SIDE, across)
    return TileMap(_SPREAD[by_tile_row].view(np.uint8))


def pack(tilemap: TileMap) -> Regions:
    up, across = tilemap.height // REGION_SIDE, tilemap.width // REGION_SIDE
    words = tilemap.tiles.view(WORD) * _GATHER
    words >>= 24
    rows = words.astype(np.uint8).reshape(up, REGION_SIDE, across).transpose(0, 2, 1)
    return np.ascontiguousarray(rows).view(WORD).reshape(up, across)
