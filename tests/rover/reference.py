"""The searches in plain Python, as docs/rover.md words them. They share no code with the kernels.

Each is a generator of the state after 0, 1, 2, ... operations.
"""

import heapq
from collections import deque, namedtuple
from itertools import count, pairwise

STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}

# `frames` and `route` are functions, so that a state is cheap until it is looked at.
State = namedtuple("State", "visited depth position facing frames route")


def open_tiles(tilemap):
    rows = tilemap.tiles.tolist()
    return {(x, y) for y, row in enumerate(rows) for x, tile in enumerate(row) if tile >= 2}


def directions(position, goal):
    (x, y), (goal_x, goal_y) = position, goal
    toward_x, away_x = ("left", "right") if x > goal_x else ("right", "left")
    toward_y, away_y = ("down", "up") if y > goal_y else ("up", "down")
    if abs(x - goal_x) > abs(y - goal_y):
        return toward_x, toward_y, away_y, away_x
    return toward_y, toward_x, away_x, away_y


def moved(position, direction):
    dx, dy = STEPS[direction]
    return position[0] + dx, position[1] + dy


def dfs(ground, start, goal):
    visited, stack = {start}, [[start, directions(start, goal), 0]]
    position, facing = start, None

    def frames():
        return [tuple(frame) for frame in stack]

    def route():
        return [frame[0] for frame in stack] if position == goal else []

    while True:
        yield State(visited, len(stack), position, facing, frames, route)
        if position == goal or not stack:
            return
        top = stack[-1]
        if top[2] == 4:
            stack.pop()
            position = stack[-1][0] if stack else start
            continue
        facing = top[1][top[2]]
        top[2] += 1
        neighbour = moved(position, facing)
        if neighbour in ground and neighbour not in visited:
            position = neighbour
            visited.add(position)
            stack.append([position, directions(position, goal), 0])


def best_first(ground, start, goal, rank, arrange):
    """Expands the tile of least `rank(tile, distance, age)`, reaching neighbours as arranged."""
    ages = count()
    ways = {start: (0, None, None)}  # distance, the tile before, the direction from it
    frontier = {start: rank(start, 0, next(ages))}
    heap = [(frontier[start], start)]
    position = start

    def frames():
        return [(tile, directions(tile, goal), 0) for tile in sorted(frontier, key=frontier.get)]

    def route():
        tiles = [goal] if position == goal else []
        while tiles and tiles[-1] != start:
            tiles.append(ways[tiles[-1]][1])
        return tiles[::-1]

    while True:
        yield State(ways.keys(), ways[position][0], position, ways[position][2], frames, route)
        if position == goal or not frontier:
            return
        while (position := heapq.heappop(heap)[1]) not in frontier:
            pass
        del frontier[position]
        distance = ways[position][0] + 1
        for direction in arrange(directions(position, goal)) if position != goal else ():
            tile = moved(position, direction)
            if tile in ground and (tile not in ways or distance < ways[tile][0]):
                ways[tile] = distance, position, direction
                frontier[tile] = rank(tile, distance, next(ages))
                heapq.heappush(heap, (frontier[tile], tile))


def bfs(ground, start, goal):
    return best_first(ground, start, goal, lambda tile, distance, age: age, list)


def astar(ground, start, goal):
    def rank(tile, distance, age):
        return distance + abs(tile[0] - goal[0]) + abs(tile[1] - goal[1]), -age

    return best_first(ground, start, goal, rank, reversed)


SEARCHES = {"dfs": dfs, "bfs": bfs, "astar": astar}


def shortest_length(ground, start, goal):
    """The tiles on a shortest route, or None: a textbook flood, with no tie-breaks to share."""
    lengths, queue = {start: 1}, deque([start])
    while queue and goal not in lengths:
        x, y = here = queue.popleft()
        for tile in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if tile in ground and tile not in lengths:
                lengths[tile] = lengths[here] + 1
                queue.append(tile)
    return lengths.get(goal)


def assert_walkable(route, ground, start, goal):
    assert (route[0], route[-1]) == (start, goal)
    assert len(set(route)) == len(route)
    assert ground.issuperset(route)
    assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in pairwise(route))
