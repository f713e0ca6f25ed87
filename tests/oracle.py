"""The slow, obvious solver that the real one is held to. It shares no code with it."""

STEPS = {
    "E": (0, 1),
    "W": (0, -1),
    "S": (1, 0),
    "N": (-1, 0),
    "SE": (1, 1),
    "NW": (-1, -1),
    "NE": (-1, 1),
    "SW": (1, -1),
}


def line(start, direction, length):
    (row, col), (down, right) = start, STEPS[direction]
    return [(row + down * step, col + right * step) for step in range(length)]


def exhaustive_scan(rows, words):
    """(word, (row, col), direction) for every occurrence, in the contract's order.

    Rows and words are sequences of letters: strings, or lists for letters of several code points.
    """
    letter_at = {(r, c): letter for r, row in enumerate(rows) for c, letter in enumerate(row)}
    found = []
    for word in words:
        seen = set()
        for start in (cell for cell, letter in letter_at.items() if letter == word[0]):
            for direction in STEPS:
                cells = line(start, direction, len(word))
                if [letter_at.get(cell) for cell in cells] == list(word):
                    if frozenset(cells) not in seen:
                        found.append(("".join(word), start, direction))
                    seen.add(frozenset(cells))
    return found
