"""The three searches, as kernels that can stop after any operation and go on later.

They share their arguments:

- `marks`, a byte per tile inside a border of rock, so that a step needs no bounds check. An index
  into it is a cell. The low two bits are the Tile, and the others are the flags below.
- `work`, the stack or the frontier. A kernel returns early when this may be too short, and the
  caller repeats it to twice its length, which keeps a stack and a ring alike in order.
- `state`, the counters, indexed by the names below.

The order in which tiles are taken is part of the storage format, since stored searches are
replayed. docs/rover.md describes it.
"""

import numpy as np
from numpy.typing import NDArray

from wordsearch.kernel import kernel
from wordsearch.rover.tilemap import Tile

Marks = NDArray[np.uint8]
Work = NDArray[np.int32]
State = NDArray[np.int64]

LEFT, RIGHT, UP, DOWN = range(4)  # flipping the low bit turns one around
NO_DIRECTION = -1

# Indexed by `order_at`.
ORDERS = np.array(
    [
        *([y, x, x ^ 1, y ^ 1] for y in (UP, DOWN) for x in (RIGHT, LEFT)),
        *([x, y, y ^ 1, x ^ 1] for y in (UP, DOWN) for x in (RIGHT, LEFT)),
    ]
)

UNVISITED, VISITED = int(Tile.DIRT), int(Tile.VISITED)
TILE_BITS = 0b11
WAITING = 1 << 2  # on the stack, or in the frontier
ON_ROUTE = 1 << 3
ENTRY_SHIFT = 4  # two bits: the direction of the step that led here
BUCKET_SHIFT = 6  # one bit: which of the two stacks of A* holds the tile

# A frame of the depth-first stack is one number: its cell, its order, and its next direction.
CELL_SHIFT, ORDER_SHIFT, FIELD_BITS = 6, 3, 0b111

STATE_SIZE = 11
(
    STRIDE,
    GOAL,
    CELL,
    FACING,
    OPERATIONS,
    VISITS,
    DEPTH,
    WAITING_COUNT,
    LEVEL,  # bfs: the operation that starts the next distance; astar: the estimate being expanded
    NOW_COUNT,  # astar: the heights of its two stacks
    LATER_COUNT,
) = range(STATE_SIZE)


@kernel
def order_at(cell: int, goal: int, stride: int) -> int:
    """Which row of ORDERS is tried at `cell`: toward the goal first, along the longer axis."""
    dx, dy = cell % stride - goal % stride, cell // stride - goal // stride
    return 4 * (abs(dx) > abs(dy)) + 2 * (dy > 0) + (dx > 0)


@kernel
def distance(cell: int, goal: int, stride: int) -> int:
    return abs(cell % stride - goal % stride) + abs(cell // stride - goal // stride)


@kernel
def depth_first(marks: Marks, stack: Work, state: State, until: int) -> None:
    stride, goal, cell, facing = state[STRIDE], state[GOAL], state[CELL], state[FACING]
    operations, visits, depth = state[OPERATIONS], state[VISITS], state[DEPTH]
    steps = (-1, 1, stride, -stride)
    while operations < until and cell != goal and 0 < depth < len(stack):
        operations += 1
        frame = stack[depth - 1]
        tried = frame & FIELD_BITS
        if tried == 4:
            marks[cell] = VISITED
            depth -= 1
            cell = stack[max(depth - 1, 0)] >> CELL_SHIFT
            continue
        stack[depth - 1] = frame + 1
        facing = ORDERS[frame >> ORDER_SHIFT & FIELD_BITS, tried]
        if marks[cell + steps[facing]] == UNVISITED:
            cell += steps[facing]
            marks[cell] = VISITED | WAITING
            stack[depth] = cell << CELL_SHIFT | order_at(cell, goal, stride) << ORDER_SHIFT
            depth += 1
            visits += 1
    state[CELL], state[FACING], state[OPERATIONS] = cell, facing, operations
    state[VISITS], state[DEPTH], state[WAITING_COUNT] = visits, depth, depth


@kernel
def breadth_first(marks: Marks, ring: Work, state: State, until: int) -> None:
    """The nth tile reached is the nth expanded, so the two counters are the ends of the queue."""
    stride, goal, cell = state[STRIDE], state[GOAL], state[CELL]
    operations, visits = state[OPERATIONS], state[VISITS]
    steps = (-1, 1, stride, -stride)
    wrap = len(ring) - 1
    while operations < until and cell != goal and 0 < visits - operations <= len(ring) - 4:
        if operations == state[LEVEL]:
            state[DEPTH] += 1
            state[LEVEL] = visits
        cell = ring[operations & wrap]
        operations += 1
        marks[cell] ^= WAITING
        if cell == goal:
            break
        order = order_at(cell, goal, stride)
        for turn in range(4):
            direction = ORDERS[order, turn]
            neighbour = cell + steps[direction]
            if marks[neighbour] == UNVISITED:
                marks[neighbour] = VISITED | WAITING | direction << ENTRY_SHIFT
                ring[visits & wrap] = neighbour
                visits += 1
    state[CELL], state[OPERATIONS], state[VISITS] = cell, operations, visits
    state[WAITING_COUNT] = visits - operations
    state[FACING] = marks[cell] >> ENTRY_SHIFT & 3 if state[DEPTH] else NO_DIRECTION


@kernel
def a_star(marks: Marks, stacks: Work, state: State, until: int) -> None:
    """A step keeps the estimate (steps so far plus `distance`) or adds 2, so no heap is needed.

    Two stacks, in the even and the odd places of `stacks`, hold the tiles with the lowest estimate
    and the others. A tile that gets a better way is pushed again, and its old entry is skipped.
    """
    stride, goal, cell, estimate = state[STRIDE], state[GOAL], state[CELL], state[LEVEL]
    operations, visits = state[OPERATIONS], state[VISITS]
    now_count, later_count = state[NOW_COUNT], state[LATER_COUNT]
    steps = (-1, 1, stride, -stride)
    room = len(stacks) // 2 - 4
    while operations < min(until, visits) and cell != goal and max(now_count, later_count) <= room:
        if now_count == 0:
            now_count, later_count, estimate = later_count, 0, estimate + 2
        now = estimate >> 1 & 1
        now_count -= 1
        if not marks[stacks[2 * now_count + now]] & WAITING:
            continue
        cell = stacks[2 * now_count + now]
        operations += 1
        marks[cell] ^= WAITING
        remaining = distance(cell, goal, stride)
        state[DEPTH] = estimate - remaining
        if cell == goal:
            break
        order = order_at(cell, goal, stride)
        for turn in range(3, -1, -1):
            direction = ORDERS[order, turn]
            neighbour = cell + steps[direction]
            mark = marks[neighbour]
            if mark != UNVISITED and not (mark & WAITING and mark >> BUCKET_SHIFT != now):
                continue
            if distance(neighbour, goal, stride) < remaining:
                bucket, height, now_count = now, now_count, now_count + 1
            elif mark == UNVISITED:
                bucket, height, later_count = 1 - now, later_count, later_count + 1
            else:
                continue
            stacks[2 * height + bucket] = neighbour
            marks[neighbour] = VISITED | WAITING | direction << ENTRY_SHIFT | bucket << BUCKET_SHIFT
            visits += mark == UNVISITED
    state[CELL], state[OPERATIONS], state[VISITS] = cell, operations, visits
    state[LEVEL], state[NOW_COUNT], state[LATER_COUNT] = estimate, now_count, later_count
    state[WAITING_COUNT] = visits - operations
    state[FACING] = marks[cell] >> ENTRY_SHIFT & 3 if state[DEPTH] else NO_DIRECTION


@kernel
def trace_route(marks: Marks, route: Work, state: State) -> None:
    """Fill `route` with the cells that led to the goal, and flag them."""
    cell, stride = state[GOAL], state[STRIDE]
    steps = (-1, 1, stride, -stride)
    for index in range(len(route) - 1, -1, -1):
        route[index] = cell
        marks[cell] |= ON_ROUTE
        cell -= steps[marks[cell] >> ENTRY_SHIFT & 3]
