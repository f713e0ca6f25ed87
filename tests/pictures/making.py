"""Draws puzzle pages, and spoils them as cameras, scanners and solvers do.

The fonts are those of pymupdf-fonts, none of which the letter model was trained on.
"""

import io
import random
from dataclasses import dataclass
from string import ascii_uppercase

import cv2
import numpy as np
import pymupdf_fonts
from PIL import Image, ImageDraw, ImageFont

FONTS = ("figo", "figbo", "ubuntu", "ubuntubo", "ubuntm", "cascadia", "spacemo", "notos", "notosbo")
_SEA = (
    "ANCHOR BEACON COMPASS DOLPHIN FERRY GALLEY HARBOUR ISLAND JETTY KAYAK LAGOON MAST NAVY OCEAN "
    "PIRATE QUAY RUDDER SAILOR TIDE VOYAGE WHALE YACHT ZEPHYR"
)
WORDS = _SEA.split()
_STEPS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


@dataclass
class Puzzle:
    rows: list[str]  # a blank is a full stop
    places: dict[str, list[tuple[int, int]]]


@dataclass
class Sheet:
    image: Image.Image
    centres: np.ndarray  # by row and column: x and y


def make_puzzle(seed=1, size=(10, 10), words=WORDS[:6], letters=ascii_uppercase, shape=None):
    chance = random.Random(seed)
    height, width = size
    cells = [(row, col) for row in range(height) for col in range(width)]
    grid = {cell: None for cell in cells if shape is None or shape(*cell)}
    places = {}
    for word in words:
        for _ in range(10_000):  # a word that has no room is left out
            (row, col), (down, right) = chance.choice(cells), chance.choice(_STEPS)
            line = [(row + down * at, col + right * at) for at in range(len(word))]
            if all(grid.get(cell, "") in (None, word[at]) for at, cell in enumerate(line)):
                grid.update(zip(line, word, strict=True))
                places[word] = line
                break
    rows = [
        "".join(grid.get((row, col), ".") or chance.choice(letters) for col in range(width))
        for row in range(height)
    ]
    return Puzzle(rows, places)


def draw(
    puzzle,
    *,
    font="figo",
    pitch=(44, 44),
    size=28,
    lines=None,
    listed=None,
    beside=False,
    small_letters=False,
    tick_boxes=False,
    ringed=(),
    highlighted=(),
):
    """A page with a title, the grid and its list. `lines` is "frame", "ruled" or "tiles"."""
    listed = list(puzzle.places) if listed is None else listed
    height, width = len(puzzle.rows), len(puzzle.rows[0])
    corner = np.array([60, 110])
    far = corner + np.multiply(pitch, (width, height))
    per_column = len(listed) if beside else -(-len(listed) // 3)
    list_corner = (far[0] + 50, 120) if beside else (70, far[1] + 40)
    page = max(far[0] + (280 if beside else 60), 640), max(far[1], list_corner[1] + 32 * per_column)
    image = Image.new("RGB", (page[0], page[1] + 50), "white")
    pen = ImageDraw.Draw(image)
    centres = corner + (np.moveaxis(np.mgrid[:height, :width][::-1], 0, 2) + 0.5) * pitch

    ends = {word: (centres[each[0]], centres[each[-1]]) for word, each in puzzle.places.items()}
    for word in highlighted:
        stroke(image, ends[word], (255, 235, 90), 0.8 * min(pitch))
    for word in ringed:
        ring = Image.new("L", image.size)
        stroke(ring, ends[word], 255, 0.85 * min(pitch))
        stroke(ring, ends[word], 0, 0.85 * min(pitch) - 4)
        image.paste((30, 50, 140), mask=ring)
    if lines == "frame":
        pen.rectangle([*corner - 6, *far + 6], outline="black", width=3)
    face = load_font(font, size)
    for (row, col), letter in np.ndenumerate([list(row) for row in puzzle.rows]):
        if letter == ".":
            continue
        centre, half = centres[row, col], np.divide(pitch, 2)
        if lines == "ruled":
            pen.rectangle([*centre - half, *centre + half], outline="black")
        if lines == "tiles":
            pen.rounded_rectangle([*centre - half + 3, *centre + half - 3], 6, None, "black", 2)
        pen.text(tuple(centre), letter.lower() if small_letters else letter, "black", face, "mm")

    pen.text((60, 30), "At sea", "black", load_font(font, 40))
    for index, word in enumerate(listed):
        x, y = np.add(list_corner, (190 * (index // per_column), 32 * (index % per_column)))
        if tick_boxes:
            pen.rectangle([x - 22, y + 5, x - 8, y + 19], outline="black", width=2)
        pen.text((x, y), word.lower() if small_letters else word, "black", load_font(font, 20))
    return Sheet(image, centres)


def load_font(name, size):
    file = io.BytesIO(pymupdf_fonts.myfont(name)) if name in FONTS else name
    return ImageFont.truetype(file, size)


def stroke(image, path, colour, width):
    pen = ImageDraw.Draw(image)
    pen.line([tuple(point) for point in path], colour, round(width), joint="curve")
    for end in (path[0], path[-1]):
        pen.circle(tuple(end), width / 2, colour)


def photograph(sheet, seed=1, *, turn=0.0, slant=0.08, curve=0.015, shadow=0.45, blur=0.8, grain=4):
    """The sheet on a table: bent, at a slant, turned by `turn` degrees, and partly in shade."""
    chance = np.random.default_rng(seed)
    size = np.array(sheet.image.size)
    side = round(1.1 * np.hypot(*size))

    def sag(x):
        return curve * size[1] * np.sin(x / size[0] * 4)

    x, y = np.meshgrid(*(np.arange(each, dtype=np.float32) for each in size))
    bent = cv2.remap(
        np.asarray(sheet.image), x, (y + sag(x)).astype(np.float32), 1, None, cv2.BORDER_REPLICATE
    )
    centres = sheet.centres.reshape(-1, 2).copy()
    centres[:, 1] -= sag(centres[:, 0])

    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size
    moved = corners - size / 2 + chance.uniform(-slant, slant, (4, 2)) * size
    moved = moved @ cv2.getRotationMatrix2D((0, 0), turn, 1)[:, :2].T + side / 2
    view = cv2.getPerspectiveTransform(np.float32(corners), np.float32(moved))
    pixels = cv2.warpPerspective(bent, view, (side, side), borderValue=(130, 90, 50))
    light = cv2.resize(1 - shadow * chance.random((3, 3), np.float32), (side, side))
    edge = round(side * chance.uniform(0.35, 0.65))
    light[:, edge:] *= 1 - shadow / 2
    pixels = cv2.GaussianBlur(pixels * cv2.blur(light, (15, 1))[..., None], (0, 0), blur)
    pixels += grain * chance.standard_normal((side, side, 1), np.float32)
    centres = cv2.perspectiveTransform(centres[None], view).reshape(sheet.centres.shape)
    return Sheet(Image.fromarray(pixels.clip(0, 255).astype(np.uint8)), centres)


def encode(image, kind="JPEG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def rows_of(reading):
    return ["".join(cell or "." for cell in row) for row in reading.puzzle.grid.rows()]
