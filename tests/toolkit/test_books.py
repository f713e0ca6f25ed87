import pytest

from wordsearch.errors import CannotExport
from wordsearch.formats.options import ReadingOptions
from wordsearch.schemas.book_files import BookFile, book_from_json
from wordsearch.toolkit import books, shared_toolkit


def test_a_book_that_takes_too_long_to_make_is_given_up(monkeypatch):
    monkeypatch.setattr(books, "MAX_BOOK_CPU_SECONDS", -1)
    series = {"generate": {"words": ["plum"], "title": "Fruit"}, "copies": 9}
    book = book_from_json({"puzzles": [series]}, ReadingOptions())
    with pytest.raises(CannotExport, match=r'^In entry 1 \("Fruit"\): Making 1 ') as refusal:
        books.puzzles_of(shared_toolkit(), book.entries)
    [finding] = refusal.value.findings
    assert (finding.code, finding.place.pointer) == ("too_complex", "/puzzles/0")


def test_columns_with_the_same_words_get_different_grids_from_one_seed():
    book = BookFile(
        b"A,B\nplum,plum\npear,pear", {"generate": {"seed": 1}}, ReadingOptions()
    ).read()
    first, second = (each.puzzle for each in books.puzzles_of(shared_toolkit(), book.entries)[0])
    assert list(first.words) == list(second.words) == ["PLUM", "PEAR"]
    assert first.grid.rows() != second.grid.rows()
