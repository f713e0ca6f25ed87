import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from functools import partial

import pytest

from tests.api.checks import refusal
from tests.api.rover_calls import (
    MAPS,
    SEARCHES,
    advance,
    answer,
    at,
    at_once,
    dirt_map,
    failing_commit_of,
    new_map,
    new_search,
    paint,
    rows,
)
from tests.operations.calls import new_game
from tests.rover.maps import drawn
from tests.server import PATIENCE
from wordsearch.api.rover.searches import Frames, Route, Search
from wordsearch.application import rover_searches
from wordsearch.application.turns import Caller
from wordsearch.limits import MAX_ADVANCE
from wordsearch.rover.search import Algorithm
from wordsearch.storage.pruning import prune
from wordsearch.storage.schema import now
from wordsearch.toolkit import Toolkit
from wordsearch.toolkit.cache import Cache

DEAD_END = drawn("""
    +..+
    .##o
    ..##
    #+##
""")


def in_the_maze(client, algorithm="dfs"):
    return new_search(client, "sample-maze", (1, 1), (61, 61), algorithm)


def everything(client, search):
    """All that can be seen of a search, but its id."""
    parts = [answer(client.get(search + end)) for end in ("", "/route", "/frames", "/tiles")]
    return parts[0] | {"id": None}, *parts[1:]


@pytest.fixture
def replays(monkeypatch):
    """The plan of each search that is begun from now on."""
    plans, begin = [], rover_searches.begin

    def noting(tilemap, plan):
        plans.append(plan)
        return begin(tilemap, plan)

    monkeypatch.setattr(rover_searches, "begin", noting)
    return plans


def test_a_new_search_stands_on_its_start(client):
    plan = {"map_id": "sample-maze", "start": at(1, 1), "goal": at(61, 61)}
    response = client.post(SEARCHES, json=plan)
    assert response.status_code == 201
    search = Search.model_validate_json(response.content).model_dump(mode="json")
    assert search == response.json() == answer(client.get(response.headers["location"]))
    assert search == plan | {
        "id": search["id"],
        "map_revision": 1,
        "algorithm": "dfs",
        "status": "searching",
        "operations": 0,
        "visited": 1,
        "depth": 1,
        "position": at(1, 1),
        "facing": None,
        "route_length": None,
    }


def test_a_paused_search_shows_its_stack_and_only_its_own_visits(client):
    map_id = new_map(client, DEAD_END)
    search = new_search(client, map_id, (0, 1), (3, 3))
    state = advance(client, search, operations=4)
    assert (state["position"], state["facing"], state["depth"]) == (at(1, 1), "left", 2)
    frames = client.get(f"{search}/frames")
    assert Frames.model_validate_json(frames.content).total == 2
    assert frames.json()["frames"] == [
        {"position": at(0, 1), "directions": ["right", "up", "down", "left"], "next": 1},
        {"position": at(1, 1), "directions": ["up", "right", "left", "down"], "next": 3},
    ]
    assert rows(client, search) == ["0200", "3300", "2001", "2222"]
    assert rows(client, search, overlay=True) == ["0200", "4400", "2001", "2222"]
    assert answer(client.get(f"{search}/route")) == {"route": [], "total": 0, "next_offset": None}
    assert rows(client, f"{MAPS}/{map_id}") == ["0300", "2200", "2001", "3223"]


@pytest.mark.parametrize("algorithm", Algorithm)
def test_a_found_route_is_paged_and_advancing_changes_nothing_more(client, algorithm):
    search = new_search(client, new_map(client, DEAD_END), (0, 1), (3, 3), algorithm)
    end = advance(client, search, operations=MAX_ADVANCE)
    assert (end["status"], end["route_length"], end["position"]) == ("found", 6, at(3, 3))
    assert advance(client, search, operations=1) == advance(client, search, to=999) == end
    first = Route.model_validate_json(client.get(f"{search}/route?limit=4").content)
    assert (len(first.route), first.total, first.next_offset) == (4, 6, 4)
    last = answer(client.get(f"{search}/route?offset=4"))
    assert last == {"route": [at(2, 3), at(3, 3)], "total": 6, "next_offset": None}
    assert rows(client, search, overlay=True, y=2) == ["5001", "5555"]


@pytest.mark.parametrize("algorithm", Algorithm)
def test_a_walled_off_goal_is_unreachable(client, algorithm):
    search = new_search(client, "sample-walled", (6, 6), (46, 46), algorithm)
    end = advance(client, search, to=MAX_ADVANCE)
    assert (end["status"], end["route_length"]) == ("unreachable", None)
    assert "".join(rows(client, search)).count("3") == end["visited"]
    assert answer(client.get(f"{search}/frames"))["total"] == 0


@pytest.mark.parametrize("algorithm", Algorithm)
def test_to_rewinds_even_an_ended_search_and_is_safe_to_repeat(client, algorithm):
    direct, rewound = in_the_maze(client, algorithm), in_the_maze(client, algorithm)
    advance(client, direct, operations=300)
    assert advance(client, rewound, to=MAX_ADVANCE)["status"] == "found"
    assert advance(client, rewound, to=300) == advance(client, rewound, to=300)
    assert everything(client, rewound) == everything(client, direct)


def test_a_cancelled_search_is_idle_until_it_is_restarted(client):
    search = new_search(client, new_map(client, DEAD_END), (0, 1), (3, 3))
    fresh = everything(client, search)
    advance(client, search, operations=5)
    idle = answer(client.post(f"{search}/cancel"))
    assert idle | {"id": None} == fresh[0] | {"status": "idle", "visited": 0, "depth": 0}
    assert advance(client, search, operations=5) == advance(client, search, to=5) == idle
    assert "3" not in "".join(rows(client, search))
    assert answer(client.get(f"{search}/frames"))["frames"] == []
    answer(client.post(f"{search}/restart"))
    assert everything(client, search) == fresh


def test_after_an_edit_a_search_must_be_restarted(client):
    map_id = dirt_map(client, 4)
    search = new_search(client, map_id, (0, 0), (3, 0), "bfs")
    advance(client, search, operations=2)
    paint(client, map_id, (1, 0))
    for ending in "", "/route", "/frames", "/tiles":
        refusal(client.get(search + ending), 409, "map_changed")
    refusal(client.post(f"{search}/advance", json={"to": 3}), 409, "map_changed")
    refusal(client.post(f"{search}/cancel"), 409, "map_changed")
    assert answer(client.post(f"{search}/restart"))["map_revision"] == 2
    assert advance(client, search, operations=99)["route_length"] == 6


def test_a_blocked_end_is_refused_at_the_start_and_at_a_restart(client):
    map_id = dirt_map(client, 4)
    search = new_search(client, map_id, (0, 0), (3, 0))
    paint(client, map_id, (3, 0), tile="hole")
    again = {"map_id": map_id, "start": at(0, 0), "goal": at(3, 0)}
    for response in client.post(f"{search}/restart"), client.post(SEARCHES, json=again):
        (fault,) = refusal(response, 422, "invalid_request")
        assert (fault["code"], fault["pointer"]) == ("blocked", "/goal")


@pytest.mark.parametrize(
    "how",
    [
        {},
        {"operations": 0},
        {"operations": MAX_ADVANCE + 1},
        {"operations": True},
        {"to": -1},
        {"operations": 1, "to": 1},
        {"steps": 1},
    ],
)
def test_a_bad_advance_is_refused(client, how):
    assert refusal(client.post(f"{in_the_maze(client)}/advance", json=how), 422, "invalid_request")


@pytest.mark.parametrize("algorithm", Algorithm)
def test_another_service_goes_on_with_a_search(serve, algorithm):
    first, second = serve(), serve()
    map_id = answer(first.post(MAPS, json={"copy_of": "sample-maze"}))["id"]
    shared, alone = (new_search(first, map_id, (1, 1), (61, 61), algorithm) for _ in range(2))
    for client in first, second, first, second:
        advance(client, shared, operations=100)
    advance(first, alone, operations=400)
    assert everything(first, shared) == everything(second, shared) == everything(first, alone)


def test_only_a_rewind_or_a_new_process_replays(serve, replays):
    first, second = serve(), serve()
    search = in_the_maze(first)
    at_once(lambda _: (advance(first, search, operations=9), rows(first, search)), 20)
    assert answer(second.get(search))["operations"] == 180
    assert len(replays) == 1
    advance(first, search, to=179)
    advance(second, search, operations=1)
    assert len(replays) == 3


@pytest.mark.parametrize("search_count", [1, 40])
def test_waiting_rewinds_hold_up_no_guess(client, monkeypatch, search_count):
    game = new_game(client, puzzle_id="sample")
    searches = [in_the_maze(client) for _ in range(search_count)]
    for search in searches:
        advance(client, search, to=100)
    replaying, may_finish, begin = threading.Event(), threading.Event(), rover_searches.begin

    def slow_begin(tilemap, plan):
        replaying.set()
        may_finish.wait()
        return begin(tilemap, plan)

    monkeypatch.setattr(rover_searches, "begin", slow_begin)
    guess = {"start": {"row": 0, "col": 0}, "endpoint": {"row": 0, "col": 1}}
    with ThreadPoolExecutor(40) as threads:
        try:
            rewinds = [
                threads.submit(advance, client, searches[number % search_count], to=number)
                for number in range(40)
            ]
            assert replaying.wait(PATIENCE)
            results = {
                answer(client.post(f"{game}/guesses", json=guess))["result"] for _ in rewinds
            }
            assert (results, any(each.done() for each in rewinds)) == ({"miss"}, False)
        finally:
            may_finish.set()
    assert [each.result()["operations"] for each in rewinds] == list(range(40))


def test_advances_sent_at_once_to_two_services_are_all_applied(serve):
    clients = serve(), serve()
    search = in_the_maze(clients[0])
    states = at_once(lambda turn: advance(clients[turn % 2], search, operations=7), 60)
    assert sorted(state["operations"] for state in states) == list(range(7, 421, 7))


def test_an_advance_that_is_not_committed_leaves_no_trace(client):
    search = in_the_maze(client)
    advance(client, search, operations=10)
    before = everything(client, search)
    with failing_commit_of("rover_searches"):
        refusal(client.post(f"{search}/advance", json={"to": 99}), 503, "storage_unavailable")
    assert everything(client, search) == before


def test_many_searches_share_a_bounded_cache_and_lose_nothing(client):
    services = replace(client.services, toolkit=Toolkit())
    services.toolkit.cache = Cache(30_000)
    ids = [in_the_maze(client).rpartition("/")[2] for _ in range(12)]
    for search_id in ids * 2:
        step = partial(rover_searches.advance, services, "default", search_id, lambda n: n + 50)
        Caller("default").run(step)
        assert 64 * 64 < services.cache.nbytes <= 30_000
    assert {answer(client.get(f"{SEARCHES}/{each}"))["operations"] for each in ids} == {100}


def test_a_search_goes_when_it_or_its_map_is_deleted(client):
    map_id = dirt_map(client)
    first, second = (new_search(client, map_id, (0, 0), (3, 3)) for _ in range(2))
    assert client.delete(first).status_code == 204
    refusal(client.get(first), 404, "not_found")
    assert client.get(second).status_code == 200
    client.delete(f"{MAPS}/{map_id}")
    refusal(client.get(second), 404, "not_found")
    assert "no search" in client.delete(second).json()["detail"]


def test_pruning_spares_searches_that_were_used_lately(serve):
    client = serve()
    used, unused = in_the_maze(client), in_the_maze(client)
    moment = now() + timedelta(microseconds=1)
    advance(client, used, operations=1)
    assert dict(prune(client.services.database, moment))["Searches"] == 1
    assert (client.get(used).status_code, client.get(unused).status_code) == (200, 404)


def test_the_sample_search_is_finished_and_keeps_no_changes(client):
    sample, own = f"{SEARCHES}/sample", in_the_maze(client)
    advance(client, own, to=MAX_ADVANCE)
    assert advance(client, sample, to=50)["operations"] == 50
    assert answer(client.post(f"{sample}/cancel"))["status"] == "idle"
    assert answer(client.post(f"{sample}/restart"))["operations"] == 0
    assert everything(client, sample) == everything(client, own)
    refusal(client.delete(sample), 403, "forbidden")


def test_a_key_sees_only_its_own_maps_and_searches(serve):
    client = serve(api_keys="ann:secret-of-ann-0123456789,bob:secret-of-bob-0123456789")
    refusal(client.get(MAPS), 401, "unauthorized")
    client.headers["Authorization"] = "Bearer secret-of-ann-0123456789"
    map_id = dirt_map(client)
    searches = new_search(client, map_id, (0, 0), (3, 3)), in_the_maze(client)

    client.headers["Authorization"] = "Bearer secret-of-bob-0123456789"
    assert all(each["read_only"] for each in answer(client.get(MAPS))["maps"])
    responses = [
        paint(client, map_id, (0, 0)),
        client.post(MAPS, json={"copy_of": map_id}),
        client.post(SEARCHES, json={"map_id": map_id, "start": at(0, 0), "goal": at(0, 0)}),
        *(client.post(f"{search}/advance", json={"to": 1}) for search in searches),
    ]
    for path in f"{MAPS}/{map_id}", *searches:
        responses += [client.get(path), client.get(f"{path}/tiles"), client.delete(path)]
    for response in responses:
        refusal(response, 404, "not_found")
