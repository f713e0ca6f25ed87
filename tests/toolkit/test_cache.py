import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from wordsearch.toolkit.cache import Cache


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
