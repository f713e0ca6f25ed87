from datetime import timedelta

import pytest
from sqlalchemy import Engine, event, func, select

from tests.api.rover_calls import advance, answer, dirt_map, new_search
from tests.operations.calls import PUZZLE, command, new_game
from wordsearch.storage import games, pruning, puzzles, rover_searches
from wordsearch.storage.schema import now


def test_prune_deletes_the_games_and_searches_that_nobody_has_used(serve, database_url):
    client = serve()
    map_id = dirt_map(client)
    idle_game, seen_game, played_game = (new_game(client, puzzle_id="sample") for _ in range(3))
    idle_search, seen_search, run_search = (
        new_search(client, map_id, (0, 0), (7, 7)) for _ in range(3)
    )
    with client.services.database.writing() as connection:
        for table in (games.table, rover_searches.table):
            connection.execute(table.update().values(last_used_at=now() - timedelta(minutes=45)))
    client.get(seen_game)
    client.post(f"{played_game}/hints")
    client.get(seen_search)
    advance(client, run_search, operations=1)

    done = command("prune", "--older-than", "30m", database_url=database_url)

    expected = "Games deleted: 1\nSearches deleted: 1\nTemporary puzzles deleted: 0\n"
    assert done.stdout == expected, done.stderr
    kept = [seen_game, played_game, seen_search, run_search, f"/v1/rover/maps/{map_id}"]
    assert [client.get(path).status_code for path in kept] == [200] * 5
    assert [client.get(path).status_code for path in (idle_game, idle_search)] == [404, 404]


def test_a_temporary_puzzle_goes_with_its_last_game(serve, database_url):
    client = serve()
    kept, played, abandoned = (
        answer(client.post("/v1/puzzles", json=PUZZLE, params={"temporary": temporary}))["id"]
        for temporary in (False, True, True)
    )
    game, _ = (new_game(client, puzzle_id=each) for each in (played, abandoned))
    earlier = now() - timedelta(minutes=45)
    with client.services.database.writing() as connection:
        connection.execute(games.table.update().values(last_used_at=earlier))
        connection.execute(puzzles.table.update().values(created_at=earlier))
    client.get(game)

    done = command("prune", "--older-than", "30m", database_url=database_url)

    assert "Temporary puzzles deleted: 1\n" in done.stdout, done.stderr
    statuses = [client.get(f"/v1/puzzles/{each}").status_code for each in (kept, played, abandoned)]
    assert statuses == [200, 200, 404]


def test_prune_commits_batch_by_batch(serve, monkeypatch):
    client = serve()
    database, left_at_commits = client.services.database, []
    for _ in range(5):
        new_game(client, puzzle_id="sample")
    monkeypatch.setattr(pruning, "_BATCH_ROWS", 2)

    def count(connection):
        left_at_commits.append(connection.scalar(select(func.count()).select_from(games.table)))

    event.listen(Engine, "commit", count)
    try:
        assert next(pruning.prune(database, now())) == ("Games", 5)
    finally:
        event.remove(Engine, "commit", count)

    assert left_at_commits == [3, 1, 0, 0]


@pytest.mark.parametrize("age", ["30", "1y"])
def test_an_age_needs_a_known_unit(age, tmp_path):
    refused = command("prune", "--older-than", age, database_url=f"sqlite:///{tmp_path}/db")

    assert refused.returncode == 2
    assert "such as 30d" in refused.stderr
