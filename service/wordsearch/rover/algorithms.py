"""How each algorithm starts, and how its frames and its route are read from its arrays."""

from abc import abstractmethod

import numpy as np

from wordsearch.rover import steps
from wordsearch.rover.search import DIRECTIONS, Algorithm, Frame, Plan, Search, Status
from wordsearch.rover.steps import Work
from wordsearch.rover.tilemap import TileMap

_ORDERS = [tuple(DIRECTIONS[index] for index in order) for order in steps.ORDERS]


class _DepthFirst(Search):
    def frames(self, part: slice = slice(None)) -> list[Frame]:
        return [
            Frame(
                self._position(frame >> steps.CELL_SHIFT),
                _ORDERS[frame >> steps.ORDER_SHIFT & steps.FIELD_BITS],
                frame & steps.FIELD_BITS,
            )
            for frame in self._work[: self.frame_count][part].tolist()
        ]

    def _begin(self, start: int) -> None:
        self._work[0] = start << steps.CELL_SHIFT | self._order(start) << steps.ORDER_SHIFT
        self._state[steps.DEPTH] = 1

    def _run(self, until: int) -> None:
        steps.depth_first(self._marks, self._work, self._state, until)

    def _route_length(self) -> int:
        return self.frame_count

    def _route_cells(self, part: slice) -> Work:
        return self._work[: self.frame_count][part] >> steps.CELL_SHIFT

    def _route_flag(self) -> int:
        return steps.WAITING


class _Shortest(Search):
    """A search with a frontier, whose marks lead back from the goal to the start."""

    _route: Work = np.empty(0, np.int32)

    def advance(self, operations: int) -> None:
        super().advance(operations)
        if self.status is Status.FOUND and not len(self._route):
            self._route = np.empty(self._route_length(), np.int32)
            steps.trace_route(self._marks, self._route, self._state)

    def frames(self, part: slice = slice(None)) -> list[Frame]:
        cells = self._frontier()[part].tolist()
        return [Frame(self._position(cell), _ORDERS[self._order(cell)], 0) for cell in cells]

    @abstractmethod
    def _frontier(self) -> Work: ...

    def _route_length(self) -> int:
        return int(self._state[steps.DEPTH]) + 1

    def _route_cells(self, part: slice) -> Work:
        return self._route[part]

    def _route_flag(self) -> int:
        return steps.ON_ROUTE


class _BreadthFirst(_Shortest):
    def _begin(self, start: int) -> None:
        self._work[0] = start
        self._state[steps.LEVEL] = 1

    def _run(self, until: int) -> None:
        steps.breadth_first(self._marks, self._work, self._state, until)

    def _frontier(self) -> Work:
        return np.roll(self._work, -self.operations)[: self.frame_count]


class _AStar(_Shortest):
    def _begin(self, start: int) -> None:
        estimate = steps.distance(start, self._goal, self._stride)
        self._state[[steps.LEVEL, steps.NOW_COUNT]] = estimate, 1
        self._work[estimate >> 1 & 1] = start
        self._marks[start] |= (estimate >> 1 & 1) << steps.BUCKET_SHIFT

    def _run(self, until: int) -> None:
        steps.a_star(self._marks, self._work, self._state, until)

    def _frontier(self) -> Work:
        now = int(self._state[steps.LEVEL]) >> 1 & 1
        return np.concatenate(
            [self._stacked(now, steps.NOW_COUNT), self._stacked(1 - now, steps.LATER_COUNT)]
        )

    def _stacked(self, bucket: int, height: int) -> Work:
        """The tiles that still wait in one of the stacks, from its top."""
        cells = self._work[bucket::2][: self._state[height]][::-1]
        marks = self._marks[cells]
        waiting: Work = cells[
            (marks & steps.WAITING != 0) & (marks >> steps.BUCKET_SHIFT == bucket)
        ]
        return waiting


_SEARCHES: dict[Algorithm, type[Search]] = {
    Algorithm.DFS: _DepthFirst,
    Algorithm.BFS: _BreadthFirst,
    Algorithm.ASTAR: _AStar,
}


def begin(tilemap: TileMap, plan: Plan) -> Search:
    """A search that has visited its start. Raises InvalidRequest if an end is blocked."""
    search = _SEARCHES[plan.algorithm](tilemap, plan)
    search.advance(0)  # the start may be the goal
    return search
