import pytest

from tests.api.checks import refusal
from tests.api.rover_calls import (
    MAPS,
    answer,
    at,
    at_once,
    dirt_map,
    failing_commit_of,
    new_map,
    paint,
    rows,
)
from tests.rover.maps import drawn
from wordsearch.api.rover.maps import Map, MapList
from wordsearch.api.rover.schemas import TileWindow
from wordsearch.limits import MAX_BODY_BYTES, MAX_MAP_FILE_BYTES

FILE = b"2 1\n228 4294967295\n"
FILE_ROWS = ["01233333", "00003333", "00003333", "00003333"]
SAMPLE_IDS = ["sample-terrain", "sample-maze", "sample-walled"]


@pytest.mark.parametrize(
    "body",
    [
        {"content": FILE},
        {"content": FILE, "headers": {"Content-Type": "application/x-www-form-urlencoded"}},
        {"content": FILE, "headers": {"Content-Type": "application/json"}},
        {"files": {"file": ("any.map", FILE)}},
    ],
)
def test_a_file_comes_back_with_every_tile(client, body):
    response = client.post(MAPS, params={"name": " Crater "}, **body)
    assert response.status_code == 201
    stored, path = Map.model_validate_json(response.content), response.headers["location"]
    assert (stored.name, stored.width, stored.height, stored.revision) == ("Crater", 8, 4, 1)
    assert set(response.json()) == set(Map.model_fields)
    assert answer(client.get(path)) == response.json()
    assert rows(client, path) == FILE_ROWS
    assert client.get(f"{path}/file").content == FILE


def test_a_moving_ai_file_is_read(client):
    stored = client.post(MAPS, content=b"type octile\nheight 2\nwidth 3\nmap\n.W@\nT..\n")
    assert rows(client, stored.headers["location"]) == ["0220", "2100", "0000", "0000"]


def test_a_size_gives_dirt_under_any_content_type(client):
    stored = client.post(MAPS, content=b' {"width": 8, "height": 4}')
    assert rows(client, stored.headers["location"]) == ["22222222"] * 4


def test_a_copy_is_edited_apart_from_its_original(client):
    original = dirt_map(client, 4)
    paint(client, original, (0, 0))
    copy = answer(client.post(MAPS, json={"copy_of": original}))
    paint(client, copy["id"], (1, 0))
    assert copy["revision"] == 1
    assert rows(client, f"{MAPS}/{copy['id']}")[0] == "0022"
    assert rows(client, f"{MAPS}/{original}")[0] == "0222"


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ({"width": 6, "height": 4}, "/width"),
        ({"width": 4, "height": 0}, "/height"),
        ({"width": 4100, "height": 4}, "/width"),
        ({"width": "4", "height": 4}, "/width"),
        ({"width": 4, "height": 4, "depth": 4}, "/depth"),
        ({"copy_of": "a\0"}, "/copy_of"),
        ({"width": 4}, ""),
        ({"width": 4, "height": 4, "copy_of": "sample-maze"}, ""),
        ({"width": 4, "copy_of": "sample-maze"}, ""),
        ({}, ""),
        ([4, 4], ""),
    ],
)
def test_bad_json_is_refused_by_field(client, body, pointer):
    (fault,) = refusal(client.post(MAPS, json=body), 422, "invalid_request")
    assert fault["pointer"] == pointer


def test_a_bad_file_is_refused_with_its_place(client):
    (fault,) = refusal(client.post(MAPS, content=b"2 1\n7 x"), 422, "invalid_map")
    assert (fault["code"], fault["line"], fault["column"]) == ("bad_region", 2, 3)
    assert refusal(client.post(MAPS), 422, "invalid_map")[0]["code"] == "empty_input"


@pytest.mark.parametrize("in_a_form", [False, True])
def test_a_file_may_be_20_mib_and_no_more(client, in_a_form):
    def upload(size):
        file = FILE.ljust(size)
        return client.post(MAPS, **{"files": {"file": file}} if in_a_form else {"content": file})

    assert upload(MAX_MAP_FILE_BYTES).status_code == 201
    refusal(upload(MAX_MAP_FILE_BYTES + 1), 413, "too_large")


def test_json_has_the_limit_of_other_bodies(client):
    body = b'{"width": 4, "height": 4}'.ljust(MAX_BODY_BYTES + 1)
    refusal(client.post(MAPS, content=body), 413, "too_large")


@pytest.mark.parametrize("limit", [1, 2, 3, 4, 5, 100])
def test_the_list_has_own_maps_newest_first_and_then_the_samples(serve, limit):
    client = serve()
    own = [dirt_map(client), dirt_map(client)]
    listed, query = [], {"limit": limit}
    while True:
        page = MapList.model_validate_json(client.get(MAPS, params=query).content)
        assert 1 <= len(page.maps) <= limit
        listed += page.maps
        if not page.next_cursor:
            break
        query["cursor"] = page.next_cursor
    assert [each.id for each in listed] == own[::-1] + SAMPLE_IDS
    assert [each.read_only for each in listed] == [False, False, True, True, True]
    assert all(bool(each.suggested_start) == each.read_only for each in listed)


def test_a_sample_is_read_only_but_can_be_copied(client):
    sample = f"{MAPS}/sample-maze"
    refusal(paint(client, "sample-maze", (1, 1)), 403, "forbidden")
    refusal(client.post(f"{sample}/clear-visits"), 403, "forbidden")
    refusal(client.delete(sample), 403, "forbidden")
    copy = client.post(MAPS, json={"copy_of": "sample-maze"})
    assert rows(client, copy.headers["location"]) == rows(client, sample)


def test_a_window_is_clipped_to_the_map(client):
    path = client.post(MAPS, content=FILE).headers["location"]
    window = answer(client.get(f"{path}/tiles?x=-1&y=-2&width=4&height=4"))
    assert TileWindow(**window).model_dump() == window == {"x": 0, "y": 0, "rows": ["012", "000"]}
    assert rows(client, path, x=8) == []


@pytest.mark.parametrize("query", ["width=1025&height=1024", "width=0", "x=1e99", "z=1"])
def test_a_bad_window_is_refused(client, query):
    (fault,) = refusal(client.get(f"{MAPS}/sample-maze/tiles?{query}"), 422, "invalid_request")
    assert fault["parameter"] == query.split("=")[0]


def test_a_stroke_paints_squares_and_makes_a_revision(client):
    map_id = dirt_map(client, 4)
    assert answer(paint(client, map_id, (0, 0), (4, 3), (-1, 3), radius=1))["revision"] == 2
    assert answer(paint(client, map_id, (3, 3), tile="hole"))["revision"] == 3
    assert rows(client, f"{MAPS}/{map_id}") == ["0022", "0022", "2222", "2221"]


@pytest.mark.parametrize(
    ("changes", "pointer"),
    [
        ({"tile": "visited"}, "/tile"),
        ({"radius": 7}, "/radius"),
        ({"radius": -1}, "/radius"),
        ({"points": [at(0, 0), at(1.5, 0)]}, "/points/1/x"),
        ({"points": [at(0, 0), at(0, 2**63)]}, "/points/1/y"),
        ({"points": [at(0, 0)] * 10_001}, "/points"),
    ],
)
def test_a_refused_stroke_leaves_the_map_as_it_was(client, changes, pointer):
    path = f"{MAPS}/{dirt_map(client, 4)}"
    stroke = {"tile": "rock", "points": [at(0, 0)]} | changes
    (fault,) = refusal(client.post(f"{path}/strokes", json=stroke), 422, "invalid_request")
    assert fault["pointer"] == pointer
    assert (answer(client.get(path))["revision"], rows(client, path)) == (1, ["2222"] * 4)


def test_a_stroke_that_is_not_committed_leaves_no_trace(serve):
    first, second = serve(), serve()
    map_id = dirt_map(first, 4)
    with failing_commit_of("rover_maps"):
        refusal(paint(first, map_id, (0, 0)), 503, "storage_unavailable")
    assert answer(paint(second, map_id, (3, 0)))["revision"] == 2
    assert rows(first, f"{MAPS}/{map_id}")[0] == "2220"


def test_strokes_sent_at_once_to_two_services_are_all_applied(serve):
    clients = serve(), serve()
    map_id = dirt_map(clients[0], 32)
    edits = at_once(lambda x: answer(paint(clients[x % 2], map_id, (x, 0))), 32)
    assert sorted(edit["revision"] for edit in edits) == list(range(2, 34))
    assert [rows(client, f"{MAPS}/{map_id}")[0] for client in clients] == ["0" * 32] * 2


def test_clearing_visits_turns_them_into_dirt(client):
    path = f"{MAPS}/{new_map(client, drawn('#o.+ ' * 4))}"
    assert answer(client.post(f"{path}/clear-visits"))["revision"] == 2
    assert rows(client, path) == ["0122"] * 4


def test_a_deleted_map_is_gone_from_every_service(serve):
    first, second = serve(), serve()
    map_id = dirt_map(first)
    assert second.delete(f"{MAPS}/{map_id}").status_code == 204
    for ending in "", "/tiles", "/file":
        refusal(first.get(f"{MAPS}/{map_id}{ending}"), 404, "not_found")
    refusal(first.delete(f"{MAPS}/{map_id}"), 404, "not_found")
    refusal(first.post(MAPS, json={"copy_of": map_id}), 404, "not_found")
