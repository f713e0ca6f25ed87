"""What a teacher needs of a link: names, a limit on hints, results and a QR code."""

import csv
import io

import pytest
import segno

from tests.api.checks import refusal
from tests.api.test_games import CAT, DOG, TREX, guess, store
from tests.api.test_play_links import join, link_to
from wordsearch.api.games.results import PlayerResultList, WordResultList
from wordsearch.limits import MAX_PLAYER_LENGTH


def join_as(client, link, player):
    return client.post("/v1/games", json={"play_id": link.play_id, "player": player})


def shared(client, **rules):
    """A new link, and the path of its results."""
    puzzle_id = store(client)
    link = link_to(client, puzzle_id, **rules)
    return link, f"/v1/puzzles/{puzzle_id}/links/{link.play_id}"


def test_a_link_can_ask_for_a_name(client):
    link, _ = shared(client, ask_name=True, max_hints=2)

    [error] = refusal(join(client, link), 422, "invalid_request")

    assert (error["code"], error["pointer"]) == ("missing_field", "/player")
    for name in (" ", "a\nb", "x" * (MAX_PLAYER_LENGTH + 1)):
        assert (
            refusal(join_as(client, link, name), 422, "invalid_request")[0]["pointer"] == "/player"
        )
    assert client.get(join_as(client, link, " Zoë ").headers["location"]).json()["player"] == "Zoë"
    assert client.get(f"/v1/links/{link.play_id}").json() == {
        "play_id": link.play_id,
        "title": "Pets",
        "language": None,
        "ask_name": True,
        "allow_reveal": True,
        "allow_hints": True,
        "max_hints": 2,
    }


@pytest.mark.parametrize("limit", [0, 2])
def test_a_link_can_limit_hints(client, limit):
    game = join(client, shared(client, max_hints=limit)[0]).headers["location"]
    assert [client.post(f"{game}/hints").status_code for _ in range(limit)] == [200] * limit
    refusal(client.post(f"{game}/hints"), 403, "forbidden")
    state = client.get(game).json()
    assert state["hints_used"] == state["max_hints"] == limit


def test_results_give_each_game_and_the_words_that_fewest_have_found(client):
    link, path = shared(client)
    ada, ben, _ = (join_as(client, link, name).headers["location"] for name in ("Ada", "Ben", None))
    join(client, shared(client)[0])
    for game, line in ((ada, CAT), (ada, DOG), (ada, TREX), (ben, CAT), (ben, TREX)):
        guess(client, game, line)
    client.post(f"{ben}/hints")
    client.patch(ben, json={"reveal": True})

    first = client.get(f"{path}/games", params={"limit": 2}).json()
    last = client.get(f"{path}/games", params={"cursor": first["next_cursor"]}).json()
    words = client.get(f"{path}/words").json()

    games = first["games"] + last["games"]
    assert [list(each.values())[:6] for each in games] == [
        [None, 0, 3, 0, False, "playing"],
        ["Ben", 2, 3, 1, True, "playing"],
        ["Ada", 3, 3, 0, False, "complete"],
    ]
    assert games[2]["completed_at"] == client.get(ada).json()["completed_at"] is not None
    assert last["next_cursor"] is None
    assert [(each["label"], each["found_count"]) for each in words["words"]] == [
        ("DOG", 1),
        ("CAT", 2),
        ("T-Rex", 2),
    ]
    assert words["game_count"] == 3
    assert PlayerResultList(**first).model_dump(mode="json") == first
    assert WordResultList(**words).model_dump(mode="json") == words


def test_a_name_stays_text_in_the_spreadsheet(client):
    link, path = shared(client)
    plain = ['Ó "Sé", Jr.', "李", "Anne-Marie"]
    risky = ["=1+1", "+1", "-1", "@SUM(A1)", "＝1", "007", "1/2", "TRUE", "May 5", "'Aho", '"Al"']
    for name in [*plain, *risky, None][::-1]:
        join_as(client, link, name).raise_for_status()

    file = client.get(f"{path}/games", params={"to": "csv", "limit": 1})

    rows = list(csv.DictReader(io.StringIO(file.content.decode("utf-8-sig"))))
    assert [row["player"] for row in rows] == [*plain, *(f"'{name}" for name in risky), ""]
    assert list(rows[0]) == list(client.get(f"{path}/games").json()["games"][0])
    assert file.content.startswith(b"\xef\xbb\xbf")
    assert file.headers["content-type"] == "text/csv; charset=utf-8"
    assert 'filename="Pets-results.csv"' in file.headers["content-disposition"]


def test_only_the_owner_sees_results(people):
    ann, bob, visitor = people
    link, path = shared(ann)
    on_sample = f"/v1/puzzles/sample/links/{link_to(ann, 'sample').play_id}"
    join_as(visitor, link, "Ada")
    for rest in ("games", "games?to=csv", "words"):
        assert ann.get(f"{path}/{rest}").is_success
        assert ann.get(f"{on_sample}/{rest}").is_success
        refusal(visitor.get(f"{path}/{rest}"), 401, "unauthorized")
        refusal(bob.get(f"{path}/{rest}"), 404, "not_found")
        refusal(bob.get(f"{on_sample}/{rest}"), 404, "not_found")
        refusal(ann.get(f"/v1/puzzles/sample/links/{link.play_id}/{rest}"), 404, "not_found")
    assert visitor.get(f"/v1/links/{link.play_id}").is_success
    assert visitor.get(f"/v1/links/{link.play_id}/qr").is_success
    assert visitor.get("/v1/access").json() == {"keys_required": True}


def test_a_page_can_learn_that_there_are_no_keys(client):
    assert client.get("/v1/access").json() == {"keys_required": False}


def test_a_qr_code_holds_the_links_address(client):
    link, _ = shared(client)
    path = f"/v1/links/{link.play_id}/qr"
    proxied = f"https://school.example/words/play/{link.play_id}"

    for query, address in (({}, link.url), ({"url": proxied}, proxied)):
        picture = client.get(path, params=query)
        expected = segno.make_qr(address, error="m").svg_inline(light="white", omitsize=True)
        assert picture.headers["content-type"] == "image/svg+xml"
        assert picture.text.strip().endswith(expected[expected.index("<path") :])
    for other in ("https://school.example/", f"javascript:/play/{link.play_id}"):
        assert refusal(client.get(path, params={"url": other}), 422, "invalid_request")


def test_a_page_can_tell_what_was_deleted(client):
    link, path = shared(client)
    game = join(client, link).headers["location"]

    def missing(response):
        return refusal(response, 404, "not_found")[0]["code"]

    client.delete(path).raise_for_status()
    assert missing(guess(client, game, CAT)) == "no_such_game"
    assert missing(client.get(f"/v1/links/{link.play_id}")) == "no_such_link"
    assert missing(client.get(f"/v1/links/{link.play_id}/qr")) == "no_such_link"
    assert missing(client.get(f"{path}/games")) == "no_such_link"
    client.delete(path.partition("/links")[0]).raise_for_status()
    assert missing(client.get(f"{path}/games")) == "no_such_puzzle"
