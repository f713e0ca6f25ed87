"""One attempt at a puzzle in a given outline: the words, then the message, then the filler."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from wordsearch.core.alphabet import Mask
from wordsearch.core.wordlist import WordList
from wordsearch.generator import beam
from wordsearch.generator.canvas import UNPLACED, Canvas, Ints, empty_canvas, lift_clashing, restore
from wordsearch.generator.filling import add_decoys, fill, filler_weights, hide_message
from wordsearch.generator.ingredients import Ingredients
from wordsearch.generator.levels import LEVELS
from wordsearch.generator.outlines import longest_line
from wordsearch.generator.placing import pack, scatter
from wordsearch.generator.polishing import polish
from wordsearch.generator.random_source import Rng, random_below
from wordsearch.generator.recipe import Recipe
from wordsearch.generator.word_choice import Selection

# Work is counted in steps. A step is one look at a cell, and takes a few nanoseconds.
FULL_EFFORT = 200_000_000
_SCATTER_STEPS = 60_000_000
_LEAST_STEPS = 1_000_000
_STEPS_BEFORE_SWAPPING = 2_000_000
_STEPS_BEFORE_BEAM = 5_000_000
_STEPS_AFTER_BEAM = 3_000_000
_BEAM_WIDTHS = (100, 500, 3000)
_PATIENCE = 2000  # steps without progress, for each letter of the words times each cell
_MESSAGE_STEPS = 10_000_000
_FILL_STEPS = 100  # for each cell
_FALLBACK_SHARE = 0.25  # of the budget, for packing under the essential bans alone

_ARRANGEMENTS = 8  # tried while the words fit but the message or the filler does not
_SWAPS = 10
_SWAPS_WITHIN_CLASS = 3


@dataclass(slots=True)
class Budget:
    """Steps that may still be spent. What succeeds within a budget does so in any larger one."""

    left: int

    def spend(self, canvas: Canvas, most: int, work: Callable[[int], object]) -> None:
        """Do work that stops when the canvas's steps reach the limit that it is given."""
        before = canvas.steps
        work(before + most)
        self.left -= canvas.steps - before


@dataclass(frozen=True, slots=True)
class Outcome:
    """How far an attempt got. `filled` means that the canvas is a finished puzzle."""

    canvas: Canvas
    words: WordList
    filler: Mapping[str, float]
    message_stuck_at: int | None = None
    filled: bool = False
    relaxed: bool = False  # whether some of it was written under the essential bans alone

    @property
    def placed(self) -> Mask:
        placed: Mask = self.canvas.spots != UNPLACED
        return placed


@dataclass(frozen=True, slots=True)
class Arranger:
    recipe: Recipe
    ingredients: Ingredients
    rng: Rng

    def arrange(
        self, selection: Selection, outline: Mask, budget: Budget, *, last_try: bool = False
    ) -> Outcome:
        """Only on the `last_try` may words be left out, or spell what only the full bans forbid."""
        bans = self.ingredients.bans
        may_omit = last_try and self.recipe.on_no_fit == "omit"
        may_relax = last_try and bans.has_fallback and not may_omit
        line = longest_line(outline, self.recipe.directions)
        for retry in range(_ARRANGEMENTS):
            held_back = int(budget.left * _FALLBACK_SHARE) if may_relax else 0
            budget.left -= held_back
            canvas = self._place(selection, outline, line, budget, may_omit=may_omit)
            budget.left += held_back
            words = selection.words
            relaxed = may_relax and UNPLACED in canvas.spots and words.lengths.max() <= line
            if relaxed:
                canvas = canvas.watching(bans.essential.plus(words))
                self._pack(canvas, words, line, FULL_EFFORT, budget)
            if not (may_omit or canvas.is_arranged):
                return Outcome(canvas, words, {})
            outcome = self._complete(canvas, words, budget, retry, relaxed=relaxed)
            if outcome.filled or budget.left <= 0:
                break
        return outcome

    def _place(
        self, selection: Selection, outline: Mask, line: int, budget: Budget, *, may_omit: bool
    ) -> Canvas:
        """Place the words. Picked ones that find no room are swapped, finally for shorter ones."""
        canvas = self._scatter(selection.words, outline, line, None, budget)
        for swap in range(_SWAPS if selection.source and not canvas.exact else 0):
            self._pack(canvas, selection.words, line, _STEPS_BEFORE_SWAPPING, budget)
            if UNPLACED not in canvas.spots or budget.left <= 0:
                return canvas
            swapped = selection.swap(canvas.spots == UNPLACED, shorter=swap >= _SWAPS_WITHIN_CLASS)
            if swapped.any():
                kept = np.where(swapped, UNPLACED, canvas.spots)
                canvas = self._scatter(selection.words, outline, line, kept, budget)
        if may_omit or selection.words.lengths.max() <= line:
            self._pack_tightly(canvas, selection.words, line, budget)
        return canvas

    def _pack_tightly(self, canvas: Canvas, words: WordList, line: int, budget: Budget) -> None:
        """Anneal. Where that is slow to succeed and a beam search may, try ever wider beams."""
        if beam.suits(canvas, line):
            self._pack(canvas, words, line, _STEPS_BEFORE_BEAM, budget)
            for width in _BEAM_WIDTHS:
                if canvas.is_arranged or budget.left <= 0:
                    return
                budget.spend(canvas, budget.left, partial(beam.search, canvas, width, self.rng))
                self._pack(canvas, words, line, _STEPS_AFTER_BEAM, budget)
        self._pack(canvas, words, line, FULL_EFFORT, budget)

    def _scatter(
        self, words: WordList, outline: Mask, line: int, kept: Ints | None, budget: Budget
    ) -> Canvas:
        canvas = empty_canvas(
            outline,
            words,
            self.ingredients.bans.full.plus(words),
            self.recipe.directions,
            reserved=len(self.ingredients.message),
            exact=self.recipe.exact_message,
            may_cross=self.recipe.overlap != "avoid",
        )
        if kept is not None:
            restore(canvas, kept)
            lift_clashing(canvas)
        lengths = words.lengths
        order = np.argsort(-lengths, kind="stable")
        order, crossing = order[lengths[order] <= line], self.recipe.overlap == "prefer"
        budget.spend(
            canvas, _SCATTER_STEPS, lambda limit: scatter(canvas, order, crossing, limit, self.rng)
        )
        return canvas

    def _pack(self, canvas: Canvas, words: WordList, line: int, most: int, budget: Budget) -> None:
        if not canvas.is_arranged:
            patience = min(FULL_EFFORT, _PATIENCE * len(words.codes) * len(canvas.cells))
            budget.spend(
                canvas,
                min(most, budget.left),
                lambda limit: pack(canvas, line, patience, limit, self.rng),
            )

    def _complete(
        self, canvas: Canvas, words: WordList, budget: Budget, retry: int, *, relaxed: bool
    ) -> Outcome:
        """Write the message, any decoys and the filler, each under the full bans if it can be."""
        bans, message, rng = self.ingredients.bans, self.ingredients.message, self.rng
        placed = words
        if UNPLACED in canvas.spots:  # the words left out are no answers, so they may appear
            placed = words.take(np.flatnonzero(canvas.spots != UNPLACED))
        if relaxed or placed is not words:
            canvas = canvas.watching(bans.full.plus(placed))

        def canvases() -> Iterator[Canvas]:
            """The same cells under each watchlist in turn."""
            nonlocal relaxed
            yield canvas
            # An exact fit can't move words out of the message's way, so it tries others first.
            if bans.has_fallback and not (canvas.exact and retry < _ARRANGEMENTS // 2):
                relaxed = True
                yield canvas.watching(bans.essential.plus(placed))

        weights, level = filler_weights(self.recipe, words), LEVELS.get(self.recipe.level)
        before, reached = canvas.steps, 0
        if not (retry or relaxed):  # it may be what kept the message or the filler out
            polish(canvas, message, rng, crossing=bool(level and level.crossing))
        for watching in canvases() if message else ():
            reached = hide_message(watching, message, canvas.steps + _MESSAGE_STEPS, rng)
            if reached == len(message):
                break
        if reached < len(message):
            budget.left -= canvas.steps - before
            return Outcome(canvas, words, weights, message_stuck_at=reached)

        if level and level.decoys and not retry:  # they can make the filler harder to find
            add_decoys(canvas, rng)
        steps = _LEAST_STEPS + _FILL_STEPS * len(canvas.cells)
        skewed = self._skewed(weights, retry)
        filled = any(fill(each, skewed, canvas.steps + steps, rng) for each in canvases())
        budget.left -= canvas.steps - before
        return Outcome(canvas, words, weights, filled=filled, relaxed=relaxed)

    def _skewed(self, weights: Mapping[str, float], retry: int) -> Mapping[str, float]:
        """On later attempts, favour one letter: with few letters, an even mix spells words."""
        if retry < _ARRANGEMENTS // 2:
            return weights
        favourite = list(weights)[random_below(self.rng, len(weights))]
        return {**weights, favourite: sum(weights.values()) * 4**retry}
