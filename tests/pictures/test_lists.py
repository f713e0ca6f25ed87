"""The word list in a picture is read against the grid."""

import pytest
from PIL import Image, ImageDraw, ImageFilter

from tests.pictures.making import WORDS, draw, load_font, make_puzzle
from tests.pictures.scenes import GREEK
from tests.pictures.test_reading import PUZZLE, read, warnings_of
from wordsearch.formats.lists.probe import Probe
from wordsearch.pictures.flat_view import Edges
from wordsearch.pictures.text import Phrase, Word
from wordsearch.pictures.word_list import clear_words, read_against_grid

STATES = make_puzzle(size=(12, 12), words=["ILLINOIS", "IOWA", "NEWYORK", "OHIO", "TEXAS", "MAINE"])


def with_lines(puzzle, lines, font="notos"):
    """A page with the grid, and under it each (text, x, row)."""
    grid = draw(puzzle, listed=[""] * 3).image
    page = Image.new("RGB", (grid.width, grid.height + 140), "white")
    page.paste(grid)
    for text, x, row in lines:
        corner = 70 + x, grid.height - 80 + 32 * row
        ImageDraw.Draw(page).text(corner, text, "black", load_font(font, 22))
    return page


def test_columns_that_are_a_space_apart():
    columns = ["NEW YORK", "OHIO", "TEXAS"], ["ILLINOIS", "IOWA", "MAINE"]
    x = load_font("notos", 22).getlength("NEW YORK ")
    lines = [(w, x * at, row) for at, each in enumerate(columns) for row, w in enumerate(each)]
    reading = read(with_lines(STATES, lines), None)
    assert set(reading.puzzle.words) == set(STATES.places)


def test_a_missing_word_does_not_take_its_close_neighbour_with_it():
    columns = ["MONTANA", "OHIO", "TEXAS"], ["ILLINOIS", "IOWA", "MAINE"]
    x = load_font("notos", 22).getlength("MONTANA ")
    lines = [(w, x * at, row) for at, each in enumerate(columns) for row, w in enumerate(each)]
    assert set(read(with_lines(STATES, lines), None).puzzle.words) == {*columns[0], *columns[1]}


@pytest.mark.parametrize(
    ("readings", "text", "is_unclear"),
    [
        ({"lowa": 0.9, "Iowa": 0.1}, "Iowa", False),
        ({"Illiois": 0.7, "Illinois": 0.02}, "Illinois", False),
        ({"Illiois": 0.1, "Iliois": 0.1}, "Illinois", True),
        ({"Illiois": 1.0}, "Illiois", False),
        ({"llinois": 0.55, "Illinois": 0.45}, "Illinois", True),
        ({"llinois": 0.9, "Illinois": 0.05}, "llinois", True),
        ({"0hio": 0.6, "Ohio": 0.4}, "Ohio", False),
        ({"Maine": 0.5, "Maíne": 0.4}, "Maine", False),
        ({"Oregon": 0.6, "Oregan": 0.4}, "Oregon", True),
    ],
)
def test_the_grid_has_a_say_only_where_the_line_reader_doubts(readings, text, is_unclear):
    phrase = Phrase([Word(readings, 0)], Edges(0, 0, 80, 20))
    [read] = read_against_grid([phrase], Probe(STATES.rows, 12).find, "ILNOS")
    assert (read.text, read.is_unclear) == (text, is_unclear)


def test_a_word_with_an_l_that_may_be_an_i_does_not_mend_the_grid():
    words = [Word({"lowa": 1, "Iowa": 0.2}, 0), Word({"Texas": 1}, 90)]
    assert clear_words([Phrase(words, Edges(0, 0, 160, 20))]) == ["TEXAS"]


@pytest.mark.parametrize("misprint", ["COMPSS", "COMPOSS", "COMPASSQ"])
def test_a_clearly_printed_word_that_the_grid_lacks_stays_as_it_is(misprint):
    listed = [misprint if w == "COMPASS" else w for w in PUZZLE.places]
    reading = read(draw(PUZZLE, listed=listed).image, None)
    assert list(reading.puzzle.words) == listed
    assert reading.warnings == ()


@pytest.mark.parametrize("font", ["notos", "ubuntu", "figbo"])
def test_greek_letters_that_the_line_reader_hardly_knows(font):
    words = ["ΗΛΙΟΣ", "ΠΕΛΑΓΟΣ", "ΠΛΩΡΗ", "ΠΥΞΙΔΑ", "ΨΑΡΑΣ"]
    image = draw(make_puzzle(words=words, letters=GREEK), font=font, beside=True).image
    assert list(read(image, None).puzzle.words) == words


def blurred_from(line, radius):
    """A page whose list is one column, blurred from this line down."""
    image = draw(make_puzzle(size=(15, 15), words=WORDS[:16]), beside=True).image
    box = (760, 118 + 32 * line, *image.size)
    image.paste(image.crop(box).filter(ImageFilter.GaussianBlur(radius)), box)
    return image


def test_a_list_that_is_mostly_too_blurred_says_so():
    reading = read(blurred_from(2, 4.5), None)
    assert "`words`" in warnings_of(reading, "list_not_read")[0].message


def test_a_blurred_line_of_a_list_is_reported():
    reading = read(blurred_from(15, 5), None)
    assert "misread or lost" in warnings_of(reading, "doubtful_reading")[0].message


def test_a_list_that_the_edge_of_the_picture_cuts_is_reported():
    image = draw(make_puzzle(size=(12, 12), words=WORDS[:12])).image
    reading = read(image.crop((0, 0, image.width, image.height - 112)), None)
    assert any("picture's edge" in each.message for each in reading.warnings)


def test_a_small_list_on_a_large_page():
    puzzle = make_puzzle(size=(25, 25), words=WORDS[:12])
    image = draw(puzzle, listed=[""], beside=True).image
    text = "\n".join(", ".join(WORDS[at : at + 3]).lower() + "," for at in range(0, 12, 3))
    ImageDraw.Draw(image).multiline_text((1200, 200), text[:-1], "black", load_font("notos", 14))
    assert set(read(image, None).puzzle.words) == set(puzzle.places)


def test_a_list_far_from_a_small_grid():
    puzzle = make_puzzle(size=(6, 6), words=["NAVY", "TIDE", "MAST", "QUAY"])
    page = Image.new("RGB", (1500, 480), "white")
    page.paste(draw(puzzle, listed=[]).image)
    for at, word in enumerate(puzzle.places):
        ImageDraw.Draw(page).text((400 + 220 * at, 130), word, "black", load_font("notos", 26))
    assert list(read(page, None).puzzle.words) == list(puzzle.places)


def test_a_list_that_the_side_of_the_picture_cuts_is_reported():
    image = draw(make_puzzle(words=["NAVY", "TIDE", "COMPASS", "QUAY"]), beside=True).image
    reading = read(image.crop((0, 0, 628, image.height)), None)
    assert any("picture's edge" in each.message for each in reading.warnings)
