"""One attempt at a puzzle in a given outline: the words, then the message, then the filler."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from wordsearch.core.alphabet import Mask
from wordsearch.core.wordlist import WordList
from wordsearch.generator.board import UNPLACED, Board, Ints, empty_board, lift_clashing, restore
from wordsearch.generator.filling import fill, hide_message
from wordsearch.generator.ingredients import Ingredients, filler_weights
from wordsearch.generator.outlines import longest_line
from wordsearch.generator.placing import pack, scatter
from wordsearch.generator.random_source import Rng, random_below
from wordsearch.generator.recipe import Recipe, Sources
from wordsearch.generator.watchlist import letters_of
from wordsearch.generator.word_choice import Selection

# Work is counted in steps. A step is one look at a cell, and takes a few nanoseconds.
FULL_EFFORT = 200_000_000
_SCATTER_STEPS = 60_000_000
_LEAST_STEPS = 1_000_000
_STEPS_BEFORE_SWAPPING = 2_000_000
_PATIENCE = 2000  # steps without progress, for each letter of the words times each cell
_MESSAGE_STEPS = 10_000_000
_FILL_STEPS = 100  # for each cell

_ARRANGEMENTS = 8  # tried while the words fit but the message or the filler does not
_SWAPS = 10
_SWAPS_WITHIN_CLASS = 3


@dataclass(slots=True)
class Budget:
    """Steps that may still be spent. What succeeds within a budget does so in any larger one."""

    left: int

    def spend(self, board: Board, most: int, work: Callable[[int], object]) -> None:
        """Do work that stops when the board's steps reach the limit that it is given."""
        before = board.steps
        work(before + most)
        self.left -= board.steps - before


@dataclass(frozen=True, slots=True)
class Outcome:
    """How far an attempt got. `filled` means that the board is a finished puzzle."""

    board: Board
    words: WordList
    filler: Mapping[str, float]
    message_stuck_at: int | None = None
    filled: bool = False

    @property
    def placed(self) -> Mask:
        placed: Mask = self.board.spots != UNPLACED
        return placed


@dataclass(frozen=True, slots=True)
class Arranger:
    recipe: Recipe
    sources: Sources
    ingredients: Ingredients
    rng: Rng

    def arrange(
        self, selection: Selection, outline: Mask, budget: Budget, *, may_omit: bool
    ) -> Outcome:
        for retry in range(_ARRANGEMENTS):
            board = self._place(selection, outline, budget, may_omit=may_omit)
            words = selection.words
            if not may_omit and UNPLACED in board.spots:
                return Outcome(board, words, {})
            outcome = self._complete(board, words, budget, retry)
            if outcome.filled or budget.left <= 0:
                break
        return outcome

    def _place(
        self, selection: Selection, outline: Mask, budget: Budget, *, may_omit: bool
    ) -> Board:
        """Place the words. Picked ones that find no room are swapped, finally for shorter ones."""
        line = longest_line(outline, self.recipe.directions)
        board = self._scatter(selection.words, outline, line, None, budget)
        for swap in range(_SWAPS if selection.source else 0):
            self._pack(board, selection.words, line, _STEPS_BEFORE_SWAPPING, budget)
            if UNPLACED not in board.spots or budget.left <= 0:
                return board
            swapped = selection.swap(board.spots == UNPLACED, shorter=swap >= _SWAPS_WITHIN_CLASS)
            if swapped.any():
                kept = np.where(swapped, UNPLACED, board.spots)
                board = self._scatter(selection.words, outline, line, kept, budget)
        if may_omit or selection.words.lengths.max() <= line:
            self._pack(board, selection.words, line, FULL_EFFORT, budget)
        return board

    def _scatter(
        self, words: WordList, outline: Mask, line: int, kept: Ints | None, budget: Budget
    ) -> Board:
        board = empty_board(
            outline,
            words,
            self.ingredients.banned.plus(words),
            self.recipe.directions,
            reserved=self.ingredients.message_length,
            may_cross=self.recipe.overlap != "avoid",
        )
        if kept is not None:
            restore(board, kept)
            lift_clashing(board)
        lengths = words.lengths
        order = np.argsort(-lengths, kind="stable")
        order, crossing = order[lengths[order] <= line], self.recipe.overlap == "prefer"
        budget.spend(
            board, _SCATTER_STEPS, lambda limit: scatter(board, order, crossing, limit, self.rng)
        )
        return board

    def _pack(self, board: Board, words: WordList, line: int, most: int, budget: Budget) -> None:
        if UNPLACED in board.spots:
            patience = min(FULL_EFFORT, _PATIENCE * len(words.codes) * len(board.cells))
            budget.spend(
                board,
                min(most, budget.left),
                lambda limit: pack(board, line, patience, limit, self.rng),
            )

    def _complete(self, board: Board, words: WordList, budget: Budget, retry: int) -> Outcome:
        """Write the message and the filler."""
        if UNPLACED in board.spots:  # the words left out are no answers, so they may appear
            placed = words.take(np.flatnonzero(board.spots != UNPLACED))
            board = board.watching(self.ingredients.banned.plus(placed))
        weights = filler_weights(self.recipe, self.sources, words)
        before, stuck_at, filled = board.steps, None, False
        message = letters_of(self.ingredients.message)[:-1]
        reached = hide_message(board, message, before + _MESSAGE_STEPS, self.rng)
        if reached < len(message):
            stuck_at = reached
        else:
            limit = board.steps + _LEAST_STEPS + _FILL_STEPS * len(board.cells)
            filled = fill(board, self._skewed(weights, retry), limit, self.rng)
        budget.left -= board.steps - before
        return Outcome(board, words, weights, stuck_at, filled)

    def _skewed(self, weights: Mapping[str, float], retry: int) -> Mapping[str, float]:
        """On later attempts, favour one letter: with few letters, an even mix spells words."""
        if retry < _ARRANGEMENTS // 2:
            return weights
        favourite = list(weights)[random_below(self.rng, len(weights))]
        return {**weights, favourite: sum(weights.values()) * 4**retry}
