"""What is deleted depends on other rows, while another replica changes those."""

import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psycopg
import pytest

from tests.api.checks import refusal
from tests.api.rover_calls import answer, at_once
from tests.api.test_corrections import NEW, OLD, correct
from tests.api.test_games import CAT, guess
from tests.api.test_play_links import join, link_to
from tests.api.test_sets import PETS, make_set
from tests.operations.calls import PUZZLE, new_game
from tests.server import serving, wait_until
from wordsearch.application import games
from wordsearch.storage import sets
from wordsearch.storage.pruning import prune
from wordsearch.storage.schema import now

ROUNDS = 25


@pytest.fixture(scope="module")
def url(postgres):
    return postgres.new_database()


@pytest.fixture(scope="module")
def replicas(url):
    with serving(database_url=url) as one, serving(database_url=url) as other:
        yield one, other


def store(client, puzzle=PUZZLE, **query):
    return answer(client.post("/v1/puzzles", json=puzzle, params=query))["id"]


def together(*calls):
    start = threading.Barrier(len(calls))
    return at_once(lambda number: (start.wait(), calls[number]())[1], len(calls))


def waiting_for_locks(admin):
    return admin.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone()[0]


def test_a_game_that_is_being_started_keeps_its_puzzle_from_prune(replicas, url):
    client, _ = replicas
    puzzle_id, before = store(client, temporary=True), now()
    with psycopg.connect(url, autocommit=True) as admin, ThreadPoolExecutor() as threads:
        admin.execute(  # holds the game's commit until the lock is given up
            "CREATE FUNCTION pause() RETURNS trigger LANGUAGE plpgsql AS "
            "'BEGIN PERFORM pg_advisory_xact_lock(7); RETURN NULL; END';"
            "CREATE CONSTRAINT TRIGGER paused AFTER INSERT ON games INITIALLY DEFERRED "
            "FOR EACH ROW EXECUTE FUNCTION pause(); SELECT pg_advisory_lock(7)"
        )
        starting = threads.submit(new_game, client, puzzle_id=puzzle_id)
        wait_until(lambda: waiting_for_locks(admin), "the game to be written")
        pruning = threads.submit(dict, prune(client.services.database, before))
        wait_until(lambda: pruning.done() or waiting_for_locks(admin) > 1, "prune to get there")
        admin.execute("SELECT pg_advisory_unlock(7)")
        game, deleted = starting.result(), pruning.result()
        admin.execute("DROP FUNCTION pause CASCADE")

    assert (client.get(game).status_code, deleted["Temporary puzzles"]) == (200, 0)


def test_no_game_that_was_acknowledged_beside_prune_is_lost(replicas):
    client, other = replicas
    for _ in range(5):
        ids = [store(client, temporary=True) for _ in range(30)]
        with ThreadPoolExecutor(6) as threads:
            before = now()
            starts = [
                threads.submit(client.post, "/v1/games", json={"puzzle_id": it}) for it in ids
            ]
            starts[3].result()
            dict(prune(other.services.database, before))
        started = [each.result() for each in starts if each.result().status_code != 404]

        assert {client.get(each.headers["location"]).status_code for each in started} == {200}


def test_a_set_that_is_deleted_while_a_member_is_corrected_is_gone(replicas):
    one, other = replicas
    for _ in range(ROUNDS):
        made = make_set(one, [{"generate": PETS, "copies": 2}])
        path, member = made.headers["location"], made.json()["puzzle_ids"][1]

        deleted, corrected = together(partial(one.delete, path), partial(correct, other, member))

        assert (deleted.status_code, one.get(path).status_code) == (204, 404)
        assert corrected.status_code == 404 or one.get(corrected.headers["location"]).is_error


def test_a_chain_of_corrections_holds_when_two_of_them_are_deleted_at_once(replicas):
    for _ in range(ROUNDS):
        chain = [store(replicas[0])]
        for title in "bcd":
            chain.append(store(replicas[0], PUZZLE | {"title": title}, replaces=chain[-1]))
        first, *middle, last = (f"/v1/puzzles/{each}" for each in chain)

        together(*(partial(it.delete, path) for it, path in zip(replicas, middle, strict=True)))

        assert last.endswith(answer(replicas[0].get(first))["replaced_by"])


def test_a_set_goes_with_its_last_two_members_deleted_at_once(replicas):
    for _ in range(ROUNDS):
        made = make_set(replicas[0], [{"generate": PETS, "copies": 2}]).json()
        paths = (f"/v1/puzzles/{each}" for each in made["puzzle_ids"])

        together(*(partial(it.delete, path) for it, path in zip(replicas, paths, strict=True)))

        with replicas[0].services.database.reading() as connection:
            assert not connection.execute(sets.table.select().filter_by(id=made["id"])).first()


def test_a_set_that_is_sent_to_two_replicas_at_once_is_stored_once(replicas):
    made = together(*(partial(make_set, each, reference="twice") for each in replicas))

    assert sorted(each.status_code for each in made) == [200, 201]
    assert made[0].json() == made[1].json()


def test_a_link_starts_games_while_its_puzzle_is_corrected_and_the_old_one_deleted(replicas):
    one, other = replicas
    current = store(one, OLD)
    link = link_to(one, current)

    def correct_and_delete(old):
        new = store(other, NEW | {"title": old}, replaces=old)
        other.delete(f"/v1/puzzles/{old}").raise_for_status()
        return new

    for _ in range(ROUNDS):
        current, joined = together(
            partial(correct_and_delete, current), lambda: [join(one, link) for _ in range(6)]
        )

        assert {each.status_code for each in joined} == {201}


def test_locked_games_stall_no_other(replicas, url):
    client, _ = replicas
    puzzle_id = store(client)
    free, *locked = (new_game(client, puzzle_id=puzzle_id) for _ in range(12))
    with ThreadPoolExecutor(40) as threads, psycopg.connect(url) as admin:
        ids = [each.rpartition("/")[2] for each in locked]
        admin.execute("SELECT FROM games WHERE id = ANY(%s) FOR UPDATE", [ids])
        waiting = [threads.submit(guess, client, game, CAT) for game in locked * 3]
        wait_until(
            lambda: all(each in client.services.lanes._by_resource for each in ids), "the guesses"
        )

        assert guess(client, free, CAT).json()["result"] == "found"
        assert not any(each.done() for each in waiting)

    assert [each.result().json()["result"] for each in waiting].count("found") == len(locked)


def test_a_game_that_stays_locked_is_given_up(replicas, url, monkeypatch):
    client, _ = replicas
    game = new_game(client, puzzle_id=store(client))
    monkeypatch.setattr(games, "WAIT_SECONDS", 0.1)
    with psycopg.connect(url) as admin:
        admin.execute("SELECT FROM games FOR UPDATE")

        refusal(guess(client, game, CAT), 503, "storage_unavailable")
        assert client.get(game).status_code == 200
