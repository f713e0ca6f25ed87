"""The generator's entry point: from a recipe to one puzzle, or to many."""

import secrets
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from wordsearch.core.alphabet import Mask
from wordsearch.core.scan import solve
from wordsearch.generator import refusals
from wordsearch.generator.arranging import FULL_EFFORT, Arranger, Budget, Outcome
from wordsearch.generator.ingredients import Ingredients, gather
from wordsearch.generator.outlines import Outlines, check_outline, longest_line
from wordsearch.generator.random_source import seeded
from wordsearch.generator.recipe import DEFAULT_COUNT, Generated, Recipe, Sources
from wordsearch.generator.results import check_copies, puzzle_of
from wordsearch.generator.word_choice import Selection, WordPool
from wordsearch.limits import MAX_SEED

# Cells for each letter of the words, in the sizes tried one after another.
_COMFORTABLE = (2, 3, 6, 12)
_SNUG = 1.35  # first choice when suggesting a size for a list that is quick to place
_QUICK_LETTERS = 2000
_PICKED_LETTERS_PER_CELL = 0.9  # at most: a small grid gets shorter words

# Budgets, in steps.
_BRIEF_EFFORT = 3_000_000
_SERIES_EFFORT = 10 * FULL_EFFORT  # after this, the other puzzles get a brief effort each
_SIZING_EFFORT = FULL_EFFORT // 4  # after this, no further size is tried for a suggestion


def series(recipe: Recipe, sources: Sources) -> Iterator[Generated]:
    """An endless sequence of different puzzles, all from one seed.

    Raises InvalidRequest or WordsDoNotFit for a recipe that can't be met.
    """
    check_outline(recipe, sources.max_axis)
    ingredients = gather(recipe, sources)
    seed = secrets.randbelow(MAX_SEED + 1) if recipe.seed is None else recipe.seed
    generator = _Generator(recipe, sources, ingredients, seed)
    effort = _SERIES_EFFORT
    while True:
        budget = Budget(allowed := min(FULL_EFFORT, max(effort, _BRIEF_EFFORT)))
        yield generator.make(budget)
        effort -= allowed - budget.left


class _Generator:
    """Makes the puzzles of one series, which share the random source and the pool of words."""

    def __init__(
        self, recipe: Recipe, sources: Sources, ingredients: Ingredients, seed: int
    ) -> None:
        self._recipe, self._sources, self._ingredients = recipe, sources, ingredients
        self._seed, rng = seed, seeded(seed)
        self._arranger = Arranger(recipe, sources, ingredients, rng)
        self._outlines = Outlines(recipe, sources.max_axis)
        largest = self._outlines.largest()
        self._cells = int(np.count_nonzero(largest))
        self._line = longest_line(largest, recipe.directions)
        self._pool = None
        if recipe.words is None or recipe.count not in (None, ingredients.wanted.sum()):
            from_dictionary = recipe.words is None
            self._pool = WordPool(
                ingredients, rng, from_dictionary=from_dictionary, longest=self._line
            )

    def make(self, budget: Budget) -> Generated:
        recipe, ingredients = self._recipe, self._ingredients
        selection = self._select()
        free_cells = self._cells - int(selection.words.lengths.min())
        if ingredients.message_length > max(free_cells, 0):
            raise refusals.message_too_long(recipe, ingredients.message_length, free_cells)

        outline, outcome = self._arrange(selection, budget)
        selection.release_swapped()
        if not outcome.filled and (recipe.on_no_fit == "omit" or outcome.placed.all()):
            raise refusals.cannot_complete(recipe, ingredients, outcome)
        if not outcome.filled:
            working = self._size_that_works(selection, outline)
            raise refusals.do_not_fit(recipe, outcome, outline, working, self._sources.max_axis)

        in_stock_order = np.argsort(selection.indices)
        listed = in_stock_order[outcome.placed[in_stock_order]]
        puzzle = puzzle_of(recipe, ingredients, outcome, listed)
        found = solve(puzzle)
        return Generated(
            puzzle,
            found,
            self._seed,
            tuple(outcome.words.take(np.flatnonzero(~outcome.placed))),
            selection.classes_of(puzzle.words),
            ingredients.warnings + check_copies(recipe, outcome, listed, found),
        )

    def _select(self) -> Selection:
        recipe, stock = self._recipe, self._ingredients.stock.words
        if self._pool is None:
            return Selection(stock, np.flatnonzero(self._ingredients.wanted).tolist())
        count = recipe.count or DEFAULT_COUNT
        room = int((self._cells - self._ingredients.message_length) * _PICKED_LETTERS_PER_CELL)
        classes = self._pool.classes(count, recipe.difficulty, room)
        drawn = self._pool.pick(count, recipe.difficulty, classes)
        if len(drawn) < (recipe.count or 1):
            raise refusals.too_few_words(recipe, len(drawn))
        return Selection(stock, drawn, (self._pool, classes))

    def _arrange(self, selection: Selection, budget: Budget) -> tuple[Mask, Outcome]:
        """Try ever larger outlines, each briefly, and the last with all the steps that are left."""
        lengths = selection.words.lengths
        # A word that is too long for any size must not make the grid grow in vain.
        all_can_fit = lengths.max() <= self._line
        # Words that may not cross need more room, or most of them end up parallel.
        roomy = _COMFORTABLE[1:] if self._recipe.overlap == "avoid" else _COMFORTABLE
        ratios = roomy if all_can_fit else roomy[:1]
        outlines = self._growing(self._outlines, lengths[lengths <= self._line], ratios)
        outline = next(outlines)
        while not self._outlines.fixed and all_can_fit and budget.left > 0:
            if outline.shape == self._outlines.largest().shape:
                break
            brief = Budget(_BRIEF_EFFORT)
            outcome = self._arranger.arrange(selection, outline, brief, may_omit=False)
            budget.left -= _BRIEF_EFFORT - brief.left
            if outcome.filled:
                return outline, outcome
            if outcome.placed.all() and outcome.message_stuck_at is None:
                break  # more cells would only need more of the filler that failed
            if (larger := next(outlines, None)) is None:
                break
            outline = larger
        may_omit = self._recipe.on_no_fit == "omit"
        return outline, self._arranger.arrange(selection, outline, budget, may_omit=may_omit)

    def _size_that_works(self, selection: Selection, failed: Mask) -> Mask | None:
        """A larger outline in which the recipe, with the same seed, has been seen to work."""
        height, width = failed.shape
        recipe = replace(self._recipe, width=None, height=None, mask=None)
        outlines = Outlines(recipe, self._sources.max_axis, at_least=(width, height))
        lengths = selection.words.lengths
        ratios = (_SNUG, *_COMFORTABLE) if lengths.sum() <= _QUICK_LETTERS else _COMFORTABLE
        effort = _SIZING_EFFORT
        for outline in self._growing(outlines, lengths, ratios):
            if effort <= 0:
                break
            if np.array_equal(outline, failed):
                continue
            sized = replace(recipe, width=outline.shape[1], height=outline.shape[0])
            generator = _Generator(sized, self._sources, self._ingredients, self._seed)
            brief = Budget(_BRIEF_EFFORT)
            if generator._cells > self._ingredients.message_length and generator._works(
                outline, brief
            ):
                return outline
            effort -= _BRIEF_EFFORT - brief.left
        return None

    def _works(self, outline: Mask, budget: Budget) -> bool:
        return self._arranger.arrange(self._select(), outline, budget, may_omit=False).filled

    def _growing(
        self, outlines: Outlines, lengths: np.ndarray, ratios: tuple[float, ...]
    ) -> Iterator[Mask]:
        letters, message = int(lengths.sum()), self._ingredients.message_length
        needs = [int(letters * ratio) + message for ratio in ratios]
        return outlines.growing(needs, int(lengths.max(initial=0)))
