"""Runs the letter model, and turns its outputs into the chances of one alphabet's letters."""

from functools import cache
from typing import NamedTuple

import numpy as np

from wordsearch.core.alphabet import Mask
from wordsearch.pictures.alphabets import (
    ALPHABETS,
    EMPTY,
    FOREIGN,
    LIGHT,
    SHAPES,
    LetterSet,
    look_alike,
    outputs_of,
)
from wordsearch.pictures.cells import Floats, Pixels, evened
from wordsearch.pictures.models import letter_model

CLEAR = 0.9  # a cell whose likeliest letter has a smaller chance is doubtful

_BATCH_SIZE = 64
_MAY_BE_LIGHT = 0.02


class Outputs(NamedTuple):
    """The model's probabilities, with one row for each cell."""

    shapes: Floats
    marks: Floats
    poses: Floats

    @property
    def empty(self) -> Floats:
        return self.shapes[:, SHAPES.index(EMPTY)]

    @property
    def foreign(self) -> Floats:
        return self.shapes[:, SHAPES.index(FOREIGN)]

    @property
    def alphabet(self) -> LetterSet:
        """The one that explains most cells."""
        return max(ALPHABETS, key=lambda each: self.of(each).sum())

    def of(self, alphabet: LetterSet) -> Floats:
        """The probability of each of an alphabet's characters. They need not add up to 1."""
        shapes, marks = _outputs_of(alphabet)
        return np.asarray((self.shapes @ shapes) * self.marks[:, marks])

    def at(self, chosen: Mask) -> "Outputs":
        return Outputs(*(head[chosen] for head in self))


def classify(cells: Pixels, only: Mask | slice = slice(None)) -> Outputs:
    """What the cells show, or `only` some. A light letter is read from its cell's negative."""
    ink = evened(cells)[only]
    outputs = _run(ink)
    light = outputs.shapes[:, [SHAPES.index(LIGHT)]]
    if (again := light[:, 0] > _MAY_BE_LIGHT).any():
        share, negative = light[again], _run(-ink[again])
        outputs.shapes[again, SHAPES.index(LIGHT)] = 0
        outputs.shapes[again] += share * negative.shapes
        for head, other in zip(outputs[1:], negative[1:], strict=True):
            head[again] += share * (other - head[again])
    return outputs


def light_share(cells: Pixels) -> float:
    """The share of the cells that show a light letter on a dark ground."""
    return float(_run(evened(cells)).shapes[:, SHAPES.index(LIGHT)].mean())


def _run(ink: Floats) -> Outputs:
    batches = np.array_split(ink, 1 + len(ink) // _BATCH_SIZE)
    results = [letter_model().run(None, {"cells": batch}) for batch in batches]
    return Outputs(*(np.exp(np.concatenate(head)) for head in zip(*results, strict=True)))


@cache
def _outputs_of(alphabet: LetterSet) -> tuple[Floats, list[int]]:
    """A matrix that marks the shapes which count for each character, and each one's mark."""
    shapes = np.zeros((len(SHAPES), len(alphabet.characters)), np.float32)
    for index, character in enumerate(alphabet.characters):
        for each in (character, look_alike(character) or character):
            shapes[outputs_of(each)[0], index] = 1
    return shapes, [outputs_of(character)[1] for character in alphabet.characters]
