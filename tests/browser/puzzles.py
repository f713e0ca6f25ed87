"""The largest puzzle that the pages are held to."""

import random
from string import ascii_uppercase

SIDE = 256
OCCURRENCES = 25_000


def large_puzzle():
    """A `text` file of random letters, whose words are cut from its lines in every direction."""
    rng = random.Random(5)
    rows = ["".join(rng.choices(ascii_uppercase, k=SIDE)) for _ in range(SIDE)]
    words = {}
    while len(words) < OCCURRENCES:
        row, col = rng.randrange(SIDE), rng.randrange(SIDE)
        down, across, length = rng.randint(-1, 1), rng.randint(-1, 1), rng.randint(6, 9)
        cells = [(row + step * down, col + step * across) for step in range(length)]
        if (down or across) and all(0 <= index < SIDE for index in cells[-1]):
            words["".join(rows[r][c] for r, c in cells)] = None
    return "\n".join([f"WORDSEARCH {SIDE} {SIDE}", *rows, "{" + ", ".join(words) + "}"])
