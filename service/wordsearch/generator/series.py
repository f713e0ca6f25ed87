"""The generator's entry point: from a recipe to one puzzle, or to many."""

import secrets
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from wordsearch.core.alphabet import Mask
from wordsearch.generator import exact_fit, refusals
from wordsearch.generator.arranging import FULL_EFFORT, Arranger, Budget, Outcome
from wordsearch.generator.finishing import result_of
from wordsearch.generator.ingredients import Ingredients, gather
from wordsearch.generator.levels import LEVELS, directions_for, vocabulary_for
from wordsearch.generator.outlines import Outlines, check_outline, longest_line
from wordsearch.generator.random_source import seeded
from wordsearch.generator.recipe import DEFAULT_COUNT, Generated, Recipe, Sources
from wordsearch.generator.word_choice import Selection, WordPool
from wordsearch.limits import MAX_GENERATED_WORDS, MAX_SEED
from wordsearch.words.scripts import runs_right_to_left

# Cells for each letter of the words, in the sizes tried one after another.
_COMFORTABLE = (2, 3, 6, 12)
_SNUG = 1.35  # first choice when suggesting a size for a list that is quick to place
_QUICK_LETTERS = 2000
_PICKED_LETTERS_PER_CELL = 0.9  # at most: a small grid gets shorter words

# Budgets, in steps.
_BRIEF_EFFORT = 3_000_000
_EXACT_EFFORT = FULL_EFFORT // 4  # for each choice of words and size
_SERIES_EFFORT = 10 * FULL_EFFORT  # after this, the other puzzles get a brief effort each
_SIZING_EFFORT = FULL_EFFORT // 4  # after this, no further size is tried for a suggestion

_EXACT_ROUNDS = 30
_SIZES_PER_ROUND = 3


def series(recipe: Recipe, sources: Sources) -> Iterator[Generated]:
    """An endless sequence of different puzzles, all from one seed.

    Raises InvalidRequest or WordsDoNotFit for a recipe that can't be met.
    """
    check_outline(recipe, sources.max_axis)
    ingredients = gather(recipe, sources)
    if recipe.level is not None:
        words = ingredients.stock.words
        right_to_left = runs_right_to_left(words.take(range(min(len(words), 50))))
        recipe = replace(recipe, directions=directions_for(recipe, right_to_left=right_to_left))
    seed = secrets.randbelow(MAX_SEED + 1) if recipe.seed is None else recipe.seed
    generator = _Generator(recipe, sources.max_axis, ingredients, seed)
    effort = _SERIES_EFFORT
    least = _EXACT_EFFORT if recipe.exact_message else _BRIEF_EFFORT
    while True:
        budget = Budget(allowed := min(FULL_EFFORT, max(effort, least)))
        yield generator.make(budget)
        effort -= allowed - budget.left


class _Generator:
    """Makes the puzzles of one series, which share the random source and the pool of words."""

    def __init__(self, recipe: Recipe, max_axis: int, ingredients: Ingredients, seed: int) -> None:
        self._recipe, self._ingredients = recipe, ingredients
        self._seed, rng = seed, seeded(seed)
        self._arranger = Arranger(recipe, ingredients, rng)
        self._outlines = Outlines(recipe, max_axis)
        largest = self._outlines.largest()
        self._cells = int(np.count_nonzero(largest))
        self._line = longest_line(largest, recipe.directions)

        # The outline that words are picked for, and the cells that it has for them.
        self._planned = largest
        self._count = recipe.count or DEFAULT_COUNT
        if level := LEVELS.get(recipe.level):
            self._planned = self._outlines.with_side(min(level.side, max_axis))
        stock = ingredients.stock.words
        taken = len(ingredients.message) + sum(len(stock.letters(at)) for at in ingredients.secret)
        self._room = int(np.count_nonzero(self._planned)) - taken
        if level and not recipe.count:  # a shape or a smaller grid gets fewer words
            in_proportion = -(-level.word_count * self._room // level.side**2)
            self._count = min(level.word_count, max(in_proportion, level.word_count // 3))

        self._pool = None
        from_dictionary = recipe.word_source == "dictionary"
        if from_dictionary or recipe.count not in (None, ingredients.wanted.sum()):
            self._pool = WordPool(
                ingredients,
                vocabulary_for(recipe, ingredients, self._count),
                rng,
                from_dictionary=from_dictionary,
                longest=longest_line(self._planned, recipe.directions) if level else self._line,
            )

    def make(self, budget: Budget) -> Generated:
        recipe, message_length = self._recipe, len(self._ingredients.message)
        selection = self._select(self._count)
        free_cells = self._cells - int(selection.words.lengths.min())
        if message_length > max(free_cells, 0):
            raise refusals.message_too_long(recipe, message_length, free_cells)

        if recipe.exact_message:
            selection, outline, outcome = self._arrange_exactly(selection, budget)
        else:
            outline, outcome = self._arrange(selection, budget)
        selection.release_swapped()
        if not outcome.filled and (recipe.on_no_fit == "omit" or outcome.placed.all()):
            raise refusals.cannot_complete(recipe, self._ingredients, outcome)
        if not outcome.filled:
            working = self._size_that_works(selection, outline)
            raise refusals.do_not_fit(recipe, outcome, outline, working, self._outlines.max_axis)
        return result_of(recipe, self._ingredients, selection, outcome, self._seed)

    def _select(self, count: int) -> Selection:
        recipe, ingredients = self._recipe, self._ingredients
        stock, secret = ingredients.stock.words, ingredients.secret
        if self._pool is None:
            return Selection(stock, secret + np.flatnonzero(ingredients.wanted).tolist())
        room = int(self._room * _PICKED_LETTERS_PER_CELL)
        if recipe.exact_message:  # the grid is to be full, so long words are no trouble
            room *= 2
        classes = self._pool.classes(count, recipe.difficulty, room)
        picked = self._pool.pick(count, recipe.difficulty, classes)
        if len(picked) < (recipe.count or 1):
            raise refusals.too_few_words(recipe, len(picked))
        return Selection(stock, secret + picked, (self._pool, classes))

    def _arrange(self, selection: Selection, budget: Budget) -> tuple[Mask, Outcome]:
        """Try ever larger outlines, each briefly, and the last with all the steps that are left."""
        lengths = selection.words.lengths
        # A word that is too long for any size must not make the grid grow in vain.
        all_can_fit = lengths.max() <= self._line
        outlines = self._outlines_for(lengths[lengths <= self._line], all_can_fit)
        outline = next(outlines)
        while not self._outlines.fixed and all_can_fit and budget.left > 0:
            if outline.shape == self._outlines.largest().shape:
                break
            brief = Budget(_BRIEF_EFFORT)
            outcome = self._arranger.arrange(selection, outline, brief)
            budget.left -= _BRIEF_EFFORT - brief.left
            if outcome.filled:
                return outline, outcome
            if outcome.placed.all() and outcome.message_stuck_at is None:
                break  # more cells would only need more of the filler that failed
            if (larger := next(outlines, None)) is None:
                break
            outline = larger
        return outline, self._arranger.arrange(selection, outline, budget, last_try=True)

    def _outlines_for(self, lengths: np.ndarray, may_grow: bool) -> Iterator[Mask]:
        """The level's size if the words can fit in it, and then sizes that leave them room."""
        # Words that may not cross need more room, or most of them end up parallel.
        ratios: tuple[float, ...] = _COMFORTABLE[self._recipe.overlap == "avoid" :]
        if self._recipe.level:
            ratios = (1, _SNUG, *ratios)
        return self._growing(self._outlines, lengths, ratios if may_grow else ratios[:1])

    def _arrange_exactly(
        self, selection: Selection, budget: Budget
    ) -> tuple[Selection, Mask, Outcome]:
        """Try words and sizes until the words leave just the cells that the message needs."""
        recipe, message_length = self._recipe, len(self._ingredients.message)
        outlines, has_size = self._outlines, self._outlines.fixed or recipe.level is not None
        count_is_open = self._pool is not None and recipe.count is None and has_size
        if count_is_open and not outlines.fixed:
            height, width = self._planned.shape
            outlines = Outlines(replace(recipe, width=width, height=height), outlines.max_axis)
        stuck = None
        for _ in range(_EXACT_ROUNDS):
            if count_is_open:
                selection = self._select_to_cover(selection)
            sizes = exact_fit.suitable_outlines(outlines, selection.words.lengths, message_length)
            for outline in islice(sizes, _SIZES_PER_ROUND):
                share = Budget(allowed := min(budget.left, _EXACT_EFFORT))
                outcome = self._arranger.arrange(selection, outline, share)
                budget.left -= allowed - share.left
                if outcome.filled:
                    return selection, outline, outcome
                if outcome.message_stuck_at is not None:
                    stuck = refusals.cannot_complete(recipe, self._ingredients, outcome)
            if budget.left <= 0:
                break
            if self._pool and not count_is_open:
                selection.release()
                selection = self._select(self._count)
        raise stuck or refusals.message_does_not_fill(outlines, selection.words, message_length)

    def _select_to_cover(self, sample: Selection) -> Selection:
        """Other words like the sample's, with enough letters to cover the planned outline."""
        cells = int(np.count_nonzero(self._planned)) - len(self._ingredients.message)
        letters = exact_fit.letters_to_cover(self._recipe, cells)
        sample.release()
        count = int(letters / sample.words.lengths.mean()) - len(self._ingredients.secret)
        selection = self._select(min(max(count, 1), MAX_GENERATED_WORDS))
        selection.adjust_to(letters)
        return selection

    def _size_that_works(self, selection: Selection, failed: Mask) -> Mask | None:
        """A larger outline in which the recipe, with the same seed, has been seen to work."""
        height, width = failed.shape
        recipe = replace(self._recipe, width=None, height=None, mask=None)
        outlines = replace(self._outlines, recipe=recipe, at_least=(width, height))
        lengths = selection.words.lengths
        ratios = (_SNUG, *_COMFORTABLE) if lengths.sum() <= _QUICK_LETTERS else _COMFORTABLE
        effort = _SIZING_EFFORT
        for outline in self._growing(outlines, lengths, ratios):
            if effort <= 0:
                break
            if np.array_equal(outline, failed):
                continue
            sized = replace(recipe, width=outline.shape[1], height=outline.shape[0])
            trial = _Generator(sized, outlines.max_axis, self._ingredients, self._seed)
            brief = Budget(_BRIEF_EFFORT)
            if trial._works(outline, brief):
                return outline
            effort -= _BRIEF_EFFORT - brief.left
        return None

    def _works(self, outline: Mask, budget: Budget) -> bool:
        if self._cells <= len(self._ingredients.message):
            return False
        return self._arranger.arrange(self._select(self._count), outline, budget).filled

    def _growing(
        self, outlines: Outlines, lengths: np.ndarray, ratios: tuple[float, ...]
    ) -> Iterator[Mask]:
        letters, message = int(lengths.sum()), len(self._ingredients.message)
        needs = [int(letters * ratio) + message for ratio in ratios]
        return outlines.growing(needs, int(lengths.max(initial=0)))
