"""Which writing system letters belong to."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache


@lru_cache(maxsize=1024)
def script_of(letter: str) -> str:
    """The first word of the letter's Unicode name: LATIN, CYRILLIC, HIRAGANA, CJK, DIGIT..."""
    if letter.isdecimal():
        return "DIGIT"
    return unicodedata.name(letter[0], "").replace("-", " ").partition(" ")[0]


def scripts_of(letters: Iterable[str]) -> list[str]:
    """The scripts of the letters, the commonest first. Blanks have none."""
    counts = Counter(script_of(letter) for letter in letters if letter)
    return sorted(counts, key=lambda script: (-counts[script], script))


def runs_right_to_left(texts: Iterable[str]) -> bool:
    """Whether most of the letters are of a script such as Hebrew or Arabic."""
    kinds = Counter(map(unicodedata.bidirectional, "".join(texts)))
    return kinds["R"] + kinds["AL"] > kinds["L"]
