"""A search that can be advanced by any number of operations, and looked at in between."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

import numpy as np

from wordsearch.errors import InvalidRequest
from wordsearch.findings import Finding, Place
from wordsearch.rover import steps
from wordsearch.rover.steps import Work
from wordsearch.rover.tilemap import Area, Position, Tile, TileMap, Window

WAITING_DIGIT, ROUTE_DIGIT = 4, 5  # what an overlay adds to the digits of the tiles

_FIRST_WORK_SIZE = 64  # a power of two, for the ring


class Algorithm(StrEnum):
    DFS = "dfs"
    BFS = "bfs"
    ASTAR = "astar"


class Status(StrEnum):
    IDLE = "idle"
    SEARCHING = "searching"
    FOUND = "found"
    UNREACHABLE = "unreachable"


class Direction(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    UP = "up"
    DOWN = "down"


DIRECTIONS = tuple(Direction)  # as the kernels number them


@dataclass(frozen=True, slots=True)
class Plan:
    """With a map and a count of operations, this decides everything about a search."""

    start: Position
    goal: Position
    algorithm: Algorithm = Algorithm.DFS


@dataclass(frozen=True, slots=True)
class Progress:
    status: Status
    operations: int
    visited: int
    depth: int
    position: Position
    facing: Direction | None
    route_length: int | None

    @classmethod
    def idle(cls, plan: Plan) -> Self:
        """What is left of a cancelled search."""
        return cls(Status.IDLE, 0, 0, 0, plan.start, None, None)


@dataclass(frozen=True, slots=True)
class Frame:
    position: Position
    directions: tuple[Direction, ...]
    next: int


class Search(ABC):
    """The one mutable thing in this package: only one thread may use it at a time."""

    def __init__(self, tilemap: TileMap, plan: Plan) -> None:
        _check_ends(tilemap, plan)
        self._stride = tilemap.width + 2
        bordered = np.zeros((tilemap.height + 2, self._stride), np.uint8)
        self._tiles = bordered[1:-1, 1:-1]
        np.minimum(tilemap.tiles, np.uint8(Tile.DIRT), out=self._tiles)
        self._marks = bordered.reshape(-1)
        self._work: Work = np.zeros(_FIRST_WORK_SIZE, np.int32)
        self._goal = self._cell(plan.goal)

        start = self._cell(plan.start)
        self._marks[start] = steps.VISITED | steps.WAITING
        self._state = np.zeros(steps.STATE_SIZE, np.int64)
        self._state[[steps.STRIDE, steps.GOAL, steps.CELL]] = self._stride, self._goal, start
        self._state[[steps.FACING, steps.VISITS, steps.WAITING_COUNT]] = steps.NO_DIRECTION, 1, 1
        self._begin(start)

    @property
    def operations(self) -> int:
        return int(self._state[steps.OPERATIONS])

    @property
    def frame_count(self) -> int:
        return int(self._state[steps.WAITING_COUNT])

    @property
    def status(self) -> Status:
        if self._state[steps.CELL] == self._goal:
            return Status.FOUND
        return Status.SEARCHING if self.frame_count else Status.UNREACHABLE

    @property
    def progress(self) -> Progress:
        state, status = self._state.tolist(), self.status
        facing = state[steps.FACING]
        return Progress(
            status=status,
            operations=state[steps.OPERATIONS],
            visited=state[steps.VISITS],
            depth=state[steps.DEPTH],
            position=self._position(state[steps.CELL]),
            facing=None if facing == steps.NO_DIRECTION else DIRECTIONS[facing],
            route_length=self._route_length() if status is Status.FOUND else None,
        )

    def advance(self, operations: int) -> None:
        """Do that many more operations, or fewer if the search ends."""
        until = self.operations + operations
        self._run(until)
        while self.operations < until and self.status is Status.SEARCHING:
            self._work = np.concatenate((self._work, self._work))  # np.tile would hold the GIL
            self._run(until)

    def route(self, part: slice = slice(None)) -> list[Position]:
        """The tiles from the start to the goal; none until it is found."""
        cells = self._route_cells(part).tolist() if self.status is Status.FOUND else []
        return [self._position(cell) for cell in cells]

    def window(self, area: Area, *, overlay: bool = False) -> Window:
        """The tiles, with this search's visits. An overlay also shows its frames and its route."""
        marks = area.of(self._tiles)
        digits = marks & np.uint8(steps.TILE_BITS)
        if overlay:
            digits[marks & steps.WAITING != 0] = WAITING_DIGIT
            if self.status is Status.FOUND:
                digits[marks & self._route_flag() != 0] = ROUTE_DIGIT
        return Window.showing(area, digits)

    @abstractmethod
    def frames(self, part: slice = slice(None)) -> list[Frame]:
        """The stack from its bottom, or the frontier from the tile that is expanded next."""

    @abstractmethod
    def _begin(self, start: int) -> None: ...

    @abstractmethod
    def _run(self, until: int) -> None: ...

    @abstractmethod
    def _route_length(self) -> int: ...

    @abstractmethod
    def _route_cells(self, part: slice) -> Work: ...

    @abstractmethod
    def _route_flag(self) -> int: ...

    def _cell(self, position: Position) -> int:
        return (position.y + 1) * self._stride + position.x + 1

    def _position(self, cell: int) -> Position:
        return Position(cell % self._stride - 1, cell // self._stride - 1)

    def _order(self, cell: int) -> int:
        return steps.order_at(cell, self._goal, self._stride)


def _check_ends(tilemap: TileMap, plan: Plan) -> None:
    faults = []
    for name, end in ("start", plan.start), ("goal", plan.goal):
        subject, place = f"The {name} ({end.x}, {end.y})", Place(pointer=f"/{name}")
        if end not in tilemap:
            size = f"x is 0 to {tilemap.width - 1} and y is 0 to {tilemap.height - 1}"
            faults.append(Finding("outside_map", f"{subject} is outside the map: {size}.", place))
        elif tilemap[end] < Tile.DIRT:
            ground = "rock" if tilemap[end] is Tile.ROCK else "a hole"
            faults.append(Finding("blocked", f"{subject} is on {ground}; it needs dirt.", place))
    if faults:
        raise InvalidRequest.of(faults)
