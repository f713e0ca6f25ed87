"""Seeded puzzles of any size, with English letter frequencies and some words planted."""

import random
from dataclasses import dataclass

from tests.oracle import STEPS, line

LETTERS = "ETAOINSHRDLCUMWFGYPBVKJXQZ"
WEIGHTS = [127, 91, 82, 75, 70, 67, 63, 61, 60, 43, 40, 28, 28, 24, 24, 22, 20, 20, 19, 15, 10, 8]
WEIGHTS += [2, 2, 1, 1]
TO_CYRILLIC = str.maketrans(LETTERS, "ОЕАИНТСРВЛКМДПУЯЫЬГЗБЧЙХЖШ")


@dataclass
class Sample:
    rows: list[str]
    words: list[str]

    def file(self):
        header = f"WORDSEARCH {len(self.rows[0])} {len(self.rows)}"
        return "\n".join([header, *self.rows, "{" + ",".join(self.words) + "}"]).encode()

    def in_cyrillic(self):
        return Sample(*([x.translate(TO_CYRILLIC) for x in part] for part in vars(self).values()))


def sample(side, word_count, seed=0):
    """With a side of 256 and 200,000 words, its file is just under 2 MiB."""
    rng = random.Random(seed)
    words = {}
    while len(words) < word_count:
        word = "".join(rng.choices(LETTERS, WEIGHTS, k=rng.randint(4, 14)))
        if word != word[::-1]:
            words[word] = None
    rows = [rng.choices(LETTERS, WEIGHTS, k=side) for _ in range(side)]
    for word in list(words)[: side * 8]:
        start = rng.randrange(side), rng.randrange(side)
        cells = line(start, rng.choice(list(STEPS)), len(word))
        if all(0 <= each < side for each in cells[-1]):
            for (row, col), letter in zip(cells, word, strict=True):
                rows[row][col] = letter
    return Sample(["".join(row) for row in rows], list(words))
