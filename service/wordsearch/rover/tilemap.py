"""A map of tiles, the positions and windows on it, and the edits that make a new map of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from wordsearch.limits import MAX_MAP_REGIONS

REGION_SIDE = 4
MAX_MAP_SIDE = MAX_MAP_REGIONS * REGION_SIDE

Tiles = NDArray[np.uint8]  # indexed [y, x]


class Tile(IntEnum):
    ROCK = 0
    HOLE = 1
    DIRT = 2
    VISITED = 3


class Position(NamedTuple):
    """Counted from 0 at the bottom left: y goes up."""

    x: int
    y: int


class Area(NamedTuple):
    """A rectangle, by its lowest corner. It may lie partly or wholly outside a map."""

    x: int
    y: int
    width: int
    height: int

    def of(self, tiles: Tiles) -> Tiles:
        """A view of the part of `tiles` that lies inside."""
        rows = slice(max(self.y, 0), max(self.y + self.height, 0))
        columns = slice(max(self.x, 0), max(self.x + self.width, 0))
        return tiles[rows, columns]


@dataclass(frozen=True, slots=True)
class Window:
    """The tiles of an area that are on the map: a string of digits per row, lowest y first."""

    x: int
    y: int
    rows: list[str]

    @classmethod
    def showing(cls, area: Area, tiles: Tiles) -> Self:
        rows = [row.tobytes().decode() for row in tiles + ord("0")] if tiles.size else []
        return cls(max(area.x, 0), max(area.y, 0), rows)


@dataclass(frozen=True, slots=True, eq=False)
class TileMap:
    """One byte per tile, and whole regions along both sides. It never changes."""

    tiles: Tiles

    def __post_init__(self) -> None:
        self.tiles.flags.writeable = False

    @classmethod
    def of_dirt(cls, width: int, height: int) -> Self:
        return cls(np.full((height, width), Tile.DIRT, np.uint8))

    @property
    def width(self) -> int:
        return int(self.tiles.shape[1])

    @property
    def height(self) -> int:
        return int(self.tiles.shape[0])

    def __contains__(self, position: Position) -> bool:
        return 0 <= position.x < self.width and 0 <= position.y < self.height

    def __getitem__(self, position: Position) -> Tile:
        return Tile(self.tiles[position.y, position.x])

    def window(self, area: Area) -> Window:
        return Window.showing(area, area.of(self.tiles))

    def painted(self, tile: Tile, radius: int, points: Iterable[Position]) -> "TileMap":
        """The map with a square of `tile` around each of the points that are on it."""
        tiles = self.tiles.copy()
        side = 2 * radius + 1
        for point in points:
            if point in self:
                Area(point.x - radius, point.y - radius, side, side).of(tiles).fill(tile)
        return TileMap(tiles)

    def without_visits(self) -> "TileMap":
        return TileMap(np.minimum(self.tiles, np.uint8(Tile.DIRT)))
