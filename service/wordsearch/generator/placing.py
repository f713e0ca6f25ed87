"""Finding places for the words: scattered at random, and packed when that leaves some over."""

import numpy as np

from wordsearch.generator.canvas import (
    ALLOWED,
    AXES,
    BLANK,
    DOWN,
    EMPTY,
    FREE_CELLS,
    NOBODY,
    RIGHT,
    STEPS_TAKEN,
    STRIDE,
    UNPLACED,
    Canvas,
    Ints,
    clashes,
    lift_clashing,
    move,
    restore,
)
from wordsearch.generator.random_source import Rng, random_below
from wordsearch.kernel import as_int, kernel

EVERY_DIRECTION = 0xFF  # as bits

# How many rows and columns of starts a search covers.
CLOSE, AROUND, ANYWHERE = 3, 24, 1024

# Which spot a search takes. The last two are the sign that a crossing has in the score.
NEAREST, MOST_CROSSINGS, _FEWEST_CROSSINGS = 0, 1, -1

_MOST_CANDIDATES = 2048
_MOST_CLASHES = 24  # spots tried in one search
_AIMS = 3  # random cells, of which a word aims for the one farthest from other words
_MOST_BLANKS = 64  # random cells drawn in search of one that belongs to the shape
_NEIGHBOURS = 16  # the latest words, which the next one keeps away from

_MOST_MOVED = 40
_UNPLACED_PER_MOVE = 3  # unplaced words tried in one move
_UNPLACED_COST = 2  # of a letter; a cell in use costs 1
_TEMPERATURE = 50  # in hundredths: the odds of accepting each further point of loss


@kernel
def place_near(
    canvas: Canvas, word: int, aim: int, directions: int, span: int, prefer: int, rng: Rng
) -> bool:
    """Put a word at the best spot near the cell `aim` that makes no clash, if there is one."""
    cells, owners, pitch = canvas.cells, canvas.owners, canvas.width + 1
    letters = canvas.letters[canvas.starts[word] : canvas.starts[word + 1] - 1]
    reach = len(letters) - 1
    fewest_crossings = len(letters) - (canvas.tally[FREE_CELLS] - canvas.reserved)
    may_cross = canvas.may_cross and reach > 0
    candidates = np.empty(_MOST_CANDIDATES, np.int64)  # score << 32 | spot
    found, steps = 0, 100
    turn = random_below(rng, as_int(8))
    for direction in range(turn, turn + 8):
        direction %= 8
        if not (directions >> direction & canvas.moves[direction, ALLOWED]):
            continue
        down, right = canvas.moves[direction, DOWN], canvas.moves[direction, RIGHT]
        stride, axis = canvas.moves[direction, STRIDE], direction // 2
        aim_row = (aim - 1) // pitch - 1 - down * (reach // 2)
        aim_col = (aim - 1) % pitch - right * (reach // 2)
        top, bottom = _window(aim_row, span, canvas.height, down * reach)
        left, end = _window(aim_col, span, canvas.width, right * reach)
        for row in range(top, bottom):
            for col in range(left, end):
                start = cell = (row + 1) * pitch + col + 1
                crossings = 0
                for letter in letters:
                    steps += 1
                    if cells[cell] != EMPTY:
                        if cells[cell] != letter or not may_cross or owners[cell, axis] != NOBODY:
                            break
                        crossings += 1
                    cell += stride
                else:
                    if crossings >= fewest_crossings and found < _MOST_CANDIDATES:
                        nearness = 4096 - abs(row - aim_row) - abs(col - aim_col)
                        score = (nearness if prefer == NEAREST else 4096 + prefer * crossings) << 12
                        score += random_below(rng, as_int(4096))
                        candidates[found] = score << 32 | start * 8 + direction
                        found += 1
    canvas.tally[STEPS_TAKEN] += steps

    for _ in range(min(found, _MOST_CLASHES)):
        best = 0
        for at in range(found):
            best = at if candidates[at] > candidates[best] else best
        canvas.tally[STEPS_TAKEN] += found
        move(canvas, word, candidates[best] & 0xFFFFFFFF)
        if not clashes(canvas, word):
            return True
        move(canvas, word, as_int(UNPLACED))
        candidates[best] = 0
    return False


@kernel
def _window(aim: int, span: int, size: int, travel: int) -> tuple[int, int]:
    """Along one axis, up to `span` starts around `aim` from which a word stays in the grid."""
    low, high = max(0, -travel), size - max(0, travel)
    first = max(low, min(aim - span // 2, high - span))
    return first, min(high, first + span)


@kernel
def scatter(canvas: Canvas, order: Ints, crossing: bool, limit: int, rng: Rng) -> None:
    """Place each word in turn, away from the last few, in the least used direction that fits.

    With `crossing`, only the first third are spread like that; the others aim to cross them.
    """
    middles = np.empty(len(order), np.int64)
    spread = (len(order) + 2) // 3 if crossing else len(order)
    placed = as_int(0)
    for word in order:
        reach = canvas.starts[word + 1] - canvas.starts[word] - 2
        joining = placed >= spread
        for span in (AROUND if joining else CLOSE, AROUND, ANYWHERE):
            # Searching everywhere is costly, and must leave steps for the words still to come.
            allowed = limit // 2 if span == ANYWHERE else limit
            tried = as_int(0)
            while canvas.spots[word] == UNPLACED and canvas.tally[STEPS_TAKEN] < allowed:
                direction = _least_used(canvas.tally, canvas.moves, tried, rng)
                if direction < 0:
                    break
                tried |= 1 << direction
                if joining:
                    aim = middles[placed - spread]
                else:
                    recent = middles[max(0, placed - _NEIGHBOURS) : placed]
                    aim = _remote_middle(canvas, direction, reach, recent, rng)
                prefer = as_int(MOST_CROSSINGS if joining else NEAREST)
                if place_near(canvas, word, aim, 1 << direction, span, prefer, rng):
                    half = reach // 2 * canvas.moves[direction, STRIDE]
                    middles[placed] = canvas.spots[word] // 8 + half
                    placed += 1


@kernel
def _least_used(tally: Ints, moves: Ints, tried: int, rng: Rng) -> int:
    """The untried direction with the fewest words, or -1."""
    best, best_score = -1, 1 << 62
    for direction in range(8):
        score = tally[direction] << 16 | random_below(rng, as_int(1 << 16))
        if moves[direction, ALLOWED] and not tried >> direction & 1 and score < best_score:
            best, best_score = direction, score
    return best


@kernel
def _remote_middle(canvas: Canvas, direction: int, reach: int, others: Ints, rng: Rng) -> int:
    """Of a few random places for a word's middle, the one farthest from the nearest of `others`."""
    pitch = canvas.width + 1
    down, right = canvas.moves[direction, DOWN] * reach, canvas.moves[direction, RIGHT] * reach
    best = best_distance = -1
    aims = 0
    for _ in range(_MOST_BLANKS):
        diagonal = down != 0 and right != 0
        row = _random_middle(canvas.height, abs(down), diagonal, rng)
        col = _random_middle(canvas.width, abs(right), diagonal, rng)
        # The middle of an even word is half a cell towards its start.
        row, col = row + (down < 0) * (reach % 2), col + (right < 0) * (reach % 2)
        cell = (row + 1) * pitch + col + 1
        distance = 0 if canvas.cells[cell] == BLANK else 1 << 30
        for other in others if distance else others[:0]:
            rows, cols = cell // pitch - other // pitch, cell % pitch - other % pitch
            distance = min(distance, rows * rows + cols * cols)
        if distance > best_distance:
            best, best_distance = cell, distance
        canvas.tally[STEPS_TAKEN] += len(others)
        aims += canvas.cells[cell] != BLANK
        if aims == _AIMS:
            break
    return best


@kernel
def _random_middle(size: int, travel: int, diagonal: bool, rng: Rng) -> int:
    """Along one axis, a place for the middle of a word that goes `travel` cells along it.

    Most of the places where a diagonal word fits take it through the centre of the grid. So its
    start is drawn from a wider range and then moved inside, which favours the edges.
    """
    starts, margin = max(size - travel, 1), travel if diagonal else 0
    start = random_below(rng, starts + 2 * margin) - margin
    return min(travel, size) // 2 + min(max(start, 0), starts - 1)


@kernel
def pack(canvas: Canvas, line: int, patience: int, limit: int, rng: Rng) -> None:
    """Make room for the unplaced words by annealing, and end on the best arrangement met.

    A move lifts the words around a random cell and puts them back, with some unplaced ones, where
    they cross most. The search gives up at `limit` steps, or after `patience` steps without
    progress; much sooner while many words are left, since it would not get them all in. Words
    longer than `line` can't fit, and don't count.
    """
    best, before = canvas.spots.copy(), canvas.spots.copy()
    cost, fewest_left = _cost(canvas, line)
    progressed_at = canvas.tally[STEPS_TAKEN]
    while fewest_left:
        deadline = progressed_at + patience // min(fewest_left, 10)
        if canvas.tally[STEPS_TAKEN] >= min(limit, deadline):
            break
        _rearrange(canvas, limit, rng)
        new_cost, left = _cost(canvas, line)
        if left < fewest_left and lift_clashing(canvas):
            new_cost, left = _cost(canvas, line)
        tolerated = 0
        while random_below(rng, as_int(100)) < _TEMPERATURE:
            tolerated += 1
        if left >= fewest_left and new_cost > cost + tolerated:
            restore(canvas, before)
            continue
        cost = new_cost
        for word, spot in enumerate(canvas.spots):
            before[word] = spot
        if left < fewest_left:
            best, fewest_left, progressed_at = before.copy(), left, canvas.tally[STEPS_TAKEN]
    restore(canvas, best)


@kernel
def _cost(canvas: Canvas, line: int) -> tuple[int, int]:
    """How bad an arrangement is, and how many words, or cells of an exact fit, are left over."""
    free = canvas.tally[FREE_CELLS]
    cost, left = (free, free - canvas.reserved) if canvas.exact else (-free, 0)
    for word, spot in enumerate(canvas.spots):
        length = canvas.starts[word + 1] - canvas.starts[word] - 1
        if spot == UNPLACED and length <= line:
            cost += _UNPLACED_COST * length
            left += 1
    canvas.tally[STEPS_TAKEN] += len(canvas.spots)
    return cost, left


@kernel
def _rearrange(canvas: Canvas, limit: int, rng: Rng) -> None:
    moved = np.empty(_MOST_MOVED, np.int64)
    count = 0
    offset = random_below(rng, len(canvas.spots))
    for at in range(len(canvas.spots)):
        word = (at + offset) % len(canvas.spots)
        if canvas.spots[word] == UNPLACED:
            moved[count] = word
            count += 1
            if count == _UNPLACED_PER_MOVE:
                break
    centre = 0
    for _ in range(_MOST_BLANKS):
        centre = (random_below(rng, canvas.height) + 1) * (canvas.width + 1) + 1
        centre += random_below(rng, canvas.width)
        if canvas.cells[centre] != BLANK:
            break
    for direction in range(9):
        cell = centre + (canvas.moves[direction, STRIDE] if direction < 8 else 0)
        for axis in range(AXES):
            word = as_int(canvas.owners[cell, axis])
            if word != NOBODY:
                move(canvas, word, as_int(UNPLACED))
                moved[count] = word
                count += 1
    while count and canvas.tally[STEPS_TAKEN] < limit:
        # The longer of two random words goes next: long words first, but not always.
        pick, other = random_below(rng, count), random_below(rng, count)
        first, second = moved[pick], moved[other]
        starts = canvas.starts
        if starts[second + 1] - starts[second] > starts[first + 1] - starts[first]:
            pick = other
        word, count = moved[pick], count - 1
        moved[pick] = moved[count]
        prefer = as_int(_FEWEST_CROSSINGS if canvas.exact else MOST_CROSSINGS)
        place_near(canvas, word, centre, as_int(EVERY_DIRECTION), as_int(AROUND), prefer, rng)
