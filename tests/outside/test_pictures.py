"""Other people's photos, scans and screenshots. `make bench` holds them to the stricter goals."""

import wordsearch
from tests.pictures import shared
from tests.pictures.making import rows_of


def test_nearly_all_is_read_and_every_wrong_cell_has_a_warning(outside_data):
    wrong, warned, listed, read = set(), set(), set(), set()
    for page in shared.pages(outside_data):
        reading = wordsearch.read(page.data)
        for row, pair in enumerate(zip(rows_of(reading), page.rows, strict=True)):
            cells = enumerate(zip(*pair, strict=True))
            wrong |= {(page.name, row, col) for col, (seen, true) in cells if seen != true}
        doubts = (each for each in reading.warnings if each.code == "uncertain_letter")
        warned |= {(page.name, *each.cells[0]) for each in doubts}
        listed |= {(page.name, word) for word in page.words}
        read |= {(page.name, shared.bare(word)) for word in reading.puzzle.words}

    assert len(wrong) <= 1
    assert wrong <= warned
    assert len(listed - read) <= 0.02 * len(listed), listed - read
    assert len(read - listed) < 0.02 * len(read), read - listed


def test_sheffields_words_are_at_their_true_places(outside_data):
    for quality, share in (("sharp", 0.98), ("blurred", 0.92)):
        photos = shared.sheffield(outside_data, quality)
        placed = sum(map(shared.count_at_true_places, photos))
        assert placed >= share * sum(len(photo.words) for photo in photos), quality
