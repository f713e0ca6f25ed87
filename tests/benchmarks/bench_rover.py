"""Rover's searches against `pathfinding` and plain Python, and an old and a huge one over HTTP."""

import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean

from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder

from tests.api.rover_calls import advance, answer, new_map, new_search
from tests.benchmarks import memory
from tests.benchmarks.measure import figure, goal, race
from tests.operations.calls import new_game
from tests.rover.maps import walled_corner
from tests.server import client_for, running
from wordsearch.limits import MAX_ADVANCE
from wordsearch.rover.algorithms import begin
from wordsearch.rover.map_files import read_map
from wordsearch.rover.samples import TERRAIN
from wordsearch.rover.search import Algorithm, Plan
from wordsearch.rover.tilemap import MAX_MAP_SIDE, Position, Tile
from wordsearch.rover.warmup import warm_up

ORIGIN = Position(0, 0)
OLD = 3_000_000  # operations
STEPS = 200
REWINDS = 40


def run():
    warm_up()
    against_pathfinding(*map_to_cross())
    against_plain_python()
    with (
        tempfile.TemporaryDirectory() as folder,
        running(folder) as server,
        client_for(server.url) as client,
    ):
        one_more_step(client)
        guess_beside_rewinds(client)
        largest_map(client)
        goal("4096 x 4096: peak memory of the worker", memory.peak(server), "MB", at_most=1000)


def map_to_cross():
    if folder := os.environ.get("WORDSEARCH_TEST_DATA"):
        tilemap = read_map(Path(folder, "original", "Map1.map").read_bytes())
        return "Map1", tilemap, Position(37, 32), Position(1023, 1023)
    return TERRAIN.name, TERRAIN.draw(), TERRAIN.start, TERRAIN.goal


def finished(tilemap, plan):
    search = begin(tilemap, plan)
    search.advance(MAX_ADVANCE)
    return search


def against_pathfinding(name, tilemap, start, end, rounds=3):
    """Both end with a list of the route's tiles. Only ours is charged for preparing the map."""
    grid = Grid(matrix=(tilemap.tiles >= Tile.DIRT).tolist())
    contenders = {
        "pathfinding": lambda: AStarFinder().find_path(grid.node(*start), grid.node(*end), grid)[0],
        "ours": lambda: finished(tilemap, Plan(start, end, Algorithm.ASTAR)).route(),
    }
    times = []
    for _ in range(rounds):
        grid.cleanup()
        grid.dirty = False  # or find_path would clean it again, on the clock
        seconds, routes = race(contenders, rounds=1)
        assert len(routes["ours"]) == len(routes["pathfinding"]) > 0
        times.append(seconds)
    best = {contender: min(each[contender] for each in times) for contender in contenders}
    compare(f"cross {name} with A*", best, "pathfinding", at_least=20)


def against_plain_python():
    tilemap, corner = walled_corner(1024)

    def ours():
        progress = finished(tilemap, Plan(ORIGIN, corner)).progress
        return progress.operations, progress.visited

    plain = partial(plain_depth_first, tilemap.tiles.tolist(), ORIGIN, corner)
    seconds, counts = race({"plain Python": plain, "ours": ours}, rounds=3)
    visited = 1024**2 - 3
    assert counts["ours"] == counts["plain Python"] == (5 * visited, visited)
    compare("exhaust 1024 x 1024, depth first", seconds, "plain Python", at_least=30)


def plain_depth_first(rows, start, end):
    """The operations and visits of the same search, written for speed, unlike the tests' own."""
    stride = len(rows[0]) + 2
    border = [False] * stride
    inner = [is_open for row in rows for is_open in (False, *(tile >= 2 for tile in row), False)]
    unvisited = border + inner + border
    end_x, end_y = end.x + 1, end.y + 1

    def visit(cell):
        unvisited[cell] = False
        y, x = divmod(cell, stride)
        along_x, along_y = -1 if x > end_x else 1, -stride if y > end_y else stride
        first, second = (
            (along_x, along_y) if abs(x - end_x) > abs(y - end_y) else (along_y, along_x)
        )
        return iter((cell + first, cell + second, cell - second, cell - first))

    cell, end_cell = (start.y + 1) * stride + start.x + 1, end_y * stride + end_x
    stack, operations, visited = [visit(cell)], 0, 1
    while stack and cell != end_cell:
        operations += 1
        neighbour = next(stack[-1], None)
        if neighbour is None:
            stack.pop()
        elif unvisited[neighbour]:
            cell = neighbour
            stack.append(visit(cell))
            visited += 1
    return operations, visited


def compare(name, seconds, rival, at_least):
    for contender, time in seconds.items():
        figure(f"{name}: {contender}", time * 1000, "ms")
    goal(f"{name}: against {rival}", seconds[rival] / seconds["ours"], "x", at_least=at_least)


def one_more_step(client):
    """Whole requests, each with its commit, to a worker that has both searches in its cache."""
    tilemap, corner = walled_corner(2048)
    map_id = new_map(client, tilemap)
    for algorithm in Algorithm:
        fresh, old = (new_search(client, map_id, ORIGIN, corner, algorithm) for _ in range(2))
        advance(client, old, to=OLD)
        step = partial(advance, client, operations=1)
        seconds, after = race({"fresh": partial(step, fresh), "old": partial(step, old)}, STEPS)
        assert (after["fresh"]["operations"], after["old"]["operations"]) == (STEPS, OLD + STEPS)
        figure(f"{algorithm}: a step of a fresh search", seconds["fresh"] * 1000, "ms")
        name = f"{algorithm}: a step after {OLD:,} operations, against that"
        goal(name, seconds["old"] / seconds["fresh"], "x", at_most=3)


def guess_beside_rewinds(client):
    """Each rewind replays the search, on the largest map that still counts as small."""
    tilemap, corner = walled_corner(1024)
    search = new_search(client, new_map(client, tilemap), ORIGIN, corner)
    advance(client, search, to=OLD)
    guesses = f"{new_game(client, puzzle_id='sample')}/guesses"

    def seconds_of_a_guess():
        line = {"start": {"row": 0, "col": 0}, "endpoint": {"row": 0, "col": 1}}
        return client.post(guesses, json=line).raise_for_status().elapsed.total_seconds()

    alone, beside = [seconds_of_a_guess() for _ in range(100)], []
    with ThreadPoolExecutor(REWINDS) as threads:
        rewinds = [threads.submit(advance, client, search, to=OLD - 1 - n) for n in range(REWINDS)]
        while not all(each.done() for each in rewinds):
            beside.append(seconds_of_a_guess())
    assert all(each.result()["operations"] < OLD for each in rewinds)
    goal(
        f"A guess beside {REWINDS} rewinds, against alone",
        mean(beside) / mean(alone),
        "x",
        at_most=3,
    )
    figure("The slowest of those guesses", max(beside) * 1000, "ms")


def largest_map(client):
    """An unreachable goal makes each algorithm visit every tile, and the stack hold most."""
    tilemap, corner = walled_corner(MAX_MAP_SIDE)
    seconds, ids = race({"upload": partial(new_map, client, tilemap)}, rounds=1)
    figure("4096 x 4096: write, upload and store", seconds["upload"] * 1000, "ms")
    for algorithm in Algorithm:
        search = new_search(client, ids["upload"], ORIGIN, corner, algorithm)
        exhaust = partial(advance, client, search, to=MAX_ADVANCE)
        seconds, ends = race({algorithm: exhaust}, rounds=1)
        assert ends[algorithm]["status"] == "unreachable"
        assert ends[algorithm]["visited"] == MAX_MAP_SIDE**2 - 3
        assert answer(client.get(f"{search}/tiles"))["rows"] == ["3" * 1024] * 1024
        figure(f"4096 x 4096: exhaust with {algorithm}", seconds[algorithm] * 1000, "ms")
