"""Maps for tests, drawn as they are seen: the top row first."""

import numpy as np

from wordsearch.rover.tilemap import Position, Tile, TileMap

LEGEND = "#o.+"  # rock, hole, dirt, visited


def drawn(picture):
    rows = [[LEGEND.index(symbol) for symbol in row] for row in reversed(picture.split())]
    return TileMap(np.array(rows, np.uint8))


def scattered(width, height, blocked, seed):
    """A map on which about that share of the tiles is rock or hole."""
    shares = [blocked / 2, blocked / 2, (1 - blocked) * 0.9, (1 - blocked) * 0.1]
    tiles = np.random.default_rng(seed).choice(4, (height, width), p=shares)
    return TileMap(tiles.astype(np.uint8))


def with_dirt_at(tilemap, *positions):
    return tilemap.painted(Tile.DIRT, 0, positions)


def walled_corner(side):
    """All dirt, but for the rock that cuts off the top right tile; and that tile."""
    last = side - 1
    wall = [Position(last - 1, last), Position(last, last - 1)]
    return TileMap.of_dirt(side, side).painted(Tile.ROCK, 0, wall), Position(last, last)
