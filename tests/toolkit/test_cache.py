import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pytest

from wordsearch.toolkit.cache import Cache, bytes_held_by


def block(size):
    return np.zeros(size, np.uint8)


def test_the_least_recently_used_entry_makes_room():
    cache = Cache(350_000)
    for key in "abc":
        cache.put(key, block(100_000))
    cache.get("a")

    cache.put("d", block(100_000))

    assert [key for key in "abcd" if cache.get(key) is not None] == ["a", "c", "d"]


def test_a_value_larger_than_the_cache_is_returned_and_evicts_nothing():
    cache = Cache(100_000)
    cache.put("small", block(10))

    assert len(cache.get_or_make("large", lambda: block(200_000))) == 200_000
    assert cache.get("large") is None
    assert len(cache.get("small")) == 10


def test_empty_values_cannot_pile_up():
    cache = Cache(100_000)

    for key in range(1000):
        cache.put(key, block(0))

    assert sum(cache.get(key) is not None for key in range(1000)) < 100


def test_the_count_of_bytes_stays_right_under_many_threads():
    cache = Cache(100_000)

    def churn(seed):
        rng = random.Random(seed)
        for _ in range(2000):
            cache.get_or_make(rng.randrange(50), lambda: block(rng.randrange(20_000)))
            cache.take(rng.randrange(50))
            assert cache.nbytes <= 100_000

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(churn, range(4)))
    for key in range(50):
        cache.take(key)

    assert cache.nbytes == 0


@dataclass(frozen=True, slots=True)
class Slotted:
    held: object


@pytest.mark.parametrize(
    "holder",
    [
        lambda text: Slotted([(text,)]),
        lambda text: SimpleNamespace(field=text),
        lambda text: {text: 1},
        lambda text: Slotted(np.frombuffer(text.encode(), np.uint8)[:10]),
        lambda text: [text, text, Slotted(text)],
    ],
    ids=["slots", "attributes", "a key", "a view", "held thrice"],
)
def test_whatever_a_value_holds_is_counted_once(holder):
    assert 100_000 < bytes_held_by(holder("x" * 100_000)) < 102_000
