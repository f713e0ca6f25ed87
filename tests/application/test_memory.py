"""Whatever a request leaves in memory must be counted by the one cache, or be small."""

import gc
import random
import tracemalloc

import pytest

from tests.api.rover_calls import advance, answer, dirt_map, new_search
from tests.operations.calls import new_game

ROUNDS = 4
SLACK_BYTES = 100_000  # for each round
HAN = [chr(code) for code in range(0x4E00, 0x9FA0)]
MARKS = [chr(code) for code in range(0x0363, 0x0370)]
ACCENTED = [base + one + other for base in "BDFGHKLMNPRSTVWZ" for one in MARKS for other in MARKS]


def rows_of(letters, rng, side=50):
    cells = rng.sample(letters, side * side)
    return ["".join(cells[at : at + side]) for at in range(0, len(cells), side)]


def validate_accents(client, rng):
    puzzle = {"grid": rows_of(ACCENTED, rng), "words": ["cat"], "language": "en"}
    assert answer(client.post("/v1/validate", json=puzzle))["valid"]


def generate_from_many_letters(client, rng):
    answer(client.post("/v1/generate", json={"words": rows_of(HAN, rng), "seed": 1}))


def store_and_play(client, rng):
    rows = rows_of(HAN, rng)
    words = [f"{row[at : at + 2]} {row[at + 2]}" for row in rows for at in range(40)]
    stored = answer(client.post("/v1/puzzles", json={"grid": rows, "words": words}))
    new_game(client, puzzle_id=stored["id"])


def store_with_clues(client, rng):
    words = [row[:3] for row in rows_of(HAN, rng)]
    clues = {word: "".join(rng.choices(HAN, k=2000)) for word in words}
    puzzle = {"grid": words, "words": words, "clues": clues, "secret_words": words[1:]}
    answer(client.get(client.post("/v1/puzzles", json=puzzle).headers["location"]))


def search_a_map(client, _rng):
    advance(client, new_search(client, dirt_map(client, 512), (0, 0), (511, 511), "bfs"), to=10**6)


@pytest.mark.parametrize(
    ("use", "filling_rounds"),
    [
        (validate_accents, 8),  # the last eight spellings are remembered
        (generate_from_many_letters, 8),  # and so are the last 4,096 letters
        (store_and_play, 2),
        (store_with_clues, 2),
        (search_a_map, 2),
    ],
)
def test_what_requests_leave_behind_is_counted_by_the_cache(client, use, filling_rounds):
    rng = random.Random(1)

    def uncounted_after(rounds):
        for _ in range(rounds):
            use(client, rng)
        client.get("/healthz")  # the last request has let go of all it held
        gc.collect()
        return tracemalloc.get_traced_memory()[0] - client.services.cache.nbytes

    use(client, rng)
    tracemalloc.start()
    try:
        before = uncounted_after(filling_rounds)
        after = uncounted_after(ROUNDS)
    finally:
        tracemalloc.stop()

    assert after - before < ROUNDS * SLACK_BYTES


def test_a_deleted_puzzle_leaves_nothing_in_the_cache(client):
    before = client.services.cache.nbytes
    stored = answer(client.post("/v1/puzzles", json={"grid": ["CAT"], "words": ["cat"]}))
    new_game(client, puzzle_id=stored["id"])
    assert client.services.cache.nbytes > before

    client.delete(f"/v1/puzzles/{stored['id']}").raise_for_status()

    assert client.services.cache.nbytes == before
