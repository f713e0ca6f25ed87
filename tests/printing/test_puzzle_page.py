from collections import Counter
from itertools import product

import pytest

from tests.printing.pages import bound, extent, laid_out, marks, texts
from tests.printing.reading import MANY_WORDS, sheet
from wordsearch.printing.flow import PAPERS
from wordsearch.printing.marks import GridLetters, Rectangle, Rule, TextMark

STAR = {"hidden_message": "WELLDONEYOUAREASTAR", "message_label": "Well done, you are a star!"}
RIDDLES = sheet(
    ["CATS", "XGOD", "EMUX"],
    ["cat", "dog", "emu"],
    clues={"CAT": "It purrs"},
    secret_words=("EMU",),
    language="en",
)


def blanks_by_word(pages):
    """How many blanks lie close together, from left to right."""
    counts, end = [], None
    for blank in sorted(marks(pages, Rule), key=lambda rule: (rule.y, rule.x)):
        if end is None or not 0 < blank.x - end < blank.length / 2:
            counts.append(0)
        counts[-1] += 1
        end = blank.x + blank.length
    return counts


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
    assert marks(large, GridLetters)[0].size > 1.1 * marks(normal, GridLetters)[0].size
    assert min(text.size for text in marks(large, TextMark)) >= 16


def test_a_word_that_is_not_in_the_grid_comes_last_and_is_crossed_out():
    pages = laid_out(sheet(words=["emu", "cat"], language="en"), page="6x9")
    assert texts(pages)[1:] == ["CAT", "EMU", "Words that are crossed out are not in the grid."]
    [stroke] = marks(pages, Rule)
    left, top, right, bottom = extent(marks(pages, TextMark)[2])
    assert (stroke.x, stroke.x + stroke.length) == pytest.approx((left, right))
    assert top < stroke.y < bottom


def test_an_outline_runs_from_a_words_first_letter_to_its_last():
    pages = laid_out(sheet(["XXT", "XAX", "CXX"], ["cat"]), solved=True)
    [letters] = marks(pages, GridLetters)
    [outline] = [box for box in marks(pages, Rectangle) if box.angle and box.line_width]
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
    first, *_, last = marks(laid_out(sheet(["אבגדהוז"], words)), TextMark)
    assert first.align == "right"
    assert first.x > last.x


@pytest.mark.parametrize("count", range(1, 41))
def test_columns_differ_by_one_word_at_most(count):
    columns = Counter(text.x for text in marks(laid_out(sheet(words=MANY_WORDS[:count])), TextMark))
    assert columns.total() == count
    assert max(columns.values()) - min(columns.values()) <= 1


def test_a_sheet_gives_away_neither_a_clued_word_nor_a_secret_one():
    what_to_do = "Solve the clues and find the words. Directions: → ←"
    shown = ["Name", what_to_do, "1.", "It purrs", "DOG", "Secret words: 1"]
    assert texts(laid_out(RIDDLES)) == shown


def test_a_sheet_shows_the_ways_that_its_words_run():
    puzzle = sheet(["CXT", "OAX", "CXX", "KXX"], ["cat", "cock"], language="en")
    assert texts(laid_out(puzzle))[1] == "Find the words. Directions: ↓ ↗"


@pytest.mark.parametrize("clue", ["It purrs", "It purrs " * 9, "מייללת בלילה"])
def test_each_clue_has_a_line_for_its_answer(clue):
    pages = laid_out(sheet(clues={"CAT": clue, "DOG": clue}), page="6x9")
    lines, size = marks(pages, Rule), marks(pages, TextMark)[0].size
    assert [text.lstrip("\u200f") for text in texts(pages) if text.endswith(".")] == ["1.", "2."]
    assert [line.length > 4.5 * size for line in lines] == [True, True]
    for line, (left, top, right, bottom) in product(lines, map(extent, marks(pages, TextMark))):
        assert not (top < line.y < bottom and left < line.x + line.length and line.x < right)


def test_bold_letters_and_an_outline_are_drawn_when_asked_for():
    shape = sheet([".A.", "AAA"], [])
    plain, drawn = laid_out(shape), laid_out(shape, bold_letters=True, shape_outline=True)
    assert [marks(each, GridLetters)[0].style.bold for each in (plain, drawn)] == [False, True]
    assert [len(marks(each, Rectangle)) for each in (plain, drawn)] == [0, 10]


def test_an_answer_page_shows_them_all():
    shown = ["Answers", "1.", "CAT – It purrs", "DOG", "Secret words: 1", "EMU"]
    assert texts(laid_out(RIDDLES, solved=True, show_words=False)) == shown


def test_a_sheet_without_its_list_says_how_many_words_there_are():
    pages = laid_out(RIDDLES, show_words=False, name_line=False)
    assert texts(pages)[1:] == ["Words to find: 2", "Secret words: 1"]


def test_answers_without_filler_keep_only_their_own_letters():
    puzzle = sheet(["XXT", "GAX", "COD"], ["cat", "g"])
    [solved] = marks(laid_out(puzzle, solved=True, answer_filler=False), GridLetters)
    [unsolved] = marks(laid_out(puzzle, answer_filler=False), GridLetters)
    assert solved.rows == [[None, None, "T"], ["G", "A", None], ["C", None, None]]
    assert unsolved.rows == puzzle.rows


@pytest.mark.parametrize(
    ("page", "name_line", "shown"),
    [("a4", None, True), ("a4", False, False), ("8x10", None, False), ("6x9", True, True)],
)
def test_loose_sheets_have_a_line_for_a_name_unless_told_otherwise(page, name_line, shown):
    assert ("Name" in texts(laid_out(RIDDLES, page=page, name_line=name_line))) == shown


@pytest.mark.parametrize(
    ("language", "asked", "heading"),
    [(None, "de-AT", "Name"), ("en", "es", "Nombre"), ("fr", "cy", "Nom"), ("fr", "ja", "Nom")],
)
def test_heading_language_changes_only_the_headings(language, asked, heading):
    pages = laid_out(sheet(language=language), heading_language=asked)
    assert (texts(pages)[0], texts(pages)[2:]) == (heading, ["CAT", "DOG"])


def test_blanks_are_grouped_by_the_typed_message_between_its_signs():
    pages = laid_out(sheet(words=[], language="en", **STAR), name_line=False)
    assert blanks_by_word(pages) == [4, 4, 3, 3, 1, 4]
    assert texts(pages) == [
        "Hidden message",
        "Fill the blanks with the unused letters, row by row, from left to right.",
        ",",
        "!",
    ]


def test_a_long_word_of_a_message_is_not_broken_while_its_blanks_can_shrink():
    puzzle = sheet(words=[], hidden_message="Congratulations everybody")
    assert blanks_by_word(laid_out(puzzle, page="6x9", large_print=True)) == [15, 9]


def test_a_hebrew_message_runs_from_the_right_with_its_number_intact():
    puzzle = sheet(words=[], hidden_message="אב 12 ג", message_direction="rtl")
    shown = sorted(marks(laid_out(puzzle, solved=True), TextMark), key=lambda text: -text.x)
    assert [text.text.lstrip("\u200f") for text in shown] == ["א", "ב", "12", "ג"]
    assert texts(laid_out(puzzle, heading_language="en"))[2].endswith("from right to left.")


@pytest.mark.parametrize("page", PAPERS)
@pytest.mark.parametrize(("side", "count"), [(12, 12), (15, 15), (15, 24), (20, 30)])
def test_in_large_print_the_blanks_stay_with_the_grid(page, side, count):
    words = [word * 3 for word in MANY_WORDS[:count]]
    puzzle = sheet(["A" * side] * side, words, title="Stars", language="en", **STAR)
    pages = bound([puzzle], page=page, large_print=True)
    first = next(each for each in pages if each.marks)
    assert sum(rule.line_width == 0.8 for rule in marks([first], Rule)) == 19
