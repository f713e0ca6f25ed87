"""Makes training samples: small grids are drawn, marked, spoiled and then cut into cells."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from training.camera import photograph, screenshot
from training.fonts import CAP_HEIGHT, GLYPH_SIZE, Font
from training.marks import Printer
from wordsearch.core.alphabet import Mask
from wordsearch.pictures.alphabets import (
    ALPHABETS,
    EMPTY,
    FOREIGN,
    LIGHT,
    POSE_COUNT,
    SHAPES,
    outputs_of,
)
from wordsearch.pictures.cells import LETTER_HEIGHT, Floats, Pixels, cut_cells, evened

IGNORED = -100  # a label that the loss leaves out
SIDE = 4  # cells along each side of a grid
CUTS = 2  # of each grid, since cutting is much cheaper than drawing

# How often each of ALPHABETS is drawn, and last how often a foreign script is.
_ALPHABET_SHARES = (0.46, 0.17, 0.07, 0.05, 0.10, 0.07, 0.04, 0.04)
_HANDWRITTEN_SHARE = 0.1
_SIGNS = ".-*#+•·_=★●■♥"  # what stands for a blank cell, or is a drawing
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
    def __init__(self, fonts: Sequence[Font], hands: Sequence[Font], seed: int) -> None:
        """`hands` are fonts that look like handwriting."""
        self._random = np.random.default_rng(seed)
        self._known = [_source(each.common, each.rare, fonts) for each in ALPHABETS]
        self._by_hand = [_source(each.common, "", hands) for each in ALPHABETS[:2]]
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
        is_by_hand = choice < len(self._by_hand) and random.random() < _HANDWRITTEN_SHARE
        source = self._by_hand[choice] if is_by_hand else source
        pixel = int(random.choice([2, 2, 3, 3, 4])) if random.random() < 0.12 else 1
        pitch = CAP_HEIGHT * random.uniform(1.3, 2.7) * np.array([random.uniform(0.85, 1.15), 1])
        if random.random() < 0.12:
            pitch[0] = CAP_HEIGHT * random.uniform(0.8, 1.3)  # typed with no spaces between
        steps = np.stack(np.meshgrid(range(SIDE), range(SIDE)), axis=2).reshape(-1, 2)
        places = pixel * np.rint(steps * pitch / pixel).astype(int) + GLYPH_SIZE // 2
        ink, centres, labels = _draw_letters(source, places, pixel, random)
        if pixel == 1:
            ink = _with_other_weight(_unsteady(ink, random) if is_by_hand else ink, random)
        printer = Printer(ink, places.astype(float), pitch, random)
        page, light = printer.page(empty=labels[:, 0] == SHAPES.index(EMPTY))
        # Little can be learned from a blur, so it is mostly spent on the commonest alphabet.
        blurred = random.random() < (0.08 if choice else 0.22)
        picture, zoom = (
            screenshot(page, random, pixel)
            if pixel > 1
            else photograph(page, random, blurred=blurred)
        )
        for _ in range(CUTS):
            error = random.normal(0, CAP_HEIGHT * random.uniform(0.01, 0.09), centres.shape)
            axes = _axes(random, small_letters=source.common.islower()) * zoom
            points = (centres + error + 0.5) * zoom - 0.5
            cells = cut_cells(picture, points, np.tile(axes, (SIDE**2, 1, 1)))
            cut = Samples(evened(cells), labels.copy())
            _negate_some(*cut, light, random)
            _turn_some(*cut, random)
            yield cut


def _source(common: str, rare: str, fonts: Sequence[Font], *, foreign: bool = False) -> _Source:
    able = [font for font in fonts if font.characters.issuperset(common)]
    able = [font for font in able if font.has_small_letters or not common.islower()]
    weights = np.array([font.weight for font in able])
    return _Source(common, rare, able, weights / weights.sum(), foreign)


def _draw_letters(
    source: _Source, places: NDArray[np.int_], pixel: int, random: Generator
) -> tuple[Pixels, Floats, NDArray[np.int64]]:
    """The ink of a grid, the point at which to cut each cell, and each cell's labels."""
    font = source.fonts[random.choice(len(source.fonts), p=source.chances)]
    rare = [each for each in source.rare if each in font.characters]
    signs = [" "] * 8 + [each for each in _SIGNS if each in font.characters]
    rare_share = min(0.16, len(rare) / 80)
    empty_share = 0.45 if random.random() < 0.12 else 0.0
    ink = np.zeros(places.max(axis=0)[::-1] + GLYPH_SIZE // 2, np.uint8)
    centres = places.astype(np.float32) - 0.5
    labels = np.full((len(places), 3), IGNORED)
    towards_ink = random.random()  # a lattice's point lies between the cell's middle and the ink's
    for index, (x, y) in enumerate(places - GLYPH_SIZE // 2):
        is_empty = random.random() < empty_share
        pool = signs if is_empty else rare if random.random() < rare_share else source.common
        character = pool[random.integers(len(pool))]
        glyph, drop = font.glyph(character, pixel)
        area = ink[y : y + GLYPH_SIZE, x : x + GLYPH_SIZE]
        np.maximum(area, glyph, out=area)
        usual_drop = 0.1 * CAP_HEIGHT if source.common.islower() else 0
        centres[index, 1] += towards_ink * drop * (not is_empty) + (1 - towards_ink) * usual_drop
        if is_empty or source.foreign:
            labels[index, 0] = SHAPES.index(EMPTY if is_empty else FOREIGN)
        else:
            labels[index] = (*outputs_of(character), 0)
    return ink, centres, labels


def _unsteady(ink: Pixels, random: Generator) -> Pixels:
    """The ink, bent so that no two letters are alike."""
    size = ink.shape[::-1]
    knots = (2, *np.floor_divide(ink.shape, random.integers(12, 24)))
    shifts = random.normal(0, random.uniform(0.5, 1.7), knots).astype(np.float32)
    x, y = (
        straight + cv2.resize(shift, size, interpolation=cv2.INTER_CUBIC)
        for straight, shift in zip(np.indices(ink.shape, np.float32)[::-1], shifts, strict=True)
    )
    return np.asarray(cv2.remap(ink, x, y, cv2.INTER_LINEAR), np.uint8)


def _with_other_weight(ink: Pixels, random: Generator) -> Pixels:
    """Now and then, ink that has spread or worn away."""
    if random.random() > 0.22:
        return ink
    change = cv2.dilate if random.random() < 0.7 else cv2.erode
    changed = change(ink, np.ones((3, 3), np.uint8))
    return np.asarray(cv2.addWeighted(ink, 0.45, changed, 0.55, 0), np.uint8)


def _axes(random: Generator, *, small_letters: bool) -> Floats:
    """A cut that is a little off in size, proportion, angle and slant, as real ones are."""
    height = LETTER_HEIGHT * random.uniform(0.78, 1.12) * (1.16 if small_letters else 1)
    turn, slant = random.normal(0, 0.035, 2)
    axes = np.array([[np.exp(random.normal(0, 0.11)), turn], [slant - turn, 1]], np.float32)
    return axes * np.float32(CAP_HEIGHT / height)


def _negate_some(cells: Floats, labels: NDArray[np.int64], light: Mask, random: Generator) -> None:
    """A light letter teaches only that it is light, and its negative teaches the letter."""
    is_empty = labels[:, 0] == SHAPES.index(EMPTY)
    negated = random.random(len(cells)) < np.select([light, is_empty], [0.65, 0.2], 0.025)
    cells[negated] *= -1
    labels[(negated != light) & ~is_empty] = SHAPES.index(LIGHT), IGNORED, IGNORED


def _turn_some(cells: Floats, labels: NDArray[np.int64], random: Generator) -> None:
    """Turns or mirrors some letters, which then teach the pose alone."""
    for index in np.flatnonzero(random.random(len(cells)) < 0.06):
        pose = int(random.integers(1, POSE_COUNT))
        cells[index] = np.rot90(cells[index, :, ::-1] if pose >= 4 else cells[index], pose).copy()
        if labels[index, 2] != IGNORED:
            labels[index] = IGNORED, IGNORED, pose
