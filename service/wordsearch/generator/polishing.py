"""Moving placed words to make a better puzzle: one whose words cross, and whose message is hidden.

A word keeps its direction, so the directions stay as even as they were.
"""

from wordsearch.generator.canvas import (
    EMPTY,
    NOBODY,
    STEPS_TAKEN,
    STRIDE,
    UNPLACED,
    Canvas,
    Ints,
    lift_clashing,
    move,
    restore,
)
from wordsearch.generator.message import MessageToHide
from wordsearch.generator.placing import AROUND, CLOSE, MOST_CROSSINGS, NEAREST, place_near
from wordsearch.generator.random_source import Rng, random_below
from wordsearch.kernel import as_int, kernel

_LONGEST_RUN = 3  # letters of a message side by side; more of them catch the eye
_WORDS_FOR_A_LONE_ONE = 7  # one word in so many may cross no other
_EXPOSED_COST = 4  # of a letter that makes a run too long; a lone word costs 1
_MOST_STEPS = 20_000_000
# Moves of each word without progress. A move to cross looks at far more spots than one to hide.
_CROSSING_PATIENCE, _HIDING_PATIENCE = 2, 30


def polish(canvas: Canvas, message: MessageToHide, rng: Rng, *, crossing: bool) -> None:
    """An exact fit stays as it is, since a move would change how many cells are left."""
    crossing &= canvas.may_cross
    if (crossing or message) and not canvas.exact:
        order = canvas.row_by_row(from_the_right=message.direction == "rtl")
        _polish(canvas, order, crossing, canvas.steps + _MOST_STEPS, rng)


@kernel
def _polish(canvas: Canvas, order: Ints, crossing: bool, limit: int, rng: Rng) -> None:
    """Tries each word in turn at another spot, and leaves it there if that lowers the cost."""
    count, before = len(canvas.spots), canvas.spots.copy()
    cost, exposed = _cost(canvas, order, crossing)
    word = failures = as_int(0)
    while cost and failures < count * (_HIDING_PATIENCE if exposed else _CROSSING_PATIENCE):
        if canvas.tally[STEPS_TAKEN] > limit:
            return
        word, failures = (word + 1) % count, failures + 1
        if before[word] == UNPLACED:
            continue
        aim, span, prefer = before[word] // 8, as_int(AROUND), as_int(MOST_CROSSINGS)
        may_cross = crossing and failures < count * _CROSSING_PATIENCE
        if exposed and not (may_cross and random_below(rng, as_int(2))):
            aim, span, prefer = _beside(canvas, exposed, rng), as_int(CLOSE), as_int(NEAREST)
        move(canvas, word, as_int(UNPLACED))
        if place_near(canvas, word, aim, 1 << before[word] % 8, span, prefer, rng):
            new_cost, now_exposed = _cost(canvas, order, crossing)
            if new_cost < cost and not lift_clashing(canvas):
                cost, exposed, failures = new_cost, now_exposed, as_int(0)
                before[word] = canvas.spots[word]
        restore(canvas, before)


@kernel
def _beside(canvas: Canvas, cell: int, rng: Rng) -> int:
    """A random cell of the same row, up to half the grid's width away."""
    col = (cell - 1) % (canvas.width + 1)
    other = col + random_below(rng, canvas.width + 1) - canvas.width // 2
    return cell - col + min(max(other, 0), canvas.width - 1)


@kernel
def _cost(canvas: Canvas, order: Ints, crossing: bool) -> tuple[int, int]:
    """How bad an arrangement is, and the first cell at which the message catches the eye, or 0."""
    longest = min(_LONGEST_RUN, (canvas.reserved + 1) // 2)
    cost = first_exposed = written = run = previous = 0
    for cell in order:
        if written == canvas.reserved:
            break
        if canvas.cells[cell] == EMPTY:
            run = run + 1 if abs(cell - previous) == 1 else 1
            written, previous = written + 1, cell
            if run > longest:
                cost, first_exposed = cost + _EXPOSED_COST, first_exposed or cell
    lone = -(len(canvas.spots) // _WORDS_FOR_A_LONE_ONE)
    for word in range(len(canvas.spots) if crossing else 0):
        lone += canvas.spots[word] != UNPLACED and not _crosses(canvas, word)
    canvas.tally[STEPS_TAKEN] += previous + len(canvas.letters)
    return cost + max(lone, 0), first_exposed


@kernel
def _crosses(canvas: Canvas, word: int) -> bool:
    cell, direction = divmod(canvas.spots[word], 8)
    for _ in range(canvas.starts[word], canvas.starts[word + 1] - 1):
        for owner in canvas.owners[cell]:
            if owner not in (word, NOBODY):
                return True
        cell += canvas.moves[direction, STRIDE]
    return False
