from zlib import crc32

import pytest

from wordsearch.limits import MAX_ADVANCE
from wordsearch.rover.algorithms import begin
from wordsearch.rover.samples import SAMPLES
from wordsearch.rover.search import Algorithm, Plan


def test_the_samples_never_change_since_stored_searches_are_replayed_on_them():
    assert {name: crc32(sample.draw().tiles) for name, sample in SAMPLES.items()} == {
        "sample-terrain": 4252335525,
        "sample-maze": 2098259933,
        "sample-walled": 2341534253,
    }


# The status, operations, tiles visited and route length; as fixed as the tiles are.
@pytest.mark.parametrize(
    ("name", "algorithm", "outcome"),
    [
        ("sample-terrain", "dfs", ("found", 7395, 2356, 1647)),
        ("sample-terrain", "bfs", ("found", 11395, 11412, 245)),
        ("sample-terrain", "astar", ("found", 7100, 7461, 245)),
        ("sample-maze", "dfs", ("found", 1070, 422, 365)),
        ("sample-maze", "bfs", ("found", 1740, 1748, 209)),
        ("sample-maze", "astar", ("found", 1148, 1167, 209)),
        ("sample-walled", "dfs", ("unreachable", 16410, 3282, None)),
        ("sample-walled", "bfs", ("unreachable", 3282, 3282, None)),
        ("sample-walled", "astar", ("unreachable", 3282, 3282, None)),
    ],
)
def test_the_suggested_searches_end_as_they_always_have(name, algorithm, outcome):
    sample = SAMPLES[name]
    search = begin(sample.draw(), Plan(sample.start, sample.goal, Algorithm(algorithm)))
    search.advance(MAX_ADVANCE)
    end = search.progress
    assert (end.status, end.operations, end.visited, end.route_length) == outcome
