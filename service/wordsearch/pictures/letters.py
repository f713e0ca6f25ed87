"""Runs the letter model, and turns its outputs into the chances of one alphabet's letters."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from wordsearch.pictures.alphabets import EMPTY, FOREIGN, SHAPES, LetterSet, look_alike, outputs_of
from wordsearch.pictures.cells import Floats
from wordsearch.pictures.models import letter_model

_BATCH_SIZE = 64


class Outputs(NamedTuple):
    """The model's log-probabilities, with one row for each cell."""

    shapes: Floats
    marks: Floats
    poses: Floats

    @property
    def empty(self) -> Floats:
        return np.exp(self.shapes[:, SHAPES.index(EMPTY)])

    @property
    def foreign(self) -> Floats:
        return np.exp(self.shapes[:, SHAPES.index(FOREIGN)])

    def of(self, alphabet: LetterSet) -> Floats:
        """The probability of each of an alphabet's characters. They need not add up to 1."""
        shapes, marks = _outputs_of(alphabet)
        return np.asarray((np.exp(self.shapes) @ shapes) * np.exp(self.marks[:, marks]))


def classify(cells: Floats) -> Outputs:
    batches = np.array_split(cells, 1 + len(cells) // _BATCH_SIZE)
    results = [letter_model().run(None, {"cells": batch}) for batch in batches]
    return Outputs(*(np.concatenate(head) for head in zip(*results, strict=True)))


def averaged(views: Sequence[Outputs]) -> Outputs:
    """One opinion from several views of the same cells: the geometric mean of their chances."""
    means = (np.mean(head, axis=0) for head in zip(*views, strict=True))
    return Outputs(*(each - np.logaddexp.reduce(each, axis=1, keepdims=True) for each in means))


@cache
def _outputs_of(alphabet: LetterSet) -> tuple[Floats, list[int]]:
    """A matrix that marks the shapes which count for each character, and each one's mark."""
    shapes = np.zeros((len(SHAPES), len(alphabet.characters)), np.float32)
    for index, character in enumerate(alphabet.characters):
        for each in (character, look_alike(character) or character):
            shapes[outputs_of(each)[0], index] = 1
    return shapes, [outputs_of(character)[1] for character in alphabet.characters]
