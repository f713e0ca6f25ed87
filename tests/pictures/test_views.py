"""Grids that one look would misread, and pictures that show no word search."""

import random
import re
from collections import Counter

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from tests.pictures import scenes
from tests.pictures.making import Puzzle, draw, load_font, make_puzzle, rows_of
from tests.pictures.tally import tally
from tests.pictures.test_reading import PUZZLE, read, refusal, warnings_of
from wordsearch.pictures import pipeline
from wordsearch.pictures.alphabets import MARKS, SHAPES, outputs_of
from wordsearch.pictures.chances import Hints, chances_of
from wordsearch.pictures.doubt import doubts_about, settle
from wordsearch.pictures.grid import Sightings, look_for_grids
from wordsearch.pictures.letters import Outputs
from wordsearch.pictures.look_alikes import with_look_alikes
from wordsearch.pictures.views import Views, channels_of


@pytest.mark.parametrize("kind", scenes.PUZZLES)
def test_random_pictures_of_each_kind_are_read(kind):
    drawn = map(scenes.PUZZLES[kind], range(3))
    counts = sum((tally(data, puzzle.rows, puzzle.places) for puzzle, data in drawn), Counter())
    assert (counts["exact"], counts["silent"]) == (3, 0)
    assert counts["read"] >= 0.95 * counts["words"]


@pytest.mark.parametrize(
    ("scene", "seed"),
    [(scenes.game, 7032), (scenes.typed_rows, 7043)],
    ids=["two strips that share a letter", "typed rows that nearly make columns"],
)
def test_pictures_that_can_fool_one_reading(scene, seed):
    puzzle, data = scene(seed)
    counts = tally(data, puzzle.rows, puzzle.places)
    assert (counts["exact"], counts["read"]) == (1, counts["words"])


@pytest.mark.parametrize("kind", scenes.LOOK_ALIKES)
def test_what_only_looks_like_a_word_search_is_refused(kind):
    image = scenes.boxed(scenes.LOOK_ALIKES[kind](random.Random(1))).image
    assert refusal(image, digits="sudoku" in kind).code == "unreadable_picture"


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        ("crossword", "a crossword"),
        ("solved sudoku", "a sudoku"),
        ("alphabet chart", "an alphabet"),
    ],
)
def test_the_refusal_names_what_the_picture_shows(kind, name):
    image = scenes.boxed(scenes.LOOK_ALIKES[kind](random.Random(1))).image
    assert f"seems to show {name}" in refusal(image, digits=True).message


def test_no_row_is_lost_to_faint_ruled_lines():
    puzzle = make_puzzle(size=(17, 17))
    sheet = draw(puzzle, pitch=(50, 50), size=32)
    pen = ImageDraw.Draw(sheet.image)
    for centre in sheet.centres.reshape(-1, 2):
        pen.rectangle([*centre - 25, *centre + 25], outline=(225, 225, 225))
    reading = read(sheet.image.resize([2 * side for side in sheet.image.size]))
    assert rows_of(reading) == puzzle.rows
    assert not warnings_of(reading, "uncertain_edge")


def test_a_blank_cell_in_a_row_that_the_lattice_misses():
    rows = [*PUZZLE.rows[:-1], f"{PUZZLE.rows[-1][:4]}.{PUZZLE.rows[-1][5:]}"]
    sheet = draw(Puzzle(rows, {}))
    y = round(sheet.centres[-1, 0, 1])
    band = (0, y - 22, sheet.image.width, y + 22)
    sheet.image.paste(ImageOps.invert(sheet.image.crop(band)), band)
    reading = read(sheet.image, b"DIXQ")
    assert re.fullmatch("".join(rows), "".join(rows_of(reading)))  # the blank may be any letter
    assert ((9, 4),) in [each.cells for each in reading.warnings]


def test_letters_that_touch_ruled_lines():
    assert rows_of(read(draw(PUZZLE, lines="ruled", pitch=(24, 25)).image)) == PUZZLE.rows


@pytest.mark.parametrize(
    ("ink", "paper"),
    [((128, 128, 128), (0, 255, 255)), ((255, 0, 0), (0, 130, 0))],
    ids=["grey on cyan", "red on a green that is as dark"],
)
def test_letters_that_differ_from_their_page_mostly_in_colour(ink, paper):
    puzzle = make_puzzle(letters="IIILJTACEGO")
    mask = draw(puzzle, small_letters=True).image.convert("L")
    image = Image.composite(*(Image.new("RGB", mask.size, each) for each in (paper, ink)), mask)
    reading = read(image)
    assert rows_of(reading) == puzzle.rows
    assert not warnings_of(reading, "uncertain_letter")


def test_a_cell_that_shows_another_letter_in_another_colour_is_in_doubt():
    puzzle = make_puzzle(words=[], letters="ACDKMNSTUVXYZ")
    puzzle.rows[4] = f"{puzzle.rows[4][:4]}F{puzzle.rows[4][5:]}"
    sheet = draw(puzzle, font="ubuntm", size=32)
    red = draw(Puzzle([row.replace("F", "E") for row in puzzle.rows], {}), font="ubuntm", size=32)
    black = sheet.image.convert("L")
    image = Image.merge("RGB", [black, *[red.image.convert("L")] * 2])
    [warning] = warnings_of(read(image), "uncertain_letter")
    assert warning.cells == ((4, 4),)
    assert {rows_of(read(image))[4][4], warning.alternatives[0]} == {"E", "F"}


def test_one_view_that_is_sure_of_another_letter_leaves_the_cell_in_doubt():
    usual, dissenting = (outputs_for([{letter: 1}, *[{"F": 1}] * 5]) for letter in "FE")
    cells = np.full((6, 32, 32), 255, np.uint8)
    cells[:, 8:24, 14:18] = 0
    views = Views(usual, cells, [usual] * 5 + [dissenting])
    grid = settle(chances_of(views, np.ones((1, 6), bool), Hints()))
    assert [(each.cells, each.alternatives) for each in doubts_about(grid)] == [(((0, 0),), ("E",))]


def look_at(image):
    return look_for_grids(channels_of(np.asarray(image))).grids[0]


@pytest.mark.parametrize(
    ("words", "height", "codes"),
    [(PUZZLE.rows[-1][:6], 10, []), (PUZZLE.rows[0][:6], 9, ["uncertain_edge"])],
    ids=["a word in the last row", "no word there"],
)
def test_the_list_decides_between_two_looks_of_different_sizes(monkeypatch, words, height, codes):
    short, whole = (draw(Puzzle(PUZZLE.rows[:count], {})).image for count in (9, 10))
    sightings = Sightings([look_at(short), look_at(whole)])
    monkeypatch.setattr(pipeline, "look_for_grids", lambda _: sightings)
    monkeypatch.setattr(pipeline, "typed_grid", lambda *_: None)
    reading = read(whole, words.encode())
    assert rows_of(reading) == PUZZLE.rows[:height]
    assert [each.code for each in reading.warnings] == codes


def typed(rows):
    image = Image.new("RGB", (420, 420), "white")
    ImageDraw.Draw(image).multiline_text(
        (30, 30), "\n".join(rows), "black", load_font("notos", 24), spacing=10
    )
    return image


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_rows_in_a_proportional_font(case):
    reading = read(typed(map(case, PUZZLE.rows)))
    assert rows_of(reading) == PUZZLE.rows
    assert reading.warnings == ()


def test_a_typed_row_that_lacks_a_letter_is_in_doubt():
    rows = [*PUZZLE.rows[:3], PUZZLE.rows[3][1:], *PUZZLE.rows[4:]]
    reading = read(typed(rows), b"UNFORGETTABLE")
    doubted = {each.cells[0] for each in warnings_of(reading, "uncertain_letter")}
    assert doubted == {(3, col) for col in range(10)}


def test_cyrillic_rows_are_not_taken_for_latin_ones():
    rows = make_puzzle(words=[], letters="АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЭЮЯ").rows
    assert refusal(typed(rows)).code == "unreadable_picture"


def test_an_unclear_cell_takes_the_letter_of_the_clear_cells_that_it_looks_like():
    cells = np.full((9, 32, 32), 255, np.uint8)
    cells[:5, 8:24, 14:18] = cells[5:, 14:18, 8:24] = 0
    chances = np.array([(0.4, 0.6), *[(1, 0)] * 4, *[(0, 1)] * 4], np.float32)
    assert 0.5 < with_look_alikes(chances, cells)[0, 0] < 0.9


def outputs_for(cells):
    """What the model gives for cells, from the chances of their characters."""
    shapes, marks = np.zeros((len(cells), len(SHAPES))), np.zeros((len(cells), len(MARKS)))
    for index, cell in enumerate(cells):
        for character, chance in cell.items():
            shape, mark = outputs_of(character)
            shapes[index, shape] += chance
            marks[index, mark] += chance
    return Outputs(shapes, marks, marks)


def letters_chosen(cells):
    chances = chances_of(Views(outputs_for(cells), None), np.ones((1, len(cells)), bool), Hints())
    return "".join(chances.letters[index] for index in chances.table[0].argmax(axis=1))


def test_one_mistaken_rare_letter_does_not_vouch_for_the_next():
    unsure = [{"É": 0.85, "E": 0.15}] * 2
    assert letters_chosen([*unsure, {"R": 1}, {"G": 1}]) == "EERG"
    assert letters_chosen([*unsure, {"É": 1}, {"É": 1}]) == "ÉÉÉÉ"


def test_clear_accents_speak_for_other_accents_from_the_second_on():
    unsure = {"É": 0.85, "E": 0.15}
    assert letters_chosen([unsure, {"Ç": 1}, {"R": 1}, {"G": 1}]) == "EÇRG"
    assert letters_chosen([unsure, {"Ç": 1}, {"À": 1}, {"Ô": 1}]) == "ÉÇÀÔ"


@pytest.mark.parametrize("font", ["figo", "ubuntubo", "notos"])
@pytest.mark.parametrize("letters", ["ABDEGHNORSUÄÖÜÑÉ", "БГДЕЁЖИЙЛПЯ"])
def test_capitals_keep_their_accents(font, letters):
    puzzle = make_puzzle(size=(12, 12), words=[], letters=letters)
    assert rows_of(read(draw(puzzle, font=font).image)) == puzzle.rows


def test_one_i_without_its_dot_does_not_make_a_grid_turkish():
    assert letters_chosen([{each: 1} for each in "ıidrg"]) == "IIDRG"
    assert letters_chosen([{each: 1} for each in "ıidrğ"]) == "IİDRĞ"
