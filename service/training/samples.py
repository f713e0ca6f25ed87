"""Makes training samples: small grids are drawn, marked, spoiled and then cut into cells."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from training.fonts import CAP_HEIGHT, GLYPH_SIZE, Font
from wordsearch.pictures.alphabets import (
    ALPHABETS,
    EMPTY,
    FOREIGN,
    POSE_COUNT,
    SHAPES,
    outputs_of,
)
from wordsearch.pictures.cells import LETTER_HEIGHT, Floats, Pixels, cut_cells

IGNORED = -100  # a label that the loss leaves out
SIDE = 4  # cells along each side of a grid
CUTS = 2  # of each grid, since cutting is much cheaper than drawing

# How often each of ALPHABETS is drawn, and last how often a foreign script is.
_ALPHABET_SHARES = (0.46, 0.17, 0.07, 0.05, 0.10, 0.07, 0.04, 0.04)
_FOREIGN_SCRIPTS = (
    (0x0531, 0x0556),  # Armenian
    (0x05D0, 0x05EA),  # Hebrew
    (0x0628, 0x063A),  # Arabic
    (0x0905, 0x0939),  # Devanagari
    (0x0E01, 0x0E2E),  # Thai
    (0x10D0, 0x10F0),  # Georgian
    (0x3041, 0x3093),  # hiragana
    (0x30A1, 0x30F3),  # katakana
    (0x4E00, 0x5200),  # Chinese
    (0xAC00, 0xB000),  # Korean
)


class Samples(NamedTuple):
    cells: Floats
    labels: NDArray[np.int64]  # for each cell its shape, mark and pose


class _Source(NamedTuple):
    """Characters to draw, and the fonts that have them."""

    common: str
    rare: str
    fonts: list[Font]
    chances: NDArray[np.float64]
    foreign: bool


class SampleMaker:
    def __init__(self, fonts: Sequence[Font], seed: int) -> None:
        self._random = np.random.default_rng(seed)
        self._known = [_source(each.common, each.rare, fonts) for each in ALPHABETS]
        scripts = ("".join(map(chr, range(first, last + 1))) for first, last in _FOREIGN_SCRIPTS)
        foreign = (_source(script, "", fonts, foreign=True) for script in scripts)
        self._foreign = [source for source in foreign if source.fonts]

    def make(self, count: int) -> Samples:
        """About `count` samples, shuffled."""
        grids = [cut for _ in range(count // (CUTS * SIDE**2)) for cut in self._grid()]
        cells, labels = (np.concatenate(part) for part in zip(*grids, strict=True))
        order = self._random.permutation(len(cells))
        return Samples(cells[order], labels[order])

    def _grid(self) -> Iterator[Samples]:
        random = self._random
        choice = random.choice(len(_ALPHABET_SHARES), p=_ALPHABET_SHARES)
        if choice < len(self._known) or not self._foreign:
            source = self._known[choice % len(self._known)]
        else:
            source = self._foreign[random.integers(len(self._foreign))]
        pitch = CAP_HEIGHT * random.uniform(1.3, 2.7) * np.array([random.uniform(0.85, 1.15), 1])
        if random.random() < 0.12:
            pitch[0] = CAP_HEIGHT * random.uniform(0.8, 1.3)  # typed with no spaces between
        steps = np.stack(np.meshgrid(range(SIDE), range(SIDE)), axis=2).reshape(-1, 2)
        places = np.rint(steps * pitch).astype(int) + GLYPH_SIZE // 2
        ink, centres, labels = _draw_letters(source, places, random)
        ink = _add_marks(ink, places, pitch, labels[:, 0] == SHAPES.index(EMPTY), random)
        # Little can be learned from a blur, so it is mostly spent on the commonest alphabet.
        page, zoom = _photograph(ink, random, blurred=random.random() < (0.1 if choice else 0.28))
        for _ in range(CUTS):
            error = random.normal(0, CAP_HEIGHT * random.uniform(0.01, 0.07), centres.shape)
            axes = _axes(random, small_letters=source.common.islower()) * zoom
            points = (centres + error + 0.5) * zoom - 0.5
            cut = Samples(cut_cells(page, points, np.tile(axes, (SIDE**2, 1, 1))), labels.copy())
            _turn_some(*cut, random)
            yield cut


def _source(common: str, rare: str, fonts: Sequence[Font], *, foreign: bool = False) -> _Source:
    able = [font for font in fonts if font.characters.issuperset(common)]
    weights = np.array([font.weight for font in able])
    return _Source(common, rare, able, weights / weights.sum(), foreign)


def _draw_letters(
    source: _Source, places: NDArray[np.int_], random: Generator
) -> tuple[Pixels, Floats, NDArray[np.int64]]:
    """The ink of a grid, the point at which to cut each cell, and each cell's labels."""
    font = source.fonts[random.choice(len(source.fonts), p=source.chances)]
    rare = [each for each in source.rare if each in font.characters]
    rare_share = min(0.2, len(rare) / 80)
    empty_share = 0.45 if random.random() < 0.12 else 0.0
    ink = np.zeros(places.max(axis=0)[::-1] + GLYPH_SIZE // 2, np.uint8)
    centres = places.astype(np.float32) - 0.5
    labels = np.full((len(places), 3), IGNORED)
    towards_ink = random.random()  # a lattice's point lies between the cell's middle and the ink's
    for index, (x, y) in enumerate(places - GLYPH_SIZE // 2):
        if random.random() < empty_share:
            labels[index, 0] = SHAPES.index(EMPTY)
            continue
        pool = rare if random.random() < rare_share else source.common
        character = pool[random.integers(len(pool))]
        glyph, drop = font.glyph(character)
        area = ink[y : y + GLYPH_SIZE, x : x + GLYPH_SIZE]
        np.maximum(area, glyph, out=area)
        usual_drop = 0.1 * CAP_HEIGHT if source.common.islower() else 0
        centres[index, 1] += towards_ink * drop + (1 - towards_ink) * usual_drop
        if source.foreign:
            labels[index, 0] = SHAPES.index(FOREIGN)
        else:
            labels[index] = (*outputs_of(character), 0)
    if random.random() < 0.15:  # ink that has spread
        ink[:] = cv2.addWeighted(ink, 0.4, cv2.dilate(ink, np.ones((3, 3), np.uint8)), 0.6, 0)
    return ink, centres, labels


def _add_marks(
    letters: Pixels,
    places: NDArray[np.int_],
    pitch: NDArray[np.float64],
    empty: NDArray[np.bool_],
    random: Generator,
) -> Pixels:
    """Adds ruled lines, drawings in empty cells, a solver's rings and strokes, and dirt."""
    marks = np.zeros_like(letters)
    if random.random() < 0.35 and pitch.min() > 1.3 * CAP_HEIGHT:
        shift = pitch / 2 + random.normal(0, 1.5, 2)
        strength, width = int(random.integers(60, 256)), int(random.integers(1, 4))
        framed = random.random() < 0.3
        for place in places[[0]] if framed else places:
            far = places[-1] if framed else place
            cv2.rectangle(
                marks, _point(place - pitch + shift), _point(far + shift), strength, width
            )
    for place in places[empty & (random.random(len(places)) < 0.5)]:
        centre = _point(place + random.normal(0, 14, 2))
        radii = _point(
            random.uniform(1, 4, 2) if random.random() < 0.3 else random.uniform(20, 70, 2)
        )
        start = random.uniform(0, 360)
        cv2.ellipse(marks, centre, radii, start, 0, 200, 255, int(random.integers(1, 5)))
    for _ in range(random.integers(1, 4) if random.random() < 0.4 else 0):
        np.maximum(marks, _solver_mark(marks.shape, places, pitch, random), out=marks)
    for _ in range(random.integers(5, 80) if random.random() < 0.12 else 0):
        centre = _point(random.uniform(0, marks.shape[::-1]))
        cv2.circle(marks, centre, int(random.integers(0, 3)), int(random.integers(80, 256)), -1)
    if random.random() < 0.12:
        np.maximum(marks, _smudges(marks.shape, random), out=marks)
    return np.asarray(255 - cv2.multiply(255 - letters, 255 - marks, scale=1 / 255), np.uint8)


def _smudges(shape: tuple[int, ...], random: Generator) -> Pixels:
    """Creases and stains."""
    marks = np.zeros(shape, np.uint8)
    for start in random.uniform(0, shape[::-1], (random.integers(3, 10), 2)):
        ends = _point(start), _point(start + random.normal(0, 18, 2))
        cv2.line(marks, *ends, int(random.integers(60, 230)), int(random.integers(1, 5)))
    return np.asarray(cv2.blur(marks, (3, 3)), np.uint8)


def _solver_mark(
    shape: tuple[int, ...], places: NDArray[np.int_], pitch: NDArray[np.float64], random: Generator
) -> Pixels:
    """A word ringed, highlighted or struck through."""
    mark = np.zeros(shape, np.uint8)
    first = places[random.integers(len(places))]
    last = first + random.integers(-1, 2, 2) * pitch * random.integers(2, 5)
    ends = [_point(end + random.normal(0, 2, 2)) for end in (first, last)]
    width = int(max(CAP_HEIGHT * 1.1, pitch.min() * random.uniform(0.6, 1.0)))
    kind = random.random()
    if kind < 0.55:
        cv2.line(mark, *ends, int(random.integers(90, 256)), width + int(random.integers(2, 7)))
        cv2.line(mark, *ends, int(random.choice([0, 0, 40])), width)
    elif kind < 0.85:
        cv2.line(mark, *ends, int(random.integers(25, 130)), width)
    else:
        cv2.line(mark, *ends, int(random.integers(80, 230)), int(random.integers(1, 4)))
    return mark


def _photograph(ink: Pixels, random: Generator, *, blurred: bool) -> tuple[Pixels, float]:
    """The page as a camera or a scanner might give it, and its size relative to `ink`."""
    page = 1 - ink.astype(np.float32) * np.float32(random.uniform(0.35, 1) / 255)
    blur = CAP_HEIGHT * (random.uniform(0.08, 0.23) if blurred else random.uniform(0.005, 0.06))
    page = cv2.GaussianBlur(page, (0, 0), blur, sigmaY=blur * random.uniform(0.75, 1.3))
    zoom = random.uniform(0.3, 0.6) if random.random() < 0.4 else random.uniform(0.6, 1)
    page = cv2.resize(page, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    if random.random() < 0.2:  # sharpened, as phones do
        page = 1.8 * page - 0.8 * cv2.GaussianBlur(page, (0, 0), random.uniform(0.8, 2.5))
    contrast = float(page.max() - page.min())
    if random.random() < 0.08 and not blurred and zoom > 0.6:  # a black and white scan
        page = np.where(page > page.max() - contrast * random.uniform(0.3, 0.55), 1, 1 - contrast)
    light = 1 - contrast * random.uniform(0, 0.3) * random.random((4, 4), np.float32)
    page = page * cv2.resize(light, page.shape[::-1])
    grain = random.uniform(0.05, 0.2) if random.random() < 0.15 else random.uniform(0, 0.04)
    noise = random.standard_normal(page.shape, np.float32)
    if random.random() < (0.7 if blurred else 0.3):  # a phone smooths its grain into blotches
        noise = cv2.GaussianBlur(noise, (0, 0), zoom * random.uniform(1, 4))
        noise *= random.uniform(0.01, 0.08) / noise.std()
    else:
        noise *= grain
    page = np.clip((page + contrast * noise) * random.uniform(150, 270), 0, 255)
    pixels = page.astype(np.uint8)
    if random.random() < 0.4:
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(random.integers(35, 90))]
        jpeg = cv2.imencode(".jpg", pixels, quality)[1]
        pixels = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE))
    return pixels, zoom


def _axes(random: Generator, *, small_letters: bool) -> Floats:
    """A cut that is a little off in size, proportion, angle and slant, as real ones are."""
    height = LETTER_HEIGHT * random.uniform(0.78, 1.12) * (1.16 if small_letters else 1)
    turn, slant = random.normal(0, 0.035, 2)
    axes = np.array([[np.exp(random.normal(0, 0.11)), turn], [slant - turn, 1]], np.float32)
    return axes * np.float32(CAP_HEIGHT / height)


def _turn_some(cells: Floats, labels: NDArray[np.int64], random: Generator) -> None:
    """Turns or mirrors some letters, which then teach the pose alone."""
    for index in np.flatnonzero(random.random(len(cells)) < 0.1):
        pose = int(random.integers(1, POSE_COUNT))
        cells[index] = np.rot90(cells[index, :, ::-1] if pose >= 4 else cells[index], pose).copy()
        if labels[index, 2] != IGNORED:
            labels[index] = IGNORED, IGNORED, pose


def _point(xy: NDArray[np.floating]) -> tuple[int, int]:
    return round(float(xy[0])), round(float(xy[1]))
