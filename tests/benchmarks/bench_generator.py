"""How tightly the generator packs, how fast it is beside a peer, and how soon it gives up."""

import json
import os
import random
import sys
import tempfile
from collections import defaultdict
from functools import partial
from pathlib import Path

from word_search_generator import WordSearch

from tests.benchmarks.inputs import LETTERS, sample
from tests.benchmarks.measure import figure, goal, race
from tests.generator.making import make, puzzles_from, recipe_of
from tests.generator.promises import check_promises
from tests.oracle import STEPS, exhaustive_scan
from tests.server import client_for, running
from wordsearch.application.warmup import warm_up
from wordsearch.errors import WordsDoNotFit
from wordsearch.limits import MAX_FORBIDDEN_WORDS, MAX_GENERATED_WORDS

# By the side of the grid and the number of words: how many lists of ten must fit.
PACKING_GOALS = {(15, 40): 10, (25, 100): 10, (15, 50): 8}
# Per thousand common English words, how many have 4, 5, ... 12 letters.
LENGTH_WEIGHTS = (270, 220, 190, 145, 80, 50, 27, 11, 7)
CLASSIC_PUZZLES = 50


def packing_lists():
    """The outside lists if they are there, or else seeded lists with words as long."""
    lists = defaultdict(list)
    if folder := os.environ.get("WORDSEARCH_TEST_DATA"):
        for each in json.loads(Path(folder, "packing.json").read_text()):
            lists[each["size"], len(each["words"])].append(each["words"])
        return lists
    by_length = defaultdict(list)
    for word in make(count=2000).puzzle.words:
        by_length[len(word)].append(word)
    rng = random.Random(1)
    for side, count in [*PACKING_GOALS] * 10:
        lengths = rng.choices(range(4, 13), LENGTH_WEIGHTS, k=count)
        drawn = (rng.sample(by_length[each], lengths.count(each)) for each in sorted(set(lengths)))
        lists[side, count].append([word for words in drawn for word in words])
    return lists


def packed(recipe):
    try:
        return next(puzzles_from(recipe))
    except WordsDoNotFit:
        return None


def packing():
    lists = packing_lists()
    for (side, count), wanted in PACKING_GOALS.items():
        recipes = [recipe_of(words=words, width=side, height=side) for words in lists[side, count]]
        tries = {index: partial(packed, recipe) for index, recipe in enumerate(recipes)}
        seconds, results = race(tries, rounds=1)
        fitted = [(recipes[index], made) for index, made in results.items() if made]
        for recipe, made in fitted:
            check_promises(recipe, made)
        name = f"Lists of {count} words that fit {side} x {side}, of {len(recipes)}"
        goal(name, len(fitted), at_least=wanted)
        figure("  the slowest list", max(seconds.values()) * 1000, "ms")


def classic():
    """The peer is handed the words and size that we chose, so it has less to do."""
    recipes = [recipe_of(seed=seed, language="en") for seed in range(CLASSIC_PUZZLES)]
    puzzles = [next(puzzles_from(recipe)).puzzle for recipe in recipes]
    given = [(",".join(puzzle.words), puzzle.grid.width) for puzzle in puzzles]

    def peer():
        random.seed(1)
        return [WordSearch(words, level=",".join(STEPS), size=size) for words, size in given]

    seconds, results = race(
        {"ours": lambda: [next(puzzles_from(recipe)) for recipe in recipes], "peer": peer}
    )
    for recipe, made in zip(recipes, results["ours"], strict=True):
        check_promises(recipe, made)
    for theirs in results["peer"]:
        placed = {word.text for word in theirs.placed_words}
        assert {word for word, _, _ in exhaustive_scan(theirs.puzzle, placed)} == placed != set()
    figure("The classic puzzle", seconds["ours"] / CLASSIC_PUZZLES * 1000, "ms")
    figure("  by word-search-generator", seconds["peer"] / CLASSIC_PUZZLES * 1000, "ms")
    goal("  times as fast", seconds["peer"] / seconds["ours"], "x", at_least=10)


def hopeless_requests():
    """Each with the code of its first finding, or None if it gets a puzzle with words left out."""
    rng = random.Random(1)
    most = sample(16, MAX_GENERATED_WORDS).words
    sevens = [word for word in most if len(word) == 7]
    long = ["".join(rng.choices(LETTERS, k=200)) for _ in range(MAX_GENERATED_WORDS)]
    alike = ["".join(rng.choices("AB", k=24)) for _ in range(MAX_GENERATED_WORDS)]
    pairs = [first + second for first in LETTERS for second in LETTERS]
    triples = [pair + last for pair in pairs for last in LETTERS][:MAX_FORBIDDEN_WORDS]
    largest, no_room = {"width": 256, "height": 256}, "word_does_not_fit"

    def square(side, **fields):
        return {"width": side, "height": side, **fields}

    return {
        "45 long words in 15 x 15": (square(15, words=most[:45]), no_room),
        "48 words in 15 x 15, nearly fitting": (square(15, words=sevens[:48]), no_room),
        "4,096 words in 15 x 15": (square(15, words=most), no_room),
        "4,096 words in 150 x 150": (square(150, words=most), no_room),
        "the same, leaving words out": (square(150, words=most, on_no_fit="omit"), None),
        "4,096 drawn words in 60 x 60": (square(60, count=4096), no_room),
        "4,096 drawn words in a star, one direction": (
            square(100, count=4096, dictionary="en-large", shape="star", directions=["SE"]),
            no_room,
        ),
        "4,096 words of 200 letters, any size": ({"words": long}, no_room),
        "4,096 words of A and B in 100 x 100": (square(100, words=alike), no_room),
        "all 676 pairs of letters as words": ({"words": pairs}, "cannot_fill"),
        "a mask of lone cells": ({"mask": ["#." * 128, "." * 256] * 128}, no_room),
        "filler from A around AA, 256 x 256": (
            largest | {"words": ["AA"], "filler": "words"},
            "cannot_fill",
        ),
        "10,000 forbidden words that leave no filler": (
            largest | {"words": ["CAT"], "forbidden": (pairs + triples)[:MAX_FORBIDDEN_WORDS]},
            "cannot_fill",
        ),
        "a message longer than the grid": (
            square(60, hidden_message="AB" * 2048),
            "message_too_long",
        ),
        "a long message that ends in a forbidden word": (
            {"count": 500, "hidden_message": "AB" * 2047 + "Q", "forbidden": ["Q"]},
            "message_spells_word",
        ),
    }


def hopeless(client):
    for name, (body, code) in hopeless_requests().items():
        post = partial(client.post, "/v1/generate", json=body | {"seed": 1})
        seconds, responses = race({name: post}, rounds=2)
        answer = responses[name].json()
        assert answer["errors"][0]["code"] == code if code else answer["unplaced"], name
        goal(f"Hopeless: {name}", seconds[name], "s", at_most=3)


def run():
    sys.excepthook = sys.__excepthook__  # importing the peer replaced it
    warm_up()
    packing()
    classic()
    with (
        tempfile.TemporaryDirectory() as folder,
        running(folder) as server,
        client_for(server.url) as client,
    ):
        hopeless(client)
