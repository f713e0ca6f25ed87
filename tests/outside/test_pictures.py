"""Other people's photos, scans and screenshots."""

from collections import Counter

import pytest

from tests.pictures import shared
from tests.pictures.tally import tally


@pytest.mark.parametrize(
    ("pictures", "may_miss", "unlisted"), [(shared.pages, 0, 0.02), (shared.harder, 1, 0.07)]
)
def test_nearly_all_is_read_and_no_fault_is_silent(outside_data, pictures, may_miss, unlisted):
    tallies = {e.name: tally(e.data, e.rows, e.words) for e in pictures(outside_data)}
    counts = sum(tallies.values(), Counter())

    assert [name for name, each in tallies.items() if each["silent"]] == []
    assert counts["exact"] >= counts["grids"] - may_miss
    assert counts["refused"] == counts["others"]
    assert counts["read"] >= 0.98 * counts["words"]
    assert counts["entries"] - counts["read"] < unlisted * counts["entries"]
    assert counts["uncertain"] < 0.01 * counts["cells"]


def test_sheffields_words_are_at_their_true_places(outside_data):
    for quality, share in (("sharp", 1), ("blurred", 0.92)):
        photos = shared.sheffield(outside_data, quality)
        placed = sum(map(shared.count_at_true_places, photos))
        assert placed >= share * sum(len(photo.words) for photo in photos), quality
