"""Searching for a whole dictionary, and what proofreading adds to solving."""

import json
import random
import re
import tempfile
from contextlib import closing
from functools import partial

from tests.benchmarks.inputs import Sample, sample
from tests.benchmarks.measure import figure, goal, race
from tests.benchmarks.peers import PEERS
from tests.benchmarks.wire import Wire
from tests.server import running
from wordsearch import read
from wordsearch.core.letters import Spelling
from wordsearch.core.scan import scan
from wordsearch.core.trie import Index
from wordsearch.limits import DEFAULT_MAX_FILE_BYTES
from wordsearch.words.dictionaries import built_in

GRIDS = 50


def run():
    whole_dictionary()
    with tempfile.TemporaryDirectory() as folder, running(folder) as server:
        for name, given in largest_puzzles().items():
            validating_against_solving(server.url, name, given)


def whole_dictionary():
    """Every contender has built its index, and starts from a grid in the form that it keeps."""
    words = built_in()["en-large"].spelled(Spelling()).words
    index, listed = Index.of(words), list(words)
    samples = [sample(15, 15, seed) for seed in range(GRIDS)]
    grids = [read(each.file()).puzzle.grid for each in samples]

    def search(peer):
        return sum(peer.count(each.rows) for each in samples)

    contenders = {name: partial(search, peer(listed)) for name, peer in PEERS.items()}
    contenders["ours"] = lambda: sum(len(scan(grid, index)) for grid in grids)
    seconds, counts = race(contenders, rounds=15)

    # The peers count a palindrome from both ends.
    palindromes = sum(word == word[::-1] for grid in grids for word in scan(grid, index).spelled())
    assert {counts[name] for name in PEERS} == {counts["ours"] + palindromes}
    for name, time in seconds.items():
        figure(f"15 x 15, all {len(words):,} words of en-large: {name}", time / GRIDS * 1e6, "µs")
    ratio = min(seconds[name] for name in PEERS) / seconds["ours"]
    goal("15 x 15, en-large: against the fastest peer", ratio, "x", at_least=3)


def largest_puzzles():
    """The ordinary one, and those that make each part of proofreading work hardest."""
    ordinary = sample(256, 200_000)
    rng = random.Random(0)
    two_letters = ["".join(rng.choices("AB", k=256)) for _ in range(256)]
    first_words = {
        "nothing but near misses": (["A" * 256] * 256, ["A" * n + "BB" for n in range(100, 200)]),
        "two letters": (two_letters, ["".join(rng.choices("AB", k=40)) for _ in range(100)]),
        "2 million nested copies": (["Q" * 256] * 256, ["Q" * n for n in range(1, 9)]),
        "offensive everywhere": (["X" * 256] * 256, []),
    }
    return {"ordinary": ordinary} | {
        name: Sample(rows, words + ordinary.words[:197_000])
        for name, (rows, words) in first_words.items()
    }


def validating_against_solving(url, name, given):
    file = given.file()
    assert 0.95 < len(file) / DEFAULT_MAX_FILE_BYTES <= 1
    with closing(Wire(url)) as wire:
        paths = {"solve": "/v1/solve?limit=100", "validate": "/v1/validate"}
        seconds, bodies = race({key: partial(wire.post, path, file) for key, path in paths.items()})
    warnings = json.loads(bodies["validate"])["warnings"]
    missing = [each["message"] for each in warnings if each["code"] == "word_missing"]
    unlisted = int(re.search(r"([\d,]+) more", missing[-1])[1].replace(",", ""))
    assert len(missing) + unlisted == json.loads(bodies["solve"])["missing_count"]
    for key, time in seconds.items():
        figure(f"the largest file, {name}: {key}", time * 1000, "ms")
    ratio = seconds["validate"] / seconds["solve"]
    goal(f"the largest file, {name}: validating against solving", ratio, "x", at_most=5)
