import re
from contextlib import ExitStack

import pytest

from tests.api.checks import refusal
from tests.api.rover_calls import MAPS, SEARCHES, answer, at
from tests.operations.calls import PUZZLE, new_game, one_of_each
from tests.server import client_for, serving

KEYS = "ann:first-secret, ann:second-secret, bob:bobs:secret"
CAT = {"start": {"row": 0, "col": 0}, "endpoint": {"row": 0, "col": 2}}
# What an operation needs beside its ids.
NEEDS = {
    "export_puzzle": {"params": {"to": "text"}},
    "update_puzzle": {"json": {"tags": ["new"]}},
    "put_puzzle_request": {"json": {"generate": {}}},
    "guess_word": {"json": CAT},
    "update_game": {"json": {"reveal": True}},
    "create_game": {"json": {"puzzle_id": "sample"}},
    "advance_search": {"json": {"operations": 1}},
    "paint_map": {"json": {"tile": "rock", "points": [at(3, 3)]}},
}
# What a pupil's page asks before it has a game. A link's id is its own secret.
OPEN = {"get_access", "preview_play_link", "get_play_link_qr"}


@pytest.fixture(scope="module")
def callers(module_database_url):
    secrets = {"ann": "first-secret", "ann again": "second-secret", "bob": "bobs:secret"}
    with ExitStack() as stack:
        nobody = stack.enter_context(serving(database_url=module_database_url, api_keys=KEYS))
        callers = {"nobody": nobody}
        for name, secret in secrets.items():
            client = client_for(nobody.base_url, headers={"Authorization": f"Bearer {secret}"})
            callers[name] = stack.enter_context(client)
        yield callers


def operations(client):
    """The name, method and path template of all that the contract has under /v1."""
    paths = answer(client.get("/openapi.json"))["paths"]
    found = [
        (operation["operationId"], method, path)
        for path, methods in paths.items()
        for method, operation in methods.items()
        if path.startswith("/v1/")
    ]
    assert len(found) >= 40
    return found


def with_a_set(client):
    return one_of_each(client) | {
        "sets": answer(client.post("/v1/sets", json={"puzzles": [{"generate": {}}]}))["id"]
    }


def call(client, operation, ids):
    name, method, template = operation
    path = re.sub(r"(\w+)/\{\w+\}", lambda match: f"{match[1]}/{ids[match[1]]}", template)
    return client.request(method, path, **NEEDS.get(name, {}))


def test_every_route_under_v1_needs_a_key_except_those_for_pupils(callers):
    ids = with_a_set(callers["ann"])

    for operation in operations(callers["nobody"]):
        response = call(callers["nobody"], operation, ids)

        if operation[0] in OPEN:
            assert response.is_success
        else:
            refusal(response, 401, "unauthorized")
            assert response.headers["www-authenticate"] == "Bearer"


def test_no_route_shows_or_changes_what_another_name_stored(callers):
    ann, bob = callers["ann"], callers["bob"]

    for operation in operations(ann):
        if "{id}" in operation[2]:
            ids = with_a_set(ann)

            refusal(call(bob, operation, ids), 404, "not_found")
            assert call(ann, operation, ids).is_success, operation


def test_no_body_can_refer_to_what_another_name_stored(callers):
    ids = one_of_each(callers["ann"])
    bodies = {
        "/v1/games": {"puzzle_id": ids["puzzles"]},
        "/v1/books": {"puzzles": [{"id": ids["puzzles"]}]},
        f"/v1/generate?based_on={ids['puzzles']}": {},
        "/v1/sets": {"puzzles": [{"generate": {}, "based_on": [ids["puzzles"]]}]},
        MAPS: {"copy_of": ids["maps"]},
        SEARCHES: {"map_id": ids["maps"], "start": at(0, 0), "goal": at(1, 1)},
    }

    for path, body in bodies.items():
        assert callers["ann"].post(path, json=body).is_success
        refusal(callers["bob"].post(path, json=body), 404, "not_found")
    correction = callers["bob"].post(f"/v1/puzzles?replaces={ids['puzzles']}", json=PUZZLE)
    refusal(correction, 404, "not_found")


def test_lists_and_references_are_each_names_own(callers):
    ann, bob = callers["ann"], callers["bob"]
    one_of_each(ann)
    link = answer(ann.post("/v1/puzzles/sample/links"))["play_id"]
    answer(ann.post("/v1/puzzles?reference=weekly", json=PUZZLE))

    bobs = answer(bob.post("/v1/puzzles?reference=weekly", json={"grid": ["BOB"]}))

    assert [each["id"] for each in answer(bob.get("/v1/puzzles"))["puzzles"]] == [bobs["id"]]
    assert all(each["read_only"] for each in answer(bob.get(MAPS))["maps"])
    assert answer(bob.get("/v1/puzzles/sample/links"))["links"] == []
    refusal(bob.delete(f"/v1/puzzles/sample/links/{link}"), 404, "not_found")


def test_both_secrets_of_a_name_see_the_same(callers):
    stored = callers["ann"].post("/v1/puzzles", json=PUZZLE)

    assert callers["ann again"].get(stored.headers["location"]).status_code == 200


@pytest.mark.parametrize(
    "header",
    [b"Bearer", b"Bearer first-secre", b"Bearer ann", b"Basic first-secret", b"Bearer \xff"],
)
def test_anything_but_a_whole_secret_is_refused(callers, header):
    response = callers["nobody"].get("/v1/puzzles", headers={"Authorization": header})

    refusal(response, 401, "unauthorized")


def test_a_game_from_a_link_needs_no_key_on_any_of_its_routes(callers):
    nobody, ids = callers["nobody"], one_of_each(callers["ann"])

    for operation in operations(nobody):
        if operation[2].startswith("/v1/games/"):
            game_id = new_game(nobody, play_id=ids["links"]).rpartition("/")[2]

            assert call(nobody, operation, {"games": game_id}).is_success, operation


def test_the_pages_and_probes_need_no_key(callers):
    paths = ["/", "/docs", "/openapi.json", "/healthz", "/readyz", "/metrics"]

    assert [callers["nobody"].get(path).status_code for path in paths] == [200] * len(paths)


def test_what_was_stored_without_keys_belongs_to_the_name_default(serve):
    path = serve().post("/v1/puzzles", json=PUZZLE).headers["location"]

    keyed = serve(api_keys="default:ours,other:theirs")

    assert keyed.get(path, headers={"Authorization": "bearer ours"}).status_code == 200
    refusal(keyed.get(path, headers={"Authorization": "Bearer theirs"}), 404, "not_found")
