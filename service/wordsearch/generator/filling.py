"""Writing the hidden message, decoys and the filler into the cells that the words leave."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from wordsearch.core.alphabet import Alphabet
from wordsearch.core.letters import Spelling
from wordsearch.core.wordlist import WordList
from wordsearch.generator.canvas import (
    ALLOWED,
    EMPTY,
    STEPS_TAKEN,
    STRIDE,
    UNPLACED,
    Canvas,
    Ints,
    find_clash,
    lift_clashing,
    move,
    restore,
)
from wordsearch.generator.message import MessageToHide
from wordsearch.generator.placing import AROUND, CLOSE, EVERY_DIRECTION, NEAREST, place_near
from wordsearch.generator.random_source import Rng, random_below
from wordsearch.generator.recipe import Recipe
from wordsearch.generator.watchlist import LetterNumbers, letters_of, numbered
from wordsearch.kernel import as_int, kernel
from wordsearch.words.frequencies import letter_weights

_TOTAL_WEIGHT = 1 << 30
_WEIGHTED_TRIES = 6
_MOST_TRIES = 70
_MOST_NUDGES = 2000
_SHORTEST_DECOY, _LONGEST_DECOY = 3, 5
_DECOY_TRIES = 150


def hide_message(canvas: Canvas, message: MessageToHide, limit: int, rng: Rng) -> int:
    """Write the message into the first empty cells, and return how many letters of it fit.

    Where it would spell a watched word, a random word moves there to break up the line. Unless
    all of it fits, none of it is written.
    """
    letters = letters_of(message.spelled)[:-1]
    order = canvas.row_by_row(from_the_right=message.direction == "rtl")
    reached, stuck_at = _write_message(canvas, letters, order)
    movable = [] if canvas.exact else np.flatnonzero(canvas.spots != UNPLACED).tolist()
    for nudge in range(_MOST_NUDGES if movable else 0):
        if reached == len(message) or canvas.steps >= limit:
            break
        before, word = canvas.spots.copy(), movable[random_below(rng, len(movable))]
        move(canvas, word, UNPLACED)
        span = AROUND if nudge % 2 else CLOSE
        moved = place_near(canvas, word, stuck_at, EVERY_DIRECTION, span, NEAREST, rng)
        if moved and not lift_clashing(canvas):
            further, next_stop = _write_message(canvas, letters, order)
            if further >= reached:
                reached, stuck_at = further, next_stop
                continue
        restore(canvas, before)
    return reached


@kernel
def _write_message(canvas: Canvas, message: LetterNumbers, order: Ints) -> tuple[int, int]:
    """Returns how many letters fit before a clash, and the last cell. A clash erases them all."""
    cells = canvas.cells
    written = np.empty(len(message), np.int64)
    cell = passed = 0
    for at, letter in enumerate(message):
        while cells[order[passed]] != EMPTY:
            passed += 1
        cell = order[passed]
        cells[cell], written[at] = letter, cell
        if find_clash(canvas, cell, as_int(1), as_int(0))[2]:
            for each in written[: at + 1]:
                cells[each] = EMPTY
            canvas.tally[STEPS_TAKEN] += passed
            return at, cell
    return len(message), cell


@kernel
def add_decoys(canvas: Canvas, rng: Rng) -> None:
    """Write the beginning of each word once more, so that a solver follows it in vain.

    The filler never completes a decoy, since a second copy of a word is a clash.
    """
    cells = canvas.cells
    written = np.empty(_LONGEST_DECOY, np.int64)
    for word in range(len(canvas.spots)):
        letters = canvas.letters[canvas.starts[word] : canvas.starts[word + 1] - 1]
        longest = min(len(letters) - 1, _LONGEST_DECOY)
        usable = canvas.spots[word] != UNPLACED and longest >= _SHORTEST_DECOY
        for attempt in range(_DECOY_TRIES if usable else 0):
            # Later attempts settle for less of the word.
            length = longest - attempt * (longest - _SHORTEST_DECOY + 1) // _DECOY_TRIES
            cell, direction = random_below(rng, len(cells)), random_below(rng, as_int(8))
            count = matched = 0
            while canvas.moves[direction, ALLOWED] and matched < length:
                if cells[cell] == EMPTY:
                    cells[cell], written[count] = letters[matched], cell
                    count += 1
                    if find_clash(canvas, cell, as_int(1), as_int(0))[2]:
                        break
                elif cells[cell] != letters[matched]:
                    break
                cell += canvas.moves[direction, STRIDE]
                matched += 1
            if matched == length and count:
                break
            for each in written[:count]:
                cells[each] = EMPTY


def filler_weights(recipe: Recipe, words: WordList) -> Mapping[str, float]:
    """The letters that fill the grid around these words, and how often each should come."""
    counts = np.bincount(words.codes, minlength=len(words.alphabet)).tolist()
    own = {letter: n for letter, n in zip(words.alphabet, counts, strict=True) if letter and n}
    if recipe.filler == "words":
        return own
    # Most lists have only the common letters of their script, so one table serves them all.
    rules = recipe.language, recipe.spelling
    weights = _usual_weights(*rules, (max(own, key=own.__getitem__),))
    if not own.keys() <= weights.keys():
        weights = _spelled_weights(*rules, tuple(own)) or own
    return dict.fromkeys(weights, 1) if recipe.filler == "uniform" else weights


def _spelled_weights(
    language: str | None, spelling: Spelling, letters: Alphabet
) -> Mapping[str, float]:
    weights: dict[str, float] = {}
    for typed, weight in letter_weights(language, letters).items():
        letter = spelling.letter(typed)
        if letter and len(spelled := spelling.in_answer(letter)) == 1:
            weights[spelled[0]] = weights.get(spelled[0], 0) + weight
    return weights


_usual_weights = lru_cache(maxsize=64)(_spelled_weights)  # for one letter, so entries are small


def fill(canvas: Canvas, weights: Mapping[str, float], limit: int, rng: Rng) -> bool:
    """Give each empty cell a random letter that makes no clash, or fill none and return False."""
    scale = (_TOTAL_WEIGHT - len(weights)) / max(weights.values()) / len(weights)
    bounds = np.cumsum([1 + int(weight * scale) for weight in weights.values()], dtype=np.int64)
    return _fill(canvas, numbered(tuple(weights)), bounds, limit, rng)


@kernel
def _fill(canvas: Canvas, letters: LetterNumbers, bounds: Ints, limit: int, rng: Rng) -> bool:
    """Fills in reading order. Where every letter clashes, it refills another cell of the clash."""
    cells = canvas.cells
    is_filler = np.zeros(len(cells), np.bool_)
    waiting = np.empty(len(cells), np.int32)
    count = 0
    for cell in range(len(cells) - 1, 0, -1):
        if cells[cell] == EMPTY:
            is_filler[cell], waiting[count] = True, cell
            count += 1

    while count and canvas.tally[STEPS_TAKEN] < limit:
        cell = as_int(waiting[count - 1])
        pick = end = stride = length = 0
        for tries in range(min(_WEIGHTED_TRIES + len(letters), _MOST_TRIES)):
            pick = _pick(bounds, rng) if tries < _WEIGHTED_TRIES else (pick + 1) % len(letters)
            cells[cell] = letters[pick]
            end, stride, length = find_clash(canvas, cell, as_int(1), as_int(0))
            if not length:
                count -= 1
                break
        else:
            cells[cell] = EMPTY
            other = end - stride * random_below(rng, length)
            if is_filler[other] and cells[other] != EMPTY:
                cells[other] = EMPTY
                waiting[count - 1], waiting[count] = other, cell
                count += 1
    for cell in range(len(cells) if count else 0):
        cells[cell] = EMPTY if is_filler[cell] else cells[cell]
    return count == 0


@kernel
def _pick(bounds: Ints, rng: Rng) -> int:
    """A random index. `bounds` holds the running totals of the weights."""
    drawn, low, high = random_below(rng, bounds[-1]), 0, len(bounds) - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if bounds[middle] <= drawn else (low, middle)
    return low
