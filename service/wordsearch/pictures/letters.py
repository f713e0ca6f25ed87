"""Runs the letter model, and turns its outputs into the chances of one alphabet's letters."""

from functools import cache
from typing import NamedTuple

import numpy as np

from wordsearch.pictures.alphabets import EMPTY, FOREIGN, SHAPES, Alphabet, outputs_of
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

    def of(self, alphabet: Alphabet) -> Floats:
        """The probability of each of an alphabet's characters. They need not add up to 1."""
        shapes, marks = _outputs_of(alphabet)
        return np.exp(self.shapes[:, shapes] + self.marks[:, marks])


def classify(cells: Floats) -> Outputs:
    batches = np.array_split(cells, 1 + len(cells) // _BATCH_SIZE)
    results = [letter_model().run(None, {"cells": batch}) for batch in batches]
    return Outputs(*(np.concatenate(head) for head in zip(*results, strict=True)))


@cache
def _outputs_of(alphabet: Alphabet) -> tuple[list[int], list[int]]:
    shapes, marks = zip(*map(outputs_of, alphabet.characters), strict=True)
    return list(shapes), list(marks)
