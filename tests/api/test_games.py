import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from tests.api.checks import refusal
from wordsearch.api.games.schemas import Game, GuessResult
from wordsearch.storage import games
from wordsearch.storage.pruning import prune
from wordsearch.storage.schema import now

PETS = {"title": "Pets", "grid": ["CATS", "XGOD", "TREX"], "words": ["T-Rex", "dog", "cat", "emu"]}
CAT, DOG, TREX = ((0, 0), (0, 2)), ((1, 3), (1, 1)), ((2, 0), (2, 3))


def store(client, puzzle=PETS):
    return client.post("/v1/puzzles", json=puzzle).raise_for_status().json()["id"]


def start(client, puzzle=PETS):
    """The path of a new game."""
    response = client.post("/v1/games", json={"puzzle_id": store(client, puzzle)})
    assert response.status_code == 201, response.text
    return response.headers["location"]


def guess(client, game, line):
    cells = [{"row": row, "col": col} for row, col in line]
    return client.post(f"{game}/guesses", json={"start": cells[0], "endpoint": cells[1]})


def test_a_new_game_shows_the_words_but_not_their_places(client):
    puzzle_id = store(client)
    response = client.post("/v1/games", json={"puzzle_id": puzzle_id})
    game = response.json()
    assert game == client.get(response.headers["location"]).json()
    assert game == Game.model_validate(game).model_dump(mode="json")
    assert (game["title"], game["grid"][0], game["status"]) == ("Pets", list("CATS"), "playing")
    assert [(each["word"], each["label"], each["found"]) for each in game["words"]] == [
        ("CAT", "CAT", False),
        ("DOG", "DOG", False),
        ("TREX", "T-Rex", False),
    ]
    assert (game["found"], game["solution"], game["completed_at"]) == ([], None, None)


def test_a_whole_game(client):
    game = start(client)
    lines = [DOG[::-1], DOG, ((0, 0), (2, 2)), CAT, TREX, CAT]
    answers = [GuessResult(**guess(client, game, line).json()) for line in lines]
    assert [(each.result, each.status) for each in answers] == [
        ("found", "playing"),
        ("already_found", "playing"),
        ("miss", "playing"),
        ("found", "playing"),
        ("found", "complete"),
        ("already_found", "complete"),
    ]
    assert (answers[0].occurrence.direction, answers[2].occurrence) == ("W", None)

    ended = Game(**client.get(game).json())
    assert ended.found == [answers[at].occurrence for at in (0, 3, 4)]
    assert all(word.found for word in ended.words)
    assert ended.completed_at > ended.started_at


@pytest.mark.parametrize(
    ("line", "code", "pointer"),
    [
        (((0, 0), (1, 2)), "not_a_line", "/endpoint"),
        (((3, 0), (0, 0)), "outside_grid", "/start"),
        (((0, 0), (0, -1)), "invalid_value", "/endpoint/col"),
        (((10**30, 0), (0, 0)), "invalid_value", "/start/row"),
    ],
)
def test_a_guess_that_is_no_line_is_refused(client, line, code, pointer):
    [error] = refusal(guess(client, start(client), line), 422, "invalid_request")
    assert (error["code"], error["pointer"]) == (code, pointer)


def test_a_hint_is_counted_and_names_an_unfound_word(client):
    game = start(client)
    guess(client, game, CAT)
    hint = client.post(f"{game}/hints").json()
    assert hint == {"word": "DOG", "label": "DOG", "index": 1, "start": {"row": 1, "col": 3}}
    guess(client, game, DOG)
    guess(client, game, TREX)
    refusal(client.post(f"{game}/hints"), 409, "conflict")
    assert client.get(game).json()["hints_used"] == 1


def test_no_answer_gives_away_a_clued_word_a_secret_word_or_the_message(client):
    details = {"clues": {"TREX": "a dinosaur"}, "secret_words": ["DOG"]}
    game = start(client, PETS | details | {"hidden_message": "SX", "message_label": "Sx!"})
    early = [guess(client, game, CAT), client.post(f"{game}/hints"), client.get(game)]
    guess(client, game, TREX)
    ended = client.get(game).json()

    told = "".join(each.text for each in early).upper()
    assert [word for word in ("TREX", "T-REX", "DOG", "SX") if word in told] == []
    assert early[1].json()["label"] == early[2].json()["words"][1]["label"] == "a dinosaur"
    assert ended == Game.model_validate(ended).model_dump(mode="json")
    assert [each["label"] for each in ended["words"]] == ["CAT", "T-Rex"]
    assert (ended["found_count"], ended["word_count"], ended["secret_count"]) == (2, 2, 1)
    assert (ended["status"], ended["message_label"]) == ("complete", "Sx!")
    assert ended["message_cells"] == [{"row": 0, "col": 3}, {"row": 1, "col": 0}]


def test_the_solution_shows_only_while_reveal_is_on(client):
    game = start(client)
    shown = client.patch(game, json={"reveal": True}).json()
    assert shown == client.get(game).json()
    assert shown["solution"] == client.post("/v1/solve", json=PETS).json()["occurrences"][::-1]
    hidden = client.patch(game, json={"reveal": False}).json()
    assert (hidden["reveal"], hidden["revealed"], hidden["solution"]) == (False, True, None)


@pytest.mark.parametrize("body", [{}, {"puzzle_id": "sample", "play_id": "x"}, {"play_id": "\0"}])
def test_a_game_has_exactly_one_source(client, body):
    assert refusal(client.post("/v1/games", json=body), 422, "invalid_request")


@pytest.mark.parametrize("body", [{"puzzle_id": "nope"}, {"puzzle_id": ""}, {"play_id": "sample"}])
def test_an_unknown_source_is_not_found(client, body):
    client.get("/v1/games/sample")  # a cached board must not stand in for the check
    refusal(client.post("/v1/games", json=body), 404, "not_found")


def test_a_puzzle_with_nothing_to_find_can_be_neither_played_nor_shared(client):
    puzzle_id = store(client, {"grid": ["AB"], "words": ["cat"]})
    playing = client.post("/v1/games", json={"puzzle_id": puzzle_id})
    for response in (playing, client.post(f"/v1/puzzles/{puzzle_id}/links")):
        assert refusal(response, 422, "invalid_puzzle")[0]["code"] == "no_words"


def test_a_deleted_game_is_gone(client):
    game = start(client)
    assert client.delete(game).status_code == 204
    for response in (client.get(game), client.delete(game), guess(client, game, CAT)):
        refusal(response, 404, "not_found")


def test_the_examples_of_the_docs_find_a_word_every_time(client):
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    started = client.post("/v1/games", json=schemas["GameInput"]["examples"][0])
    line = schemas["GuessInput"]["examples"][0]
    paths = [started.headers["location"]] * 2 + ["/v1/games/sample"] * 2
    results = [client.post(f"{path}/guesses", json=line).json()["result"] for path in paths]
    assert results == ["found", "already_found", "found", "found"]
    refusal(client.delete("/v1/games/sample"), 403, "forbidden")


def test_a_game_survives_a_restart(serve):
    before = serve()
    game = start(before, {"grid": ["पानी.", "ÉTÉ"], "words": ["पानी", "été"]})
    guess(before, game, ((0, 0), (0, 1)))
    before.post(f"{game}/hints")
    state = before.patch(game, json={"reveal": True}).json()
    assert [each["word"] for each in state["found"]] == ["पानी"]
    assert serve().get(game).json() == state


def test_moves_sent_at_once_to_two_services_are_neither_lost_nor_counted_twice(serve):
    replicas = serve(), serve()
    rows = [f"{first}{second}XY" for first in "ABCD" for second in "EFGHI"]
    game = start(replicas[0], {"grid": [*rows, "LAST"], "words": [*rows, "LAST"]})
    moves = [*range(len(rows)), *[None] * 5] * 4
    random.Random(1).shuffle(moves)

    def play(turn, row):
        if row is None:
            return replicas[turn % 2].post(f"{game}/hints").status_code
        return guess(replicas[turn % 2], game, ((row, 0), (row, 3))).json()["result"]

    with ThreadPoolExecutor(16) as players:
        outcomes = Counter(players.map(play, range(len(moves)), moves))
    assert outcomes == {"found": 20, "already_found": 60, 200: 20}
    state = replicas[1].get(game).json()
    assert (sorted(each["word"] for each in state["found"]), state["hints_used"]) == (rows, 20)


def test_pruning_spares_games_that_were_played_or_looked_at(serve):
    client = serve()
    idle, missed, watched = start(client), start(client), start(client)
    database = client.services.database
    with database.writing() as connection:
        connection.execute(games.table.update().values(last_used_at=now() - timedelta(days=9)))
    guess(client, missed, ((0, 0), (0, 1)))
    client.get(watched)
    assert dict(prune(database, now() - timedelta(days=7)))["Games"] == 1
    assert [client.get(game).status_code for game in (idle, missed, watched)] == [404, 200, 200]
