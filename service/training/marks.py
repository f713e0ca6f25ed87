"""Prints a grid's letters on a page: on paper or on tiles, with lines, a solver's marks and dirt.

A page is an array of brightnesses from 0 to 1, and a mask is one of bytes.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from training.fonts import CAP_HEIGHT
from wordsearch.core.alphabet import Mask
from wordsearch.pictures.cells import Floats, Pixels

Points = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Printer:
    letters: Pixels  # the mask of their ink
    places: Points  # the middle of each cell
    pitch: Points
    random: Generator

    def page(self, empty: Mask) -> tuple[Floats, Mask]:
        """The page, and which of its letters are lighter than their ground."""
        random, is_roomy = self.random, self.pitch.min() > 1.3 * CAP_HEIGHT
        tone = random.uniform(0, 0.55) * random.random()
        page = _blended(np.ones(self.letters.shape, np.float32), self.letters, tone)
        light = np.zeros(len(self.places), bool)
        if is_roomy and random.random() < 0.16:
            page, light = self._on_tiles(page)
        marks = [self._doodle(place) for place in self.places[empty] if random.random() < 0.5]
        marks += [self._rules()] if is_roomy and random.random() < 0.3 else []
        marks += [self._specks()] if random.random() < 0.12 else []
        marks += [self._smudges()] if random.random() < 0.1 else []
        for mark in marks:
            page = _blended(page, mark, 0)
        for _ in range(random.integers(1, 5) if random.random() < 0.42 else 0):
            mark = self._highlight() if random.random() < 0.4 else self._pen_mark()
            page = _blended(page, mark, random.uniform(0, 0.8) if random.random() < 0.2 else 0)
        return page, light

    def _on_tiles(self, page: Floats) -> tuple[Floats, Mask]:
        """As in a game: cells or whole words have a ground of their own, light or dark."""
        random = self.random
        chosen = random.random(len(self.places)) < random.choice([0.4, 1])
        half = np.minimum(self.pitch / 2 + 1, CAP_HEIGHT * random.uniform(0.62, 1.3, 2))
        tiles, kind = self._mask(), random.integers(3)
        if kind == 0:  # a band along a row and one down a column
            chosen = (self.places == random.choice(self.places)).any(axis=1)
            for axis in (0, 1):
                line = self.places[chosen]
                line = line[line[:, axis] == np.median(line[:, axis])]
                cv2.line(tiles, _point(line[0]), _point(line[-1]), 255, round(2 * half.max()))
        for place in self.places[chosen] + random.normal(0, 1, 2):
            if kind == 1:
                cv2.rectangle(tiles, _point(place - half), _point(place + half), 255, cv2.FILLED)
            elif kind == 2:
                cv2.circle(tiles, _point(place), round(1.1 * half.max()), 255, cv2.FILLED)
        is_light = random.random() < 0.55
        ground = random.uniform(0.05, 0.7) if is_light else random.uniform(0.45, 1)
        tile = np.full_like(page, ground)
        if random.random() < 0.25:  # a shadow
            shadow = np.roll(self.letters, random.integers(1, 3, 2), (0, 1))
            tile = _blended(tile, shadow, ground * 0.5 if is_light else 1)
        tile = _blended(tile, self.letters, 1 if is_light else random.uniform(0, ground - 0.35))
        around = page * np.float32(1 if is_light else random.uniform(0.3, 1))
        return _blended(around, tiles, tile), chosen & is_light

    def _rules(self) -> Pixels:
        """A line around each cell, or one around them all."""
        random, mask = self.random, self._mask()
        shift = self.pitch / 2 + random.normal(0, 1.5, 2)
        strength, width = int(random.integers(60, 256)), int(random.integers(1, 4))
        is_framed = random.random() < 0.3
        for place in self.places[[0]] if is_framed else self.places:
            corners = place - self.pitch + shift, (self.places[-1] if is_framed else place) + shift
            cv2.rectangle(mask, _point(corners[0]), _point(corners[1]), strength, width)
        return mask

    def _doodle(self, place: Points) -> Pixels:
        """A part of a drawing, for an empty cell."""
        random, mask = self.random, self._mask()
        centre = _point(place + random.normal(0, 14, 2))
        radii = random.uniform(1, 4, 2) if random.random() < 0.3 else random.uniform(20, 70, 2)
        start, width = random.uniform(0, 360), int(random.integers(1, 5))
        cv2.ellipse(mask, centre, _point(radii), start, 0, 200, 255, width)
        return mask

    def _specks(self) -> Pixels:
        random, mask = self.random, self._mask()
        for centre in random.uniform(0, mask.shape[::-1], (random.integers(5, 80), 2)):
            radius, strength = random.integers((0, 80), (3, 256)).tolist()
            cv2.circle(mask, _point(centre), radius, strength, cv2.FILLED)
        return mask

    def _smudges(self) -> Pixels:
        """Creases and stains."""
        random, mask = self.random, self._mask()
        for start in random.uniform(0, mask.shape[::-1], (random.integers(3, 10), 2)):
            ends = _point(start), _point(start + random.normal(0, 18, 2))
            cv2.line(mask, *ends, int(random.integers(60, 230)), int(random.integers(1, 5)))
        return np.asarray(cv2.blur(mask, (3, 3)), np.uint8)

    def _highlight(self) -> Pixels:
        """A highlighter's stroke. It is often narrow or off the line, so its edge cuts letters."""
        random, mask = self.random, self._mask()
        width = round(CAP_HEIGHT * random.uniform(0.35, 1.6))
        path = self._along_a_word() + random.normal(0, 0.2 * CAP_HEIGHT, 2)
        cv2.polylines(mask, [path.astype(np.int32)], False, int(random.integers(25, 150)), width)
        return mask

    def _pen_mark(self) -> Pixels:
        """A word struck through or ringed. A ring by hand may be too tight for its letters."""
        random, mask = self.random, self._mask()
        strength, width = int(random.integers(80, 256)), int(random.integers(1, 4))
        path = [(self._along_a_word() + random.normal(0, 2, 2)).astype(np.int32)]
        if random.random() < 0.3:
            cv2.polylines(mask, path, False, strength, width)
            return mask
        inner = round(random.uniform(0.85 * CAP_HEIGHT, max(self.pitch.min(), 1.2 * CAP_HEIGHT)))
        cv2.polylines(mask, path, False, strength, inner + 2 * width)
        cv2.polylines(mask, path, False, int(random.choice([0, 0, 0, 40])), inner)
        return mask

    def _along_a_word(self) -> Points:
        """Points from a word's first cell to its last, as straight as a hand or a program draws."""
        random = self.random
        step, count = random.integers(-1, 2, 2) * self.pitch, random.integers(3, 6)
        path = random.choice(self.places) + np.outer(np.arange(count) - 1, step)
        return np.asarray(path + random.normal(0, random.uniform(0, 2.5), path.shape))

    def _mask(self) -> Pixels:
        return np.zeros_like(self.letters)


def _blended(page: Floats, mask: Pixels, tone: float | Floats) -> Floats:
    return np.asarray(page + (tone - page) * (mask * np.float32(1 / 255)), np.float32)


def _point(xy: Points) -> tuple[int, int]:
    return round(float(xy[0])), round(float(xy[1]))
