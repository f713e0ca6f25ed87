"""Turns a full canvas into a Puzzle, and checks it against what the solver finds in it."""

import unicodedata

import numpy as np

from wordsearch.core.alphabet import NO_LETTER, Alphabet, Indices, alphabet_of, encode
from wordsearch.core.grid import Grid
from wordsearch.core.occurrences import Occurrences
from wordsearch.core.proofreading import proofread
from wordsearch.core.puzzle import Puzzle
from wordsearch.core.scan import solve
from wordsearch.core.trie import Index
from wordsearch.core.wordlist import WordList
from wordsearch.errors import InvalidRequest
from wordsearch.findings import Finding, Findings, excerpt
from wordsearch.generator.arranging import Outcome
from wordsearch.generator.canvas import NOBODY, Ints
from wordsearch.generator.ingredients import Ingredients
from wordsearch.generator.levels import LEVELS
from wordsearch.generator.recipe import HIGHEST_LEVEL, Generated, Recipe
from wordsearch.generator.watchlist import numbered
from wordsearch.generator.word_choice import Selection
from wordsearch.limits import MAX_PAGE_CELLS


def result_of(
    recipe: Recipe, ingredients: Ingredients, selection: Selection, outcome: Outcome, seed: int
) -> Generated:
    in_stock_order = np.argsort(selection.indices)
    listed = in_stock_order[outcome.placed[in_stock_order]]
    words, spelled = outcome.words.take(listed), ingredients.message.spelled
    grid = _grid(outcome, words.alphabet, spelled.alphabet, tuple(outcome.filler))
    puzzle = puzzle_of(recipe, ingredients, grid, words)
    found = solve(puzzle)
    warnings = ingredients.warnings + _check_copies(recipe, outcome, listed, found)
    if outcome.relaxed:
        findings = proofread(puzzle, found, Index.of(ingredients.bans.offensive))
        warnings += tuple(each for each in findings if each.code == "offensive_word")
    return Generated(
        puzzle,
        found,
        seed,
        tuple(outcome.words.take(np.flatnonzero(~outcome.placed))),
        selection.classes_of(outcome.placed),
        warnings + _check_size(recipe, puzzle.grid),
    )


def puzzle_of(recipe: Recipe, ingredients: Ingredients, grid: Grid, words: WordList) -> Puzzle:
    stock, message, names = ingredients.stock, ingredients.message, list(words)
    secret = set(stock.words.take(ingredients.secret) if ingredients.secret else ())
    return Puzzle(
        grid,
        words,
        labels={word: stock.labels[word] for word in names if word in stock.labels},
        title=title_of(recipe),
        language=recipe.language,
        hidden_message=next(iter(message.spelled), None),
        digits=recipe.digits,
        accents=recipe.accents,
        clues={word: clue for word in names if (clue := ingredients.clues.get(word))},
        secret_words=tuple(word for word in names if word in secret),
        message_label=message.label,
        message_direction=message.direction,
    )


def title_of(recipe: Recipe) -> str | None:
    return unicodedata.normalize("NFC", recipe.title) if recipe.title else None


def _check_size(recipe: Recipe, grid: Grid) -> tuple[Finding, ...]:
    """A warning if the grid had to outgrow its level. The highest level has no upper bound."""
    level = LEVELS.get(recipe.level)
    if level is None or recipe.level == HIGHEST_LEVEL or recipe.mask:
        return ()
    if max(0 if recipe.width else grid.width, 0 if recipe.height else grid.height) <= level.side:
        return ()
    message = (
        f"The puzzle needs {grid.width} x {grid.height} cells, but level {recipe.level} has "
        f"{level.side} x {level.side}. Fewer or shorter words would keep it at that size."
    )
    return (Finding("larger_than_level", message, recipe.place("level")),)


def _grid(outcome: Outcome, *alphabets: Alphabet) -> Grid:
    letter_of: dict[int, str] = {}
    for alphabet in alphabets:
        letter_of.update(zip(numbered(alphabet).tolist(), alphabet, strict=True))
    cells = outcome.canvas.rectangle(outcome.canvas.cells)
    numbers = np.unique(cells)
    letters = [letter_of.get(number, NO_LETTER) for number in numbers.tolist()]
    alphabet = alphabet_of(letters)
    return Grid(alphabet, encode(letters, alphabet)[np.searchsorted(numbers, cells)])


def _check_copies(
    recipe: Recipe, outcome: Outcome, listed: Ints, found: Occurrences
) -> tuple[Finding, ...]:
    """Assert that each word has one place of its own, and warn of copies inside other words."""
    hosts = _hosts(outcome, found)
    is_copy = hosts != listed[found.word_indices]
    if NOBODY in hosts or not np.array_equal(found.word_indices[~is_copy], range(len(listed))):
        raise AssertionError("A generated puzzle has a word too seldom or too often.")
    if found.lengths[is_copy].sum() > MAX_PAGE_CELLS:
        fault = (
            f"The words lie inside one another {is_copy.sum():,} times; "
            f"expected copies of at most {MAX_PAGE_CELLS:,} letters in all."
        )
        raise InvalidRequest.at("too_many_occurrences", fault, recipe.place(recipe.word_source))

    def warning(inner: int, host: int) -> Finding:
        word = found.words[inner]
        message = (
            f"{excerpt(word)} can also be read inside {excerpt(outcome.words[host])}; "
            "it has a place of its own too."
        )
        return Finding("word_inside_word", message, word=word)

    host_of = dict(zip(found.word_indices[is_copy].tolist(), hosts[is_copy].tolist(), strict=True))
    warnings = Findings()
    warnings.extend(map(warning, host_of, host_of.values()), len(host_of))
    return warnings.listed()


def _hosts(outcome: Outcome, found: Occurrences) -> Indices:
    """For each occurrence, the placed word that it lies wholly inside, or NOBODY."""
    owners = outcome.canvas.rectangle(outcome.canvas.owners)
    axes = found.directions // 2
    at_start = owners[found.rows, found.cols]
    first, last = at_start[np.arange(len(found)), axes], owners[(*found.endpoints(), axes)]
    return np.where(
        found.lengths == 1, at_start.max(axis=1), np.where(first == last, first, NOBODY)
    )
