from dataclasses import astuple
from random import Random

import pytest

from tests.rover import reference
from tests.rover.maps import drawn, scattered, walled_corner, with_dirt_at
from wordsearch.errors import InvalidRequest
from wordsearch.limits import MAX_ADVANCE
from wordsearch.rover.algorithms import begin
from wordsearch.rover.search import Algorithm, Plan, Progress
from wordsearch.rover.tilemap import Area, Position, TileMap
from wordsearch.toolkit.cache import bytes_held_by

every_algorithm = pytest.mark.parametrize("algorithm", Algorithm)

EVERYWHERE = Area(0, 0, 4096, 4096)
POCKET = drawn("""
    ....
    .##.
    ..#.
    ....
""")


def random_case(seed, algorithm, most_regions=4):
    random = Random(seed)
    width, height = (4 * random.randint(1, most_regions) for _ in range(2))
    start, goal = (Position(random.randrange(width), random.randrange(height)) for _ in range(2))
    tilemap = scattered(width, height, random.choice([0, 0.2, 0.3, 0.45]), seed)
    return with_dirt_at(tilemap, start, goal), Plan(start, goal, algorithm)


def advanced(tilemap, plan, operations=MAX_ADVANCE):
    search = begin(tilemap, plan)
    search.advance(operations)
    return search


def tiles_showing(search, digits, overlay=False):
    rows = search.window(EVERYWHERE, overlay=overlay).rows
    return {(x, y) for y, row in enumerate(rows) for x, digit in enumerate(row) if digit in digits}


def assert_same(search, operations, expected):
    frames, route, progress = expected.frames(), expected.route(), search.progress
    assert progress == Progress(
        status="found" if route else "searching" if frames else "unreachable",
        operations=operations,
        visited=len(expected.visited),
        depth=expected.depth,
        position=expected.position,
        facing=expected.facing,
        route_length=len(route) or None,
    )
    assert [(each.position, each.directions, each.next) for each in search.frames()] == frames
    assert search.frame_count == len(frames)
    assert search.route() == route
    assert tiles_showing(search, "3") == set(expected.visited)
    assert tiles_showing(search, "4", overlay=True) == {frame[0] for frame in frames} - set(route)
    assert tiles_showing(search, "5", overlay=True) == set(route)


@every_algorithm
def test_every_operation_matches_the_plain_search(algorithm):
    for seed in range(60):
        tilemap, plan = random_case(seed, algorithm)
        search = begin(tilemap, plan)
        states = reference.SEARCHES[algorithm](reference.open_tiles(tilemap), plan.start, plan.goal)
        for operations, expected in enumerate(states):
            assert_same(search, operations, expected)
            search.advance(1)
        assert search.operations == operations


@every_algorithm
def test_a_search_that_outgrows_its_first_arrays_still_matches(algorithm):
    tilemap, _ = walled_corner(600)
    plan = Plan(Position(280, 300), Position(599, 599), algorithm)
    search = begin(tilemap, plan)
    first_size = bytes_held_by(search)
    states = reference.SEARCHES[algorithm](reference.open_tiles(tilemap), plan.start, plan.goal)
    for _ in range(40_001):
        expected = next(states)
    search.advance(40_000)
    assert bytes_held_by(search) > first_size
    assert_same(search, 40_000, expected)


@every_algorithm
def test_reachability_and_lengths_agree_with_a_flood(algorithm):
    outcomes = set()
    for seed in range(200):
        tilemap, plan = random_case(seed, algorithm, most_regions=12)
        ground = reference.open_tiles(tilemap)
        shortest = reference.shortest_length(ground, plan.start, plan.goal)
        search = advanced(tilemap, plan)
        outcomes.add(search.status)
        assert search.status == ("found" if shortest else "unreachable")
        if shortest:
            reference.assert_walkable(search.route(), ground, plan.start, plan.goal)
            assert algorithm == "dfs" or search.progress.route_length == shortest
    assert outcomes == {"found", "unreachable"}


@every_algorithm
def test_a_thousand_single_operations_equal_a_thousand_at_once(algorithm):
    tilemap, goal = walled_corner(64)
    plan = Plan(Position(3, 5), goal, algorithm)
    stepped, leapt = begin(tilemap, plan), advanced(tilemap, plan, 1000)
    for _ in range(1000):
        stepped.advance(1)
    assert stepped.operations == 1000
    assert stepped.progress == leapt.progress
    assert stepped.frames() == leapt.frames()
    assert stepped.window(EVERYWHERE) == leapt.window(EVERYWHERE)


# Stored searches are replayed, so these orders can never change.
@pytest.mark.parametrize(
    ("algorithm", "positions"),
    [
        ("dfs", "11 11 11 01 01 02 02 03 13 23 33"),
        ("bfs", "11 01 10 02 00 20 03 30 13 31 23 32 33"),
        ("astar", "11 01 02 03 13 23 33"),
    ],
)
def test_ties_are_broken_as_documented(algorithm, positions):
    search = begin(POCKET, Plan(Position(1, 1), Position(3, 3), Algorithm(algorithm)))
    stood = ["11"] if algorithm == "dfs" else []
    while search.status == "searching":
        search.advance(1)
        stood.append("{}{}".format(*search.progress.position))
    assert " ".join(stood) == positions


@every_algorithm
def test_a_start_that_is_the_goal_is_found_at_once(algorithm):
    search = begin(POCKET, Plan(Position(0, 3), Position(0, 3), algorithm))
    assert astuple(search.progress)[:3] == ("found", 0, 1)
    assert search.route() == [(0, 3)]


@every_algorithm
def test_frames_and_routes_come_in_parts(algorithm):
    search = advanced(TileMap.of_dirt(16, 16), Plan(Position(0, 0), Position(9, 9), algorithm))
    assert len(search.route(slice(2, 5))) == len(search.frames(slice(2, 5))) == 3
    assert search.route(slice(2, 5)) == search.route()[2:5]
    assert search.frames(slice(2, 5)) == search.frames()[2:5]
    assert search.route(slice(500, 600)) == search.frames(slice(500, 600)) == []


def test_the_far_corner_of_the_largest_map_fits_in_a_frame():
    plan = Plan(Position(4095, 4095), Position(4094, 4095))
    assert advanced(TileMap.of_dirt(4096, 4096), plan).route() == [plan.start, plan.goal]


@pytest.mark.parametrize(
    ("start", "goal", "faults"),
    [
        ((0, 0), (2, 0), [("blocked", "/start")]),
        ((2, 0), (1, 0), [("blocked", "/goal")]),
        ((-1, 0), (2, 1), [("outside_map", "/start"), ("outside_map", "/goal")]),
    ],
)
def test_both_ends_must_be_on_dirt(start, goal, faults):
    with pytest.raises(InvalidRequest) as refusal:
        begin(drawn("#o.+"), Plan(Position(*start), Position(*goal)))
    assert [(each.code, each.place.pointer) for each in refusal.value.findings] == faults
