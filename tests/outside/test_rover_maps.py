"""The desktop Rover's three maps, and two of the Moving AI benchmarks."""

from functools import cache

import pytest

from tests.rover import reference
from wordsearch.limits import MAX_ADVANCE
from wordsearch.rover.algorithms import begin
from wordsearch.rover.map_files import read_map
from wordsearch.rover.packed import write_packed
from wordsearch.rover.search import Algorithm, Plan
from wordsearch.rover.tilemap import Position


@cache
def load(path):
    return read_map(path.read_bytes())


def finished(tilemap, start, goal, algorithm):
    search = begin(tilemap, Plan(Position(*start), Position(*goal), Algorithm(algorithm)))
    search.advance(MAX_ADVANCE)
    return search


@pytest.mark.parametrize("name", ["Map1", "Map2", "Map3"])
def test_an_original_map_is_saved_with_the_same_numbers(outside_data, name):
    path = outside_data / "original" / f"{name}.map"
    assert write_packed(load(path)).split() == path.read_bytes().split()


@pytest.mark.parametrize(
    ("name", "start", "goal", "operations", "visited", "route_length", "shortest"),
    [
        ("Map1", (37, 32), (1023, 1023), 23_828, 8_924, 7_426, 2_328),
        ("Map1", (37, 32), (3, 3), 82, 66, 66, 64),
        ("Map2", (0, 0), (1023, 1023), 15_155, 6_056, 5_155, 2_599),
        ("Map3", (37, 32), (100, 100), 11_191, 3_357, 2_170, 264),
    ],
)
def test_the_searches_match_the_desktop_rover(
    outside_data, name, start, goal, operations, visited, route_length, shortest
):
    tilemap = load(outside_data / "original" / f"{name}.map")
    searches = {each: finished(tilemap, start, goal, each) for each in Algorithm}
    end = searches["dfs"].progress
    assert (end.operations, end.visited, end.route_length) == (operations, visited, route_length)

    ground = reference.open_tiles(tilemap)
    assert reference.shortest_length(ground, start, goal) == shortest
    assert len(searches["bfs"].route()) == len(searches["astar"].route()) == shortest
    for search in searches.values():
        reference.assert_walkable(search.route(), ground, start, goal)


@pytest.mark.parametrize("name", ["arena", "den312d"])
def test_every_moving_ai_scenario_gets_a_shortest_route(outside_data, name):
    tilemap = load(outside_data / "movingai" / f"{name}.map")
    ground = reference.open_tiles(tilemap)
    lines = (outside_data / "movingai" / f"{name}.map.scen").read_text().splitlines()[1:]
    scenarios = [line.split() for line in lines if line]
    assert len(scenarios) > 100
    for *_, height, start_x, start_row, goal_x, goal_row, with_diagonals in scenarios:
        start = int(start_x), int(height) - 1 - int(start_row)
        goal = int(goal_x), int(height) - 1 - int(goal_row)
        shortest = reference.shortest_length(ground, start, goal)
        assert shortest - 1 >= float(with_diagonals) - 1e-3
        for algorithm in Algorithm:
            route = finished(tilemap, start, goal, algorithm).route()
            reference.assert_walkable(route, ground, start, goal)
            assert algorithm == "dfs" or len(route) == shortest
