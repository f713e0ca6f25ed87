import re
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.printing.pages import bound, extent, marks, texts
from tests.printing.reading import MANY_WORDS, sheet
from wordsearch.printing.flow import INCH, PAPERS
from wordsearch.printing.marks import GridLetters, Rectangle, Rule, TextMark
from wordsearch.printing.options import FrontMatter, PrintOptions
from wordsearch.printing.rendering import render_book

PETS = sheet(title="Pets", language="en")
CLASSIC = sheet(["A" * 15] * 15, ["A" * 15], title="Classic", language="en")
EVERYTHING = FrontMatter("My book", "Volume 1", "A. Author", "© 2026\n\nMine.", True, contents=True)


def grids_on(pages):
    return [len(marks([page], GridLetters)) for page in pages]


def overlap(one, other):
    return all(one[axis] < other[axis + 2] and other[axis] < one[axis + 2] for axis in (0, 1))


def phrases(most):
    word = st.text("WiméЖש,1", min_size=1, max_size=45)
    return st.lists(word, min_size=1, max_size=most).map(" ".join)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    size=st.tuples(st.integers(1, 100), st.integers(1, 100)),
    labels=st.lists(phrases(8), max_size=30),
    kind=st.sampled_from(["labels", "clues"]),
    title=phrases(30),
    message=st.none() | phrases(8),
    language=st.sampled_from([None, "de", "he"]),
    choices=st.fixed_dictionaries(
        {
            "page": st.sampled_from(list(PAPERS)),
            "large_print": st.booleans(),
            "show_words": st.booleans(),
            "answers_per_page": st.sampled_from([None, 1, 2, 4, 6]),
        }
    ),
)
def test_nothing_overlaps_or_leaves_the_page(size, labels, kind, title, message, language, choices):
    by_word = dict(zip(MANY_WORDS, labels, strict=False))
    fields = {"title": title, "hidden_message": message, "language": language, kind: by_word}
    puzzle = sheet(["A" * size[0]] * size[1], by_word, secret_words=tuple(by_word)[:2], **fields)
    front = FrontMatter(*[title] * 5, contents=True)
    for each in bound([puzzle] * 3, front, solution=True, **choices):
        extents = [extent(mark) for mark in marks([each], TextMark | GridLetters)]
        for left, top, right, bottom in extents:
            assert INCH / 4 < left <= right < each.width - INCH / 4
            assert INCH / 4 < top < bottom < each.height - INCH / 4
        assert not any(overlap(*pair) for pair in combinations(extents, 2))


def test_a_book_has_a_title_page_page_numbers_and_the_answers_at_the_back():
    pages = bound([PETS] * 7, FrontMatter("My book"), solution=True)
    assert texts(pages[:2]) == ["My book"]
    assert [texts([page])[-1] for page in pages[2:]] == [str(number) for number in range(3, 12)]
    assert grids_on(pages) == [0, 0, *[1] * 7, 6, 1]
    assert texts(pages[-1:]) == ["Answers", "7. Pets", "11"]


def test_the_front_matter_comes_in_the_usual_order():
    title, rights, contents, how, *_ = bound([PETS] * 2, EVERYTHING, page="7x10", solution=True)
    assert texts([title]) == ["My book", "Volume 1", "A. Author"]
    assert texts([rights]) == ["© 2026", "Mine."]
    assert texts([contents]) == ["Contents", "1. Pets", "2. Pets", "Answers", "5", "6", "7", "3"]
    assert texts([how])[0] == "How to play"


def test_the_contents_count_their_own_pages_and_those_of_long_lists():
    long = sheet(words=MANY_WORDS[:400], title="Long")
    pages = bound([long, *[PETS] * 60], FrontMatter(contents=True), page="6x9")
    rows = [
        (title.text, number.text)
        for page in pages
        if not marks([page], GridLetters) and texts([page])[:1] == ["Contents"]
        for title, number in combinations(marks([page], TextMark), 2)
        if title.y == number.y
    ]
    assert len(rows) == 61
    for title, number in rows:
        assert texts([pages[int(number) - 1]])[0] == title
        assert marks([pages[int(number) - 1]], GridLetters)


@pytest.mark.parametrize(
    ("front", "first_page"),
    [
        (FrontMatter(), 1),
        (FrontMatter("Title"), 3),
        (FrontMatter(author="A", copyright="B"), 3),
        (FrontMatter("Title", instructions="Find them."), 5),
        (EVERYTHING, 5),
    ],
)
def test_the_puzzles_start_on_a_right_hand_page(front, first_page):
    assert grids_on(bound([PETS], front)).index(1) + 1 == first_page


@pytest.mark.parametrize(("language", "heading"), [(None, "Contents"), ("fr", "Sommaire")])
def test_front_matter_is_in_the_language_of_the_headings_or_in_english(language, heading):
    pages = bound([sheet()], FrontMatter(contents=True), heading_language=language)
    assert texts(pages)[0] == heading


def test_large_grids_get_fewer_answers_to_a_page():
    assert grids_on(bound([sheet(["A" * 30] * 30, [])] * 2, solution=True)) == [1, 1, 2]


@pytest.mark.parametrize(
    ("count", "grids"), [(1, [1] * 7), (2, [2, 2, 2, 1]), (4, [4, 3]), (6, [6, 1])]
)
def test_the_number_of_answers_to_a_page_can_be_chosen(count, grids):
    pages = bound([CLASSIC] * 7, EVERYTHING, answers_only=True, answers_per_page=count, page="6x9")
    assert grids_on(pages) == grids


@pytest.mark.parametrize("page", PAPERS)
def test_all_of_a_large_print_book_is_in_sixteen_points_or_more(page):
    side = 13 if page == "5.5x8.5" else 15  # a page's width limits a grid's letters
    puzzle = sheet(["A" * side] * side, ["A" * side], title="Classic", language="en")
    pages = bound([puzzle] * 3, EVERYTHING, page=page, large_print=True, solution=True)
    assert min(mark.size for mark in marks(pages, TextMark | GridLetters)) >= 16


def test_a_key_shows_clues_secret_words_and_the_message_as_typed():
    message = {"hidden_message": "WELLDONE", "message_label": "Well done!"}
    puzzle = sheet(clues={"CAT": "It purrs"}, secret_words=("DOG",), language="en", **message)
    notes = texts(bound([puzzle], answers_only=True))[2:-1]
    assert notes == ["1. CAT – It purrs", "Secret words: DOG", "Well done!"]


def test_notes_too_long_for_their_part_of_the_page_follow_it_in_full():
    clues = dict.fromkeys(MANY_WORDS[:40], "a clue")
    puzzle = sheet(["A" * 15] * 15, clues, clues=clues)
    pages = bound([puzzle] * 2, answers_only=True, answers_per_page=6)
    assert grids_on(pages)[:2] == [2, 0]
    notes = [text.partition(". ")[2] or text for text in texts(pages) if "–" in text]
    assert notes == [f"{word} – a clue" for word in clues] * 2


@pytest.mark.parametrize("page", ["6x9", "letter"])
@pytest.mark.parametrize(
    ("puzzles", "required"), [(75, 0.375), (76, 0.5), (151, 0.625), (251, 0.75), (351, 0.875)]
)
def test_the_inner_margin_changes_sides_and_meets_kdps_rule(page, puzzles, required):
    wide = sheet(["A" * 30], [])
    pages = bound([wide] * puzzles, page=page, solution=True, answers_per_page=1)
    right, left = (marks([each], Rectangle)[0] for each in pages[:2])
    inner = right.x - right.width / 2
    assert len(pages) == 2 * puzzles
    assert pages[1].width - left.x - left.width / 2 == pytest.approx(inner)
    assert (required + 0.37) * INCH < inner <= max(1, required + 0.38) * INCH + 0.01


def test_type_and_lines_are_no_finer_than_kdp_accepts():
    pages = bound([CLASSIC] * 6, EVERYTHING, page="6x9", solution=True)
    assert min(mark.size for mark in marks(pages, TextMark | GridLetters)) >= 7
    assert min(filter(None, (mark.line_width for mark in marks(pages, Rectangle | Rule)))) >= 0.75


LONG = sheet(["A" * 15] * 15, [word * 3 for word in MANY_WORDS[:24]], title="Long", language="en")
LARGE_PRINT = {"page": "6x9", "large_print": True}


def test_a_list_that_needs_a_page_of_its_own_faces_its_grid():
    pages = bound([LONG, LONG, PETS, LONG], FrontMatter("Title"), **LARGE_PRINT)
    assert grids_on(pages) == [0, 0, 0, 1, 0, 1, 0, 1, 0, 1, 0]
    assert [sum(map(str.isupper, texts([pages[at]]))) for at in (4, 6, 10)] == [24] * 3


def test_sheets_to_hand_out_get_no_blank_page():
    assert grids_on(bound([LONG] * 2, name_line=True, **LARGE_PRINT)) == [1, 0, 1, 0]


def warnings(puzzles, **choices):
    rendered = render_book(FrontMatter(), puzzles, "json", PrintOptions(**choices))
    return {each.code: each.message for each in rendered.warnings}


def test_one_warning_says_what_would_let_the_lists_fit():
    said = warnings([LONG] * 60, **LARGE_PRINT)["list_does_not_fit"]
    page, most = re.fullmatch(
        r'The list of "1. Long" .* neither do 59 more. It would fit on (\S+) paper, '
        r"or without large print, or with (\d+) of its 24 words.",
        said,
    ).groups()
    shorter, longer = (replace(LONG, entries=LONG.entries[: int(most) + n]) for n in (0, 1))

    assert not warnings([LONG] * 60, page=page, large_print=True)
    assert not warnings([shorter] * 60, **LARGE_PRINT)
    assert warnings([longer] * 60, **LARGE_PRINT)


@pytest.mark.parametrize(
    ("page", "count", "warns"),
    [("5.5x8.5", 23, True), ("6x9", 24, False), ("a4", 2, False), ("8x10", 829, True)],
)
def test_a_trade_size_book_is_held_to_kdps_page_counts(page, count, warns):
    assert ("page_count_out_of_range" in warnings([PETS] * count, page=page)) == warns
