"""The built-in maps.

Stored searches are replayed on them, so their tiles must never change. They are drawn with
`Random.random` alone, whose sequence Python keeps from one version to the next.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from random import Random

import numpy as np

from wordsearch.rover.tilemap import Area, Position, Tile, TileMap, Tiles


@dataclass(frozen=True, slots=True)
class SampleMap:
    name: str
    start: Position
    goal: Position
    draw: Callable[[], TileMap]


def _below(random: Random, limit: int) -> int:
    return int(random.random() * limit)


def _squared_distances(tiles: Tiles, centre: Position) -> np.ndarray:
    ys, xs = np.ogrid[: tiles.shape[0], : tiles.shape[1]]
    return np.asarray((xs - centre.x) ** 2 + (ys - centre.y) ** 2)


def _rough_ground(side: int, features: int, random: Random) -> Tiles:
    """Dirt, with winding ridges of rock and round holes."""
    tiles = np.full((side, side), Tile.DIRT, np.uint8)
    for _ in range(features):
        x, y = _below(random, side), _below(random, side)
        if random.random() < 0.4:
            tiles[_squared_distances(tiles, Position(x, y)) <= 2 + _below(random, 24)] = Tile.HOLE
            continue
        for _ in range(3):
            dx, dy = _below(random, 3) - 1, _below(random, 3) - 1
            for _ in range(3 + _below(random, 8)):
                Area(x, y, 2, 2).of(tiles).fill(Tile.ROCK)
                x, y = x + dx, y + dy
    return tiles


def _clear_around(tiles: Tiles, *centres: Position) -> None:
    for centre in centres:
        tiles[_squared_distances(tiles, centre) <= 16] = Tile.DIRT


@cache
def _terrain() -> TileMap:
    tiles = _rough_ground(128, 130, Random(1))
    _clear_around(tiles, TERRAIN.start, TERRAIN.goal)
    return TileMap(tiles)


@cache
def _maze() -> TileMap:
    """Corridors dug depth first, and a few more openings, so that some routes are longer."""
    random, side = Random(2), 64
    tiles = np.full((side, side), Tile.ROCK, np.uint8)
    tiles[1, 1] = Tile.DIRT
    trail = [(1, 1)]
    while trail:
        x, y = trail[-1]
        rooms = [
            (next_x, next_y)
            for next_x, next_y in ((x - 2, y), (x + 2, y), (x, y - 2), (x, y + 2))
            if 0 < next_x < side - 1 and 0 < next_y < side - 1 and not tiles[next_y, next_x]
        ]
        if not rooms:
            trail.pop()
            continue
        next_x, next_y = rooms[_below(random, len(rooms))]
        tiles[next_y, next_x] = tiles[(y + next_y) // 2, (x + next_x) // 2] = Tile.DIRT
        trail.append((next_x, next_y))
    for _ in range(60):
        tiles[1 + 2 * _below(random, 31), 2 + 2 * _below(random, 30)] = Tile.DIRT
    return TileMap(tiles)


@cache
def _walled() -> TileMap:
    tiles = _rough_ground(64, 16, Random(3))
    _clear_around(tiles, WALLED.start, WALLED.goal)
    from_goal = _squared_distances(tiles, WALLED.goal)
    tiles[(from_goal > 40) & (from_goal <= 80)] = Tile.ROCK
    return TileMap(tiles)


TERRAIN = SampleMap("Open terrain", Position(6, 6), Position(121, 121), _terrain)
MAZE = SampleMap("Maze", Position(1, 1), Position(61, 61), _maze)
WALLED = SampleMap("Walled-off goal", Position(6, 6), Position(46, 46), _walled)

SAMPLES = {"sample-terrain": TERRAIN, "sample-maze": MAZE, "sample-walled": WALLED}
