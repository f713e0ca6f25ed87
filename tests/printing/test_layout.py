from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.printing.reading import sheet
from wordsearch.printing.book import add_book
from wordsearch.printing.flow import PAPERS, Flow
from wordsearch.printing.marks import Box, Letters, Rule, Text
from wordsearch.printing.options import PrintOptions
from wordsearch.printing.puzzle_page import add_puzzle
from wordsearch.printing.typesetter import Typesetter

TYPESETTER = Typesetter()
MANY_WORDS = ["".join(letters) for letters in product("ABCDEF", repeat=4)]


def laid_out(puzzle, solved=False, **choices):
    options = PrintOptions(**choices)
    flow = Flow(PAPERS[options.page], TYPESETTER)
    add_puzzle(flow, puzzle, puzzle.title, options, solved=solved)
    return flow.pages


def bound(puzzles, title="", **choices):
    options = PrintOptions(**choices)
    flow = Flow(PAPERS[options.page]._replace(bound=True), TYPESETTER)
    add_book(flow, title, puzzles, options)
    return flow.pages


def marks(pages, kind):
    return [mark for page in pages for mark in page.marks if isinstance(mark, kind)]


def texts(pages):
    return [mark.text for mark in marks(pages, Text)]


def extent(mark):
    """Left, top, right and bottom."""
    if isinstance(mark, Letters):
        left, top = mark.x - mark.pitch / 2, mark.y - mark.pitch * 0.7
        return left, top, left + len(mark.rows[0]) * mark.pitch, top + len(mark.rows) * mark.pitch
    width = TYPESETTER.width(mark.text, mark.style) * mark.size
    left = mark.x - width * {"left": 0, "centre": 0.5, "right": 1}[mark.align]
    return left, mark.y - 0.75 * mark.size, left + width, mark.y + 0.2 * mark.size


def overlap(one, other):
    return all(one[axis] < other[axis + 2] and other[axis] < one[axis + 2] for axis in (0, 1))


def phrases(most):
    word = st.text("WiméЖש", min_size=1, max_size=45)
    return st.lists(word, min_size=1, max_size=most).map(" ".join)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    size=st.tuples(st.integers(1, 100), st.integers(1, 100)),
    labels=st.lists(phrases(8), max_size=40),
    title=phrases(30),
    message=st.none() | phrases(8),
    page=st.sampled_from(list(PAPERS)),
    large_print=st.booleans(),
    language=st.sampled_from([None, "de", "he"]),
)
def test_nothing_overlaps_or_leaves_the_page(
    size, labels, title, message, page, large_print, language
):
    labelled = dict(zip(MANY_WORDS, labels, strict=False))
    rows = ["A" * size[0]] * size[1]
    fields = {"title": title, "hidden_message": message, "language": language}
    puzzle = sheet(rows, labelled, labels=labelled, **fields)
    for each in bound([puzzle], title, page=page, large_print=large_print, solution=True):
        extents = [extent(mark) for mark in marks([each], Text | Letters)]
        for left, top, right, bottom in extents:
            assert 25 < left <= right < each.width - 25
            assert 25 < top < bottom < each.height - 25
        assert not any(overlap(*pair) for pair in combinations(extents, 2))


def test_a_long_list_goes_on_under_its_title_and_loses_no_word():
    pages = laid_out(sheet(["Z" * 30] * 30, MANY_WORDS, title="Many"))
    assert len(pages) > 2
    assert [text for text in texts(pages) if text != "Many"] == MANY_WORDS
    assert all(texts([page])[0] == "Many" for page in pages)


def test_a_label_longer_than_a_page_loses_no_letter():
    pages = laid_out(sheet(words=["cat"], labels={"CAT": "W" * 2048}), page="6x9", large_print=True)
    assert "".join(texts(pages)) == "W" * 2048


@pytest.mark.parametrize("page", PAPERS)
@pytest.mark.parametrize("large_print", [False, True])
def test_the_classic_puzzle_takes_one_page(page, large_print):
    words = [word * 3 for word in MANY_WORDS[:15]]
    rows = [word + "XYZ" for word in words]
    puzzle = sheet(rows, words, title="Classic", language="en")
    assert len(bound([puzzle], page=page, large_print=large_print)) == 1


def test_large_print_is_larger():
    puzzle = sheet(["A" * 15] * 15, MANY_WORDS[:15])
    normal, large = laid_out(puzzle), laid_out(puzzle, large_print=True)
    assert marks(large, Letters)[0].size > 1.1 * marks(normal, Letters)[0].size
    assert min(text.size for text in marks(large, Text)) >= 16


def test_a_word_that_is_not_in_the_grid_comes_last_and_is_crossed_out():
    pages = laid_out(sheet(words=["emu", "cat"], language="en"), page="6x9")
    assert texts(pages) == ["CAT", "EMU", "Words that are crossed out are not in the grid."]
    [stroke] = marks(pages, Rule)
    left, top, right, bottom = extent(marks(pages, Text)[1])
    assert (stroke.x, stroke.x + stroke.length) == pytest.approx((left, right))
    assert top < stroke.y < bottom


def test_an_outline_runs_from_a_words_first_letter_to_its_last():
    pages = laid_out(sheet(["XXT", "XAX", "CXX"], ["cat"]), solved=True)
    [letters] = marks(pages, Letters)
    [outline] = [box for box in marks(pages, Box) if box.angle and box.line_width]
    assert outline.angle == pytest.approx(-45)
    assert outline.x == pytest.approx(letters.x + letters.pitch)
    assert outline.width - outline.height == pytest.approx(2 * 2**0.5 * letters.pitch)


def test_blanks_are_filled_in_only_with_the_answers():
    puzzle = sheet(words=[], hidden_message="Go on!")
    assert len(marks(laid_out(puzzle), Rule)) == 4
    assert texts(laid_out(puzzle)) == ["!"]
    assert texts(laid_out(puzzle, solved=True)) == list("GOON!")


def test_a_hebrew_list_begins_on_the_right():
    words = ["אב", "בג", "גד", "דה", "הו", "וז"]
    first, *_, last = marks(laid_out(sheet(["אבגדהוז"], words)), Text)
    assert first.align == "right"
    assert first.x > last.x


def test_a_book_has_a_title_page_page_numbers_and_the_answers_at_the_back():
    pages = bound([sheet(title="Pets", language="en")] * 7, "My book", solution=True)
    assert texts(pages[:1]) == ["My book"]
    assert [texts([page])[-1] for page in pages[1:]] == [str(number) for number in range(2, 11)]
    assert [len(marks([page], Letters)) for page in pages] == [0, *[1] * 7, 6, 1]
    assert texts(pages[-1:]) == ["Answers", "7. Pets", "10"]


def test_large_grids_get_fewer_answers_to_a_page():
    pages = bound([sheet(["A" * 40] * 40, [])] * 2, solution=True)
    assert [len(marks([page], Letters)) for page in pages] == [1, 1, 2]


def test_the_binding_margin_changes_sides():
    right, left = bound([sheet(["A" * 30] * 30, [])] * 2, page="6x9")
    assert extent(marks([right], Letters)[0])[0] > 63
    assert extent(marks([left], Letters)[0])[2] < left.width - 63
