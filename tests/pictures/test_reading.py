"""Pictures of our own making, read through the public function."""

import io

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps

import wordsearch
from tests.pictures.making import WORDS, Puzzle, draw, encode, make_puzzle, photograph, rows_of
from tests.pictures.scenes import GREEK
from wordsearch import ReadingOptions

PUZZLE = make_puzzle()
TYPED = "\n".join(PUZZLE.places).encode()
RUSSIAN = "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЫЬЭЮЯ"


def read(image, words=TYPED, **options):
    return wordsearch.read(encode(image, "BMP"), ReadingOptions(**options), words)


def warnings_of(reading, code):
    return [each for each in reading.warnings if each.code == code]


def refusal(image, words=None, **options):
    with pytest.raises(wordsearch.InvalidPuzzle) as caught:
        read(image, words, **options)
    return caught.value.findings[0]


def test_a_photo_gives_its_grid_its_list_and_the_places_of_its_cells():
    photo = photograph(draw(PUZZLE, lines="frame"), turn=12)
    reading = wordsearch.read(encode(photo.image))
    assert reading.format == "picture"
    assert rows_of(reading) == PUZZLE.rows
    assert list(reading.puzzle.words) == list(PUZZLE.places)
    assert reading.warnings == ()
    assert (reading.picture.width, reading.picture.height) == photo.image.size
    centres = [[cell.centre for cell in row] for row in reading.picture.cells]
    assert np.abs(centres - photo.centres).max() < 6
    assert min(cell.confidence for row in reading.picture.cells for cell in row) > 0.9


@pytest.mark.parametrize("turn", [45, 90, 170, 260])
def test_a_page_may_lie_any_way_up(turn):
    assert rows_of(read(photograph(draw(PUZZLE), turn=turn).image)) == PUZZLE.rows


def test_a_mirrored_picture_is_read_the_right_way_round():
    assert rows_of(read(ImageOps.mirror(draw(PUZZLE).image))) == PUZZLE.rows


def test_light_letters_on_a_dark_page():
    reading = read(ImageOps.invert(draw(PUZZLE).image), words=None)
    assert (rows_of(reading), list(reading.puzzle.words)) == (PUZZLE.rows, list(PUZZLE.places))


@pytest.mark.parametrize(
    "style",
    [
        {"lines": "ruled", "font": "ubuntubo"},
        {"lines": "tiles", "font": "notos"},
        {"small_letters": True, "font": "ubuntu"},
        {"pitch": (19, 36), "font": "cascadia"},
        {"pitch": (16, 16), "size": 12, "font": "notos"},
        {"ringed": WORDS[:3]},
        {"highlighted": WORDS[:6]},
    ],
    ids=str,
)
def test_styles_of_grid(style):
    assert rows_of(read(draw(PUZZLE, **style).image)) == PUZZLE.rows


@pytest.mark.parametrize(
    "shape",
    [
        lambda row, col: (row - 6) ** 2 + (col - 6) ** 2 <= 40,
        lambda row, col: abs(row - 6) + abs(col - 6) <= 6,
        lambda row, col: abs(col - 6) <= row,
        lambda row, col: max(abs(row - 6), abs(col - 6)) > 1,
    ],
    ids=["circle", "diamond", "house", "hole"],
)
def test_a_shape_keeps_its_blanks_and_says_so(shape):
    puzzle = make_puzzle(size=(13, 13), words=WORDS[:3], shape=shape)
    reading = read(draw(puzzle).image)
    assert rows_of(reading) == puzzle.rows
    [warning] = warnings_of(reading, "empty_cell")
    assert len(warning.cells) == "".join(puzzle.rows).count(".")


def test_the_numbers_of_rows_and_columns_are_no_part_of_the_grid():
    puzzle = make_puzzle(size=(9, 9))
    labelled = [".ABCDEFGHI", *(f"{number}{row}" for number, row in enumerate(puzzle.rows, 1))]
    assert rows_of(read(draw(Puzzle(labelled, {})).image)) == puzzle.rows


def test_of_two_grids_the_larger_is_read_and_that_is_said():
    page = Image.new("RGB", (1280, 720), "white")
    page.paste(draw(make_puzzle(2, (8, 8))).image)
    page.paste(draw(PUZZLE).image, (640, 0))
    reading = read(page)
    assert rows_of(reading) == PUZZLE.rows
    assert [each.code for each in reading.warnings] == ["several_grids"]


def test_a_row_cut_by_the_edge_of_the_picture_is_not_lost_in_silence():
    sheet = draw(PUZZLE)
    reading = read(sheet.image.crop((0, 0, 640, int(sheet.centres[-1, 0, 1]) - 1)))
    assert rows_of(reading)[:9] == PUZZLE.rows[:9]
    assert {each.code for each in reading.warnings} & {"uncertain_edge", "uncertain_letter"}


def test_a_hidden_corner_is_reported():
    sheet = draw(PUZZLE)
    ImageDraw.Draw(sheet.image).circle(tuple(sheet.centres[0, 0]), 24, "white")
    assert warnings_of(read(sheet.image), "empty_cell")[0].cells == ((0, 0),)


@pytest.mark.parametrize(
    ("letters", "word", "options"),
    [
        ("ABCDEGHILMNORSTUÄÖÜÑÉÇØŁŠ", "MÜNZE", {}),
        (GREEK, "ΘΑΛΑΣΣΑ", {}),
        (RUSSIAN, "КОРАБЛЬ", {}),
        ("0123456789", "20481", {"digits": True}),
    ],
)
@pytest.mark.parametrize("small_letters", [False, True])
def test_alphabets(letters, word, options, small_letters):
    puzzle = make_puzzle(words=[word], letters=letters)
    image = draw(puzzle, font="notos", small_letters=small_letters).image
    reading = read(image, b"ABC", **options)
    rows = rows_of(reading)
    wrong = {
        (row, col) for row, col in np.ndindex(10, 10) if rows[row][col] != puzzle.rows[row][col]
    }
    assert len(wrong) <= 2
    assert wrong <= {each.cells[0] for each in warnings_of(reading, "uncertain_letter")}


def test_the_language_settles_a_grid_that_fits_several_scripts():
    image = draw(make_puzzle(words=[], letters="ABEHKMOPTX")).image
    for language, letters in ((None, "ABEHKMOPTX"), ("el", "ΑΒΕΗΚΜΟΡΤΧ"), ("ru", "АВЕНКМОРТХ")):
        assert set("".join(rows_of(read(image, language=language)))) == set(letters)


def test_digits_need_their_option():
    image = draw(make_puzzle(words=["2048"], letters="0123456789")).image
    assert "digits=true" in refusal(image).message


def test_a_greek_list_is_read():
    words = ["ΘΑΛΑΣΣΑ", "ΚΑΡΑΒΙ", "ΔΕΛΦΙΝΙ", "ΚΥΜΑ"]
    image = draw(make_puzzle(words=words, letters=GREEK), font="notos", beside=True).image
    assert list(read(image, words=None).puzzle.words) == words


def test_a_cyrillic_list_is_not_read_and_that_is_said():
    reading = read(draw(make_puzzle(words=["КОРАБЛЬ"], letters=RUSSIAN)).image, words=None)
    assert not list(reading.puzzle.words)
    assert "`words`" in warnings_of(reading, "list_not_read")[0].message


def test_tick_boxes_are_no_part_of_the_words():
    puzzle = make_puzzle(words=["OCEAN", *WORDS[:4]])
    reading = read(draw(puzzle, tick_boxes=True, beside=True).image, words=None)
    assert list(reading.puzzle.words) == list(puzzle.places)


def test_a_typed_list_takes_the_place_of_the_printed_one():
    assert list(read(draw(PUZZLE).image, b"ferry").puzzle.words) == ["FERRY"]


@pytest.mark.parametrize("words", [TYPED, None], ids=["typed", "printed"])
def test_a_misprint_stays_a_missing_word(words):
    puzzle = make_puzzle()
    row, col = puzzle.places["COMPASS"][1]
    puzzle.rows[row] = f"{puzzle.rows[row][:col]}Q{puzzle.rows[row][col + 1 :]}"
    reading = read(draw(puzzle).image, words)
    assert rows_of(reading) == puzzle.rows
    assert "COMPASS" in list(reading.puzzle.words)
    assert reading.warnings == ()


def blotted(cell):
    sheet = draw(PUZZLE)
    box = tuple(np.concatenate([sheet.centres[cell] - 16, sheet.centres[cell] + 16]).astype(int))
    sheet.image.paste(sheet.image.crop(box).filter(ImageFilter.GaussianBlur(7)), box)
    ImageDraw.Draw(sheet.image).circle(tuple(sheet.centres[cell]), 9, "black")
    return sheet.image


def test_a_blotted_cell_is_uncertain_and_has_other_readings():
    cell = PUZZLE.places["DOLPHIN"][2]
    reading = read(blotted(cell), b"ANCHOR")
    [warning] = warnings_of(reading, "uncertain_letter")
    assert warning.cells == (cell,)
    assert warning.alternatives
    assert reading.picture.cells[cell[0]][cell[1]].confidence < 0.9


def test_the_list_settles_a_blotted_cell():
    cell = PUZZLE.places["DOLPHIN"][2]
    reading = read(blotted(cell), b"DOLPHIN")
    assert rows_of(reading) == PUZZLE.rows
    [warning] = reading.warnings
    assert (warning.code, warning.word, warning.cells) == ("letter_corrected", "DOLPHIN", (cell,))


def test_a_blurred_grid_is_guessed_from_a_typed_list_and_refused_without():
    image = draw(PUZZLE, listed=[]).image.filter(ImageFilter.GaussianBlur(4.5))
    guesses = {each.word: list(each.cells) for each in warnings_of(read(image), "guessed_word")}
    assert guesses == PUZZLE.places
    finding = refusal(image)
    assert finding.code == "unreadable_picture"
    assert "word list" in finding.message


def prose():
    image = Image.new("L", (420, 300), "white")
    lines = (" ".join(WORDS[start:] + WORDS[:start]).lower() for start in range(10))
    ImageDraw.Draw(image).multiline_text((20, 20), "\n".join(lines), font_size=22)
    return image


@pytest.mark.parametrize(
    "make",
    [
        prose,
        lambda: Image.new("L", (400, 300), "white"),
        lambda: Image.new("L", (1, 1)),
        lambda: Image.new("L", (5000, 2)),
        lambda: Image.fromarray(np.random.default_rng(1).integers(0, 256, (300, 300), np.uint8)),
        lambda: draw(make_puzzle(words=[], letters="•")).image,
    ],
    ids=["prose", "white", "one pixel", "a strip", "noise", "dots"],
)
def test_a_picture_with_no_grid_is_refused_with_advice(make):
    assert refusal(make(), TYPED).code == "unreadable_picture"


@pytest.mark.parametrize("letters", ["אבגדהוזחטכלמנסעפצקרשת", "აბგდევზთიკლმნოპჟრსტუფქღყშ"])
def test_an_unknown_script_is_refused(letters):
    image = draw(make_puzzle(words=[], letters=letters)).image
    assert refusal(image, letters[:4].encode()).code == "unreadable_picture"


def test_a_grid_beyond_the_largest_axis_is_refused():
    assert refusal(draw(PUZZLE).image, max_axis=8).code == "bad_dimensions"


def test_places_are_those_of_the_picture_as_viewers_show_it():
    sheet = draw(PUZZLE)
    exif = Image.Exif()
    exif[0x0112] = 6  # "turn clockwise to view"
    data = encode(sheet.image.rotate(90, expand=True), exif=exif)
    assert Image.open(io.BytesIO(data)).size != sheet.image.size
    picture = wordsearch.read(data, words=TYPED).picture
    assert (picture.width, picture.height) == sheet.image.size
    assert np.abs(picture.cells[2][7].centre - sheet.centres[2, 7]).max() < 4
