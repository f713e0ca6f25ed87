"""Replacing a stored puzzle with a corrected one."""

from concurrent.futures import ThreadPoolExecutor

from tests.api.checks import refusal
from tests.api.test_catalogue import found, store
from tests.api.test_games import CAT, guess
from tests.api.test_play_links import join, link_to
from wordsearch.limits import MAX_TAGS

OLD = {"title": "Pest", "grid": ["CATS", "XGOD"], "words": ["cat", "dog"]}
NEW = {"title": "Pets", "grid": ["CATS", "EMUX", "XHEN"], "words": ["cat", "emu", "hen"]}


def correct(client, old_id, puzzle=NEW, **query):
    return client.post("/v1/puzzles", params={"replaces": old_id, **query}, json=puzzle)


def test_a_correction_takes_over_and_the_old_puzzle_stays_readable(serve):
    client = serve()
    old = store(client, OLD, reference="week-1", tag="pets")
    path = f"/v1/puzzles/{old['id']}"
    etag = client.get(path).headers["etag"]

    answer = correct(client, old["id"], tag="checked")

    new = answer.json()
    assert answer.status_code == 201
    assert (new["reference"], new["tags"], new["replaced_by"]) == (
        "week-1",
        ["pets", "checked"],
        None,
    )
    left = client.get(path, headers={"if-none-match": etag}).json()
    assert (left["reference"], left["tags"], left["replaced_by"]) == (None, [], new["id"])
    assert left["puzzle"] == old["puzzle"]
    for query in ({}, {"reference": "week-1"}, {"tag": "pets"}, {"word": "cat"}, {"q": "week"}):
        assert found(client, **query) == [new["id"]]
    assert found(client, word="dog") == found(client, q="pest") == []


def test_a_correction_is_safe_to_repeat_and_a_replaced_puzzle_is_closed(client):
    old = store(client, OLD)["id"]
    first, again = correct(client, old), correct(client, old)

    assert (first.status_code, again.status_code, again.json()) == (201, 200, first.json())
    for response in (
        correct(client, old, OLD),
        client.patch(f"/v1/puzzles/{old}", json={"tags": ["late"]}),
        client.post(f"/v1/puzzles/{old}/links"),
    ):
        refusal(response, 409, "conflict")
        assert first.json()["id"] in response.json()["detail"]


def test_of_corrections_sent_at_once_to_two_services_one_wins(serve):
    replicas = serve(), serve()
    old = store(replicas[0], OLD, reference="race")["id"]

    with ThreadPoolExecutor(6) as editors:
        answers = list(
            editors.map(lambda n: correct(replicas[n % 2], old, NEW | {"title": str(n)}), range(6))
        )

    assert sorted(each.status_code for each in answers) == [201] + [409] * 5
    assert found(replicas[0]) == [each.json()["id"] for each in answers if each.is_success]


def test_links_move_and_games_under_way_go_on_and_stay_in_the_results(client):
    old = store(client, OLD)["id"]
    link = link_to(client, old)
    early = join(client, link).headers["location"]

    new = correct(client, old).json()["id"]

    assert guess(client, early, CAT).json()["result"] == "found"
    assert (client.get(early).json()["title"], join(client, link).json()["title"]) == (
        "Pest",
        "Pets",
    )
    links = [client.get(f"/v1/puzzles/{each}/links").json()["links"] for each in (old, new)]
    assert [[each["play_id"] for each in listed] for listed in links] == [[], [link.play_id]]
    for puzzle_id in (new, old):
        path = f"/v1/puzzles/{puzzle_id}/links/{link.play_id}"
        games = client.get(f"{path}/games").json()["games"]
        words = client.get(f"{path}/words").json()["words"]
        assert [(each["found_count"], each["word_count"]) for each in games] == [(0, 3), (1, 2)]
        assert [(each["word"], each["found_count"], each["game_count"]) for each in words] == [
            ("EMU", 0, 1),
            ("HEN", 0, 1),
            ("CAT", 1, 2),
        ]


def test_a_refused_correction_changes_nothing(client):
    old = store(client, OLD, reference="kept", tag=list(map(str, range(MAX_TAGS))))
    link = link_to(client, old["id"])
    store(client, OLD, reference="taken")
    unnamed = store(client, OLD)["id"]
    before = found(client)

    refusal(correct(client, old["id"], {"grid": ["AB"], "words": ["cat"]}), 422, "invalid_puzzle")
    refusal(correct(client, old["id"], tag="one too many"), 422, "invalid_request")
    refusal(correct(client, old["id"], temporary=True), 422, "invalid_request")
    refusal(correct(client, old["id"], reference="another"), 409, "conflict")
    refusal(correct(client, unnamed, reference="taken"), 409, "conflict")
    refusal(correct(client, "0" * 32), 404, "not_found")
    refusal(correct(client, "sample"), 403, "forbidden")

    assert found(client) == before
    assert client.get(f"/v1/puzzles/{old['id']}").json() | {"warnings": []} == old
    assert join(client, link).json()["title"] == "Pest"


def test_deleting_the_middle_of_a_chain_of_corrections_joins_its_ends(client):
    first = store(client, OLD)["id"]
    link = link_to(client, first)
    join(client, link).raise_for_status()
    middle = correct(client, first).json()["id"]
    last = correct(client, middle, NEW | {"title": "Last"}).json()["id"]

    client.delete(f"/v1/puzzles/{middle}").raise_for_status()

    assert client.get(f"/v1/puzzles/{first}").json()["replaced_by"] == last
    results = client.get(f"/v1/puzzles/{first}/links/{link.play_id}/games").raise_for_status()
    assert len(results.json()["games"]) == 1
