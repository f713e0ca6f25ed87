"""The desktop Rover's map files: two counts, then a decimal number for each region."""

import numpy as np

from wordsearch.kernel import kernel
from wordsearch.limits import MAX_MAP_REGIONS
from wordsearch.rover.maptext import LARGEST_NUMBER, NOT_A_NUMBER, Characters, MapText, next_token
from wordsearch.rover.regions import Regions, pack, unpack
from wordsearch.rover.tilemap import TileMap


def read_packed(text: MapText) -> TileMap:
    first = text.token_after(0)
    across = text.dimension(first, "the number of regions across", MAX_MAP_REGIONS)
    second = text.token_after(first.end)
    up = text.dimension(second, "the number of regions up", MAX_MAP_REGIONS)
    total = across * up

    # A number and its space take two characters, so a short file gets little memory.
    regions = np.empty(min(total, len(text.characters) // 2), np.uint32)
    count, offset = _read_numbers(text.characters, second.end, regions)
    if count < total:
        token = text.token_after(offset)
        raise text.unexpected(
            "missing_region" if token.is_missing else "bad_region",
            token,
            f"region {count + 1:,} of {total:,}, a whole number from 0 to {LARGEST_NUMBER}",
        )
    text.require_end(offset, f"the last of {across:,} × {up:,} regions")
    return unpack(regions.reshape(up, across))


def write_packed(tilemap: TileMap) -> bytes:
    regions = pack(tilemap)
    up, across = regions.shape
    line = b" ".join([b"%d"] * across) + b"\n"
    return b"".join([b"%d %d\n" % (across, up), *(line % tuple(row.tolist()) for row in regions)])


@kernel
def _read_numbers(characters: Characters, offset: int, numbers: Regions) -> tuple[int, int]:
    """Fill `numbers`, up to the first fault. Returns how many were read, and where they end."""
    for count in range(len(numbers)):
        _, end, number = next_token(characters, offset)
        if number == NOT_A_NUMBER:
            return count, offset
        numbers[count] = number
        offset = end
    return len(numbers), offset
