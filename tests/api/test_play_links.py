from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.api.checks import refusal
from tests.api.test_games import CAT, guess, start, store
from wordsearch.api.games.links import PlayLink, PlayLinkList
from wordsearch.application import games


def link_to(client, puzzle_id, **rules):
    response = client.post(f"/v1/puzzles/{puzzle_id}/links", json=rules or None)
    assert response.status_code == 201, response.text
    return PlayLink(**response.json())


def join(client, link):
    return client.post("/v1/games", json={"play_id": link.play_id})


def test_each_player_of_a_link_gets_a_game_and_never_the_puzzles_id(client):
    puzzle_id = store(client)
    link = link_to(client, puzzle_id)
    assert link.url == str(client.base_url.join(f"/play/{link.play_id}"))
    first, second = join(client, link), join(client, link)
    guess(client, first.headers["location"], CAT)
    states = [client.get(each.headers["location"]) for each in (first, second)]
    assert [len(each.json()["found"]) for each in states] == [1, 0]
    assert puzzle_id not in f"{link}{first.headers}{first.text}{states[0].text}"


@pytest.mark.parametrize(("hints", "reveal"), [(True, False), (False, True)])
def test_a_link_decides_what_help_its_players_get(client, hints, reveal):
    joined = join(client, link_to(client, store(client), allow_hints=hints, allow_reveal=reveal))
    game = joined.headers["location"]
    assert client.post(f"{game}/hints").status_code == (200 if hints else 403)
    assert client.patch(game, json={"reveal": True}).status_code == (200 if reveal else 403)
    state = client.get(game).json()
    assert (state["allow_hints"], state["hints_used"]) == (hints, int(hints))
    assert state["allow_reveal"] == state["revealed"] == bool(state["solution"]) == reveal


def test_links_are_listed_newest_first_in_pages(client):
    puzzle_id = store(client)
    link_to(client, store(client))
    links = [link_to(client, puzzle_id) for _ in range(3)]
    path = f"/v1/puzzles/{puzzle_id}/links"
    first = PlayLinkList(**client.get(path, params={"limit": 2}).json())
    last = PlayLinkList(**client.get(path, params={"cursor": first.next_cursor}).json())
    assert (first.links + last.links, last.next_cursor) == (links[::-1], None)


def test_ending_a_link_ends_its_games_and_no_others(client):
    puzzle_id = store(client)
    ended, kept = link_to(client, puzzle_id), link_to(client, puzzle_id)
    paths = [join(client, link).headers["location"] for link in (ended, kept)]
    refusal(client.delete(f"/v1/puzzles/sample/links/{ended.play_id}"), 404, "not_found")
    assert client.delete(f"/v1/puzzles/{puzzle_id}/links/{ended.play_id}").status_code == 204
    refusal(join(client, ended), 404, "not_found")
    assert [client.get(path).status_code for path in paths] == [404, 200]


def test_deleting_a_puzzle_takes_its_links_and_games(client):
    puzzle_id = store(client)
    link = link_to(client, puzzle_id)
    own = {"puzzle_id": puzzle_id}
    started = [join(client, link), client.post("/v1/games", json=own)]
    client.delete(f"/v1/puzzles/{puzzle_id}").raise_for_status()
    for response in (
        join(client, link),
        client.post("/v1/games", json=own),
        client.get(f"/v1/puzzles/{puzzle_id}/links"),
        *(client.get(each.headers["location"]) for each in started),
    ):
        refusal(response, 404, "not_found")


def test_a_puzzle_may_be_deleted_while_players_join(client):
    puzzle_id = store(client)
    link = link_to(client, puzzle_id)
    with ThreadPoolExecutor(8) as players:
        joining = [players.submit(join, client, link) for _ in range(12)]
        deleting = players.submit(client.delete, f"/v1/puzzles/{puzzle_id}")
        joining += [players.submit(join, client, link) for _ in range(12)]
    assert deleting.result().status_code == 204
    answers = [each.result() for each in joining]
    assert {each.status_code for each in answers} == {201, 404}
    left = {client.get(each.headers["location"]).status_code for each in answers if each.is_success}
    assert left == {404}


def test_a_link_has_a_limit_on_games_even_when_they_start_at_once(client, monkeypatch):
    monkeypatch.setattr(games, "MAX_GAMES_PER_LINK", 5)
    link = link_to(client, store(client))
    with ThreadPoolExecutor(8) as players:
        answers = list(players.map(lambda _: join(client, link), range(16)))
    assert Counter(each.status_code for each in answers) == {201: 5, 409: 11}
    client.delete(next(each for each in answers if each.is_success).headers["location"])
    assert join(client, link).status_code == 201


def test_a_game_from_a_link_needs_no_key(people):
    ann, _, visitor = people
    game = join(visitor, link_to(ann, store(ann))).headers["location"]
    assert guess(visitor, game, CAT).json()["result"] == "found"
    assert visitor.post(f"{game}/hints").is_success
    assert visitor.patch(game, json={"reveal": True}).is_success
    assert visitor.delete(game).is_success
    refusal(visitor.get(game), 404, "not_found")


def test_all_else_is_the_owners_alone(people):
    ann, bob, visitor = people
    puzzle_id, game = store(ann), start(ann)
    links = f"/v1/puzzles/{puzzle_id}/links"
    link = link_to(ann, puzzle_id)
    for client, status, code in ((visitor, 401, "unauthorized"), (bob, 404, "not_found")):
        for response in (
            client.post("/v1/games", json={"puzzle_id": puzzle_id}),
            client.get(game),
            guess(client, game, CAT),
            client.post(f"{game}/hints"),
            client.patch(game, json={"reveal": True}),
            client.delete(game),
            client.post(links),
            client.get(links),
            client.delete(f"{links}/{link.play_id}"),
        ):
            refusal(response, status, code)
    assert ann.get(game).json()["found"] == []


def test_each_owner_has_their_own_links_to_the_sample(people):
    ann, bob, visitor = people
    link = link_to(ann, "sample")
    assert join(visitor, link).json()["words"]
    assert bob.get("/v1/puzzles/sample/links").json()["links"] == []
    refusal(bob.delete(f"/v1/puzzles/sample/links/{link.play_id}"), 404, "not_found")
    refusal(visitor.get("/v1/games/sample"), 401, "unauthorized")
    assert ann.delete(f"/v1/puzzles/sample/links/{link.play_id}").status_code == 204


def test_a_player_cannot_take_a_game_out_of_the_results(people):
    ann, bob, visitor = people
    puzzle_id = store(ann)
    link = link_to(ann, puzzle_id)
    results = f"/v1/puzzles/{puzzle_id}/links/{link.play_id}/games"
    games_of = {player: join(player, link).headers["location"] for player in (visitor, bob)}
    for player, game in games_of.items():
        player.patch(game, json={"reveal": True}).raise_for_status()

        assert player.delete(game).status_code == 204
        refusal(player.get(game), 404, "not_found")

    assert [each["revealed"] for each in ann.get(results).json()["games"]] == [True, True]
    assert ann.delete(games_of[visitor]).status_code == 204
    assert len(ann.get(results).json()["games"]) == 1


def test_a_full_link_is_counted_once_for_many_refusals(client, monkeypatch):
    counts, count = [], games.games.count_from_link
    monkeypatch.setattr(games, "MAX_GAMES_PER_LINK", 0)
    monkeypatch.setattr(games, "_FULL_LINK_SECONDS", 3600)
    monkeypatch.setattr(games.games, "count_from_link", lambda *it: counts.append(1) or count(*it))
    link = link_to(client, store(client))

    assert ({join(client, link).status_code for _ in range(10)}, len(counts)) == ({409}, 1)
