"""Random pictures of each kind that people send. A function takes a seed and the fonts to draw in.

It gives the puzzle, or None if the picture shows none, and the picture's file.
"""

import calendar
import random
from string import ascii_uppercase

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from tests.pictures.making import (
    FONTS,
    WORDS,
    Sheet,
    draw,
    encode,
    load_font,
    make_puzzle,
    photograph,
    stroke,
)

GREEK = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"
_GREEK_SEA = "ΘΑΛΑΣΣΑ ΚΑΡΑΒΙ ΔΕΛΦΙΝΙ ΚΥΜΑ ΠΕΛΑΓΟΣ ΛΙΜΑΝΙ ΨΑΡΑΣ ΠΥΞΙΔΑ ΑΓΚΥΡΑ ΝΗΣΙ ΦΑΡΟΣ ΠΛΩΡΗ"
_STATES = "Illinois Iowa Idaho Indiana Ohio Oregon Alaska Hawaii Maine Utah Texas Florida Virginia"
# For each language: its accented letters, and words that have them.
_ACCENTED = (
    ("Ñ", "MONTAÑA NIÑO ARAÑA SUEÑO PLAYA OTOÑO CABAÑA BOSQUE PIEDRA LLUVIA"),
    ("ÄÖÜ", "BRÜCKE KÄSE LÖWE MÖWE FRÜHLING HAUS GARTEN BÄCKER WOLKE SCHULE"),
    ("ÀÂÇÈÉÊÎÔ", "ÉCOLE FORÊT GARÇON RIVIÈRE CHÂTEAU HÔTEL MAISON JARDIN SOLEIL ÉTOILE"),
    ("ÅÄÖ", "FÅGEL BJÖRN RÄVEN SKOG BLÅBÄR STRAND SOMMAR VINTER SNÖGUBBE ÄPPLE"),
    ("ĄĆĘŁŃÓŚŹŻ", "ŻÓŁW GĘSI KOŃ MOTYL WĄŻ ŚLIMAK KRÓLIK BOCIAN PAJĄK ŁABĘDŹ"),
    ("ÁČÉĚÍŘŠŮÝŽ", "KOČKA MEDVĚD ŽÁBA LIŠKA KŮZLE ZAJÍC JEŽEK KŘEČEK MOTÝL VEVERKA"),
    ("ÁÂÃÇÉÊÍÓÕ", "CORAÇÃO LIMÃO MAÇÃ ÁGUA PÊSSEGO CAFÉ FEIJÃO BANANA AÇÚCAR TOMATE"),
)
_WITHOUT_GREEK = ("spacemo",)
_HIGHLIGHTERS = ((255, 240, 70), (120, 235, 90), (255, 130, 190), (255, 170, 60), (110, 200, 250))
_PENS = ((30, 50, 150), (210, 30, 40), (20, 120, 60), (50, 50, 50), (120, 120, 120))
_BRIGHT = ((230, 40, 40), (33, 150, 243), (60, 160, 70), (150, 60, 190), (240, 130, 20))
# A game's page, its tiles and its letters.
_THEMES = (
    ((250, 250, 250), (250, 250, 250), (30, 30, 30)),
    ((0, 255, 255), (0, 255, 255), (110, 110, 110)),
    ((20, 25, 50), (45, 55, 95), (255, 255, 255)),
    ((60, 110, 50), (40, 85, 35), (235, 235, 225)),
    ((120, 70, 30), (240, 205, 140), (70, 35, 10)),
    ((255, 225, 235), (255, 255, 255), (170, 30, 110)),
    ((70, 140, 220), (255, 255, 255), (20, 40, 90)),
    ((0, 0, 0), (0, 0, 0), (70, 230, 90)),
)


def _puzzle(chance, words=WORDS, letters=ascii_uppercase):
    size = chance.randint(9, 18), chance.randint(9, 18)
    listed = chance.sample(words, chance.randint(5, min(size[0], len(words))))
    return make_puzzle(chance.randrange(10**6), size, listed, letters)


def _sheet(puzzle, chance, fonts, **style):
    lines = chance.choice([None, None, "frame", "frame", "ruled", "tiles"])
    step = chance.randint(42 if lines in ("ruled", "tiles") else 34, 54)
    return draw(
        puzzle,
        font=chance.choice(fonts),
        pitch=(step, round(step * chance.uniform(0.95, 1.2))),
        size=chance.randint(22, 29),
        lines=lines,
        beside=chance.random() < 0.4,
        **style,
    )


def _photographed_or_scanned(sheet, chance):
    if chance.random() < 0.55:
        turn = chance.choice([0, 0, 0, 90, 180, 270]) + chance.uniform(-25, 25)
        photo = photograph(sheet, chance.randrange(10**6), turn=turn, blur=chance.uniform(0.5, 1.2))
        return encode(photo.image, quality=chance.randint(60, 90))
    return _saved(sheet.image, chance, chance.uniform(0.55, 1.2))


def _saved(image, chance, zoom):
    image = image.resize([round(side * zoom) for side in image.size], Image.LANCZOS)
    if chance.random() < 0.4:
        return encode(image, quality=chance.randint(70, 95))
    return encode(image, "PNG", compress_level=1)


def page(seed, fonts=FONTS):
    chance = random.Random(f"page {seed}")
    puzzle = _puzzle(chance)
    solved = chance.sample(list(puzzle.places), 3)
    sheet = _sheet(
        puzzle,
        chance,
        fonts,
        small_letters=chance.random() < 0.2,
        tick_boxes=chance.random() < 0.15,
        ringed=solved if chance.random() < 0.15 else (),
        highlighted=solved if chance.random() < 0.15 else (),
    )
    if chance.random() < 0.07:
        sheet.image = sheet.image.point(lambda level: 255 - 0.9 * level)
    return puzzle, _photographed_or_scanned(sheet, chance)


def marked(seed, fonts=FONTS):
    """A page that was solved by hand, so that the edges of strokes and rings cross letters."""
    chance = random.Random(f"marked {seed}")
    puzzle = _puzzle(chance)
    sheet = _sheet(puzzle, chance, fonts, small_letters=chance.random() < 0.15)
    tool = chance.choice(["highlighter", "highlighter", "ring", "ring", "line"])
    colour = chance.choice(_HIGHLIGHTERS if tool == "highlighter" else _PENS)
    for cells in chance.sample(list(puzzle.places.values()), chance.randint(3, 5)):
        drift = np.array([chance.gauss(0, 4), chance.gauss(0, 4)])
        path = [sheet.centres[cell] + drift + chance.gauss(0, 1.2) for cell in cells]
        width = {"highlighter": chance.randint(12, 28), "ring": chance.randint(28, 38), "line": 2}
        ink = Image.new("RGB", sheet.image.size, "white")
        stroke(ink, path, colour, width[tool])
        if tool == "ring":
            stroke(ink, path, "white", width[tool] - 4)
        sheet.image = ImageChops.multiply(sheet.image, ink.filter(ImageFilter.GaussianBlur(0.6)))
    return puzzle, _photographed_or_scanned(sheet, chance)


def game(seed, fonts=FONTS):
    """A screenshot with coloured tiles, found words in white, and a list in two close columns."""
    chance = random.Random(f"game {seed}")
    puzzle = _puzzle(chance, _STATES.upper().split())
    paper, tile, ink = chance.choice(_THEMES)
    font, pitch, size = chance.choice(fonts), chance.randint(40, 56), chance.randint(20, 28)
    height, width = len(puzzle.rows), len(puzzle.rows[0])
    image = Image.new("RGB", (width * pitch + 60, height * pitch + 400), paper)
    pen = ImageDraw.Draw(image)
    centres = (np.moveaxis(np.mgrid[:height, :width][::-1], 0, 2) + 0.5) * pitch + (30, 90)
    half, radius = pitch / 2 - chance.randint(1, 5), chance.choice([0, 6, pitch // 2 - 6])
    for centre in centres.reshape(-1, 2):
        pen.rounded_rectangle([*centre - half, *centre + half], radius, tile)

    found, has_bands = set(), chance.random() < 0.4
    for cells in chance.sample(list(puzzle.places.values()), chance.randint(0, 5)):
        colour, path = chance.choice(_BRIGHT), [centres[cell] for cell in cells]
        found.update(cells)
        if has_bands:
            stroke(image, path, colour, round(0.75 * pitch))
        for centre in [] if has_bands else path:
            pen.rounded_rectangle([*centre - half, *centre + half], radius, colour)
    case, face = str.lower if chance.random() < 0.25 else str.upper, load_font(font, size)
    for (row, col), letter in np.ndenumerate([list(row) for row in puzzle.rows]):
        colour = "white" if (row, col) in found else ink
        pen.text(tuple(centres[row, col]), case(letter), colour, face, "mm")

    pen.rectangle([0, height * pitch + 105, *image.size], tile)
    pen.text((30, 20), "Level 12    03:41", ink if paper == tile else tile, face)
    face, case = load_font(font, 22), chance.choice([str.upper, str.title])
    words = list(map(case, puzzle.places))
    second_column = max(map(face.getlength, words[::2])) + chance.randint(10, 30)
    for index, word in enumerate(words):
        corner = 40 + index % 2 * second_column, height * pitch + 120 + index // 2 * 32
        pen.text(corner, word, ink, face)
    return puzzle, _saved(image, chance, chance.uniform(0.6, 1.1))


def small(seed, fonts=FONTS):
    """A thumbnail whose capitals are 6 to 9 pixels high."""
    chance = random.Random(f"small {seed}")
    puzzle = _puzzle(chance)
    step, lines = chance.randint(32, 42), chance.choice([None, None, "frame", "ruled"])
    sheet = draw(puzzle, font=chance.choice(fonts), pitch=(step, step), size=22, lines=lines)
    return puzzle, _saved(sheet.image, chance, chance.uniform(0.4, 0.58))


def typed_rows(seed, fonts=FONTS):
    """Rows as a word processor shows them, with or without spaces. Most fonts give no columns."""
    chance = random.Random(f"typed_rows {seed}")
    puzzle = _puzzle(chance)
    face, gap = load_font(chance.choice(fonts), 24), chance.choice(["", "", " ", "  "])
    lines = ["At sea", "", *map(gap.join, puzzle.rows), "", *map(str.title, puzzle.places)]
    step = chance.randint(28, 42)
    image = Image.new("RGB", (900, 60 + step * len(lines)), "white")
    for index, line in enumerate(lines):
        ImageDraw.Draw(image).text((40, 30 + step * index), line, "black", face)
    return puzzle, _saved(image, chance, chance.uniform(0.6, 1.1))


def greek(seed, fonts=FONTS):
    chance = random.Random(f"greek {seed}")
    puzzle = _puzzle(chance, _GREEK_SEA.split(), GREEK)
    sheet = _sheet(puzzle, chance, [each for each in fonts if each not in _WITHOUT_GREEK])
    return puzzle, _photographed_or_scanned(sheet, chance)


def accented(seed, fonts=FONTS):
    """Accented letters stand in the filler too, or only in the hidden words."""
    chance = random.Random(f"accented {seed}")
    letters, words = _ACCENTED[seed % len(_ACCENTED)]
    puzzle = _puzzle(chance, words.split(), ascii_uppercase + chance.choice([letters, letters, ""]))
    sheet = _sheet(puzzle, chance, fonts, small_letters=chance.random() < 0.25)
    return puzzle, _photographed_or_scanned(sheet, chance)


def no_puzzle(seed, fonts=FONTS):
    chance = random.Random(f"no_puzzle {seed}")
    kind = list(LOOK_ALIKES.values())[seed % len(LOOK_ALIKES)]
    return None, _photographed_or_scanned(boxed(kind(chance), chance.choice(fonts)), chance)


def boxed(rows, font="figo"):
    """A table of the rows' cells. A `#` is a black square, and a `.` has no box."""
    image = Image.new("RGB", (46 * max(map(len, rows)) + 120, 46 * len(rows) + 120), "white")
    pen, face = ImageDraw.Draw(image), load_font(font, 27)
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            box = np.array([x, y, x + 1, y + 1]) * 46 + 60
            if cell != ".":
                pen.rectangle(box.tolist(), "black" if cell == "#" else None, "black")
                pen.text(tuple(box[:2] + 23), cell, "black", face, "mm")
    return Sheet(image, np.zeros((1, 1, 2)))


def _crossword(chance, is_black):
    side = chance.choice([9, 11, 13, 15])
    rows = [chance.choices(ascii_uppercase, k=side) for _ in range(side)]
    for row, col in np.ndindex(side, side):
        if is_black(row, col):
            rows[row][col] = rows[-1 - row][-1 - col] = "#"
    return rows


def _criss_cross(chance):
    rows = [["."] * 16 for _ in range(16)]
    for at, word in zip(range(0, 16, 2), chance.sample(WORDS, 8), strict=True):
        across, down = chance.randrange(9), chance.randrange(9)
        rows[at][across : across + len(word)] = word
        for row, letter in enumerate(chance.choice(WORDS), down):
            rows[row][at] = letter
    return rows


def _sudoku(chance, share):
    digits = chance.sample("123456789", 9)
    solved = [[digits[(3 * row + row // 3 + col) % 9] for col in range(9)] for row in range(9)]
    return [[each if chance.random() < share else " " for each in row] for row in solved]


def _chart(chance):
    width = chance.randint(4, 7)
    return [ascii_uppercase[start : start + width] for start in range(0, 26, width)]


def _month(chance):
    weeks = calendar.monthcalendar(2024, chance.randint(1, 12))
    return ["MTWTFSS", *([str(day or " ") for day in week] for week in weeks)]


LOOK_ALIKES = {
    "crossword": lambda chance: _crossword(chance, lambda *_: chance.random() < 0.09),
    "cryptic crossword": lambda chance: _crossword(
        chance, lambda row, col: row * col % 2 or chance.random() < 0.04
    ),
    "criss-cross": _criss_cross,
    "sudoku": lambda chance: _sudoku(chance, chance.uniform(0.3, 0.7)),
    "solved sudoku": lambda chance: _sudoku(chance, 1),
    "alphabet chart": _chart,
    "calendar": _month,
}
PUZZLES = {
    "pages": page,
    "marked by hand": marked,
    "games": game,
    "small": small,
    "typed rows": typed_rows,
    "Greek": greek,
    "accented": accented,
}
