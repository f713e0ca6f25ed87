"""Splitting text into grapheme clusters: what a reader sees as one character.

Most scripts need no splitting, since each code point is a cluster. That is decided on a text's
distinct characters, which are few, so long texts in those scripts never meet a regular expression.
"""

from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np
import regex
from numpy.typing import NDArray

from wordsearch.core.alphabet import Indices
from wordsearch.kernel import kernel
from wordsearch.limits import MAX_MARK_RUN

_MARKS = r"\p{M}\p{GCB=Extend}\p{GCB=SpacingMark}\p{GCB=ZWJ}\p{GCB=Prepend}\p{GCB=RI}"
_JOINS_A_NEIGHBOUR = regex.compile(rf"[{_MARKS}\p{{GCB=L}}\p{{GCB=V}}\p{{GCB=T}}]")
_OVERLONG_RUN = regex.compile(rf"[{_MARKS}]{{{MAX_MARK_RUN + 1},}}")
# Unicode lets some vowel signs of Burmese and related scripts stand alone; here they join a letter.
GRAPHEME = regex.compile(r"\X(?:(?=\p{Mc})(?<=[\p{L}\p{M}])\X)*")

_SHORT_TEXT = 1024  # below this, finding the distinct characters first gains nothing
_SLICE = 16_384  # one call of a regular expression holds the GIL, so each gets only this much


def graphemes(text: str) -> Sequence[str]:
    """The clusters of one line. Where each is a single code point, that is the text itself."""
    return text if _stands_alone(text) else GRAPHEME.findall(text)


def overlong_run(text: str) -> int | None:
    """The offset of the first run of more than 30 combining marks or flags.

    Splitting and normalising take quadratic time on such a run, so check for one before either.
    """
    run = None if _stands_alone(text) else _OVERLONG_RUN.search(text, concurrent=True)
    return run.start() if run else None


def tokenize(text: str, cluster: regex.Pattern[str] = GRAPHEME) -> tuple[list[str], Indices]:
    """The text's distinct clusters, and the text as indices into them.

    An overlong run of marks comes back as U+FFFD, which is no letter.
    """
    distinct, tokens = _tokenize_code_points(text)
    if text.isascii() or not _JOINS_A_NEIGHBOUR.search("".join(distinct)):
        return distinct, tokens
    text = _OVERLONG_RUN.sub(lambda run: "\ufffd" * len(run[0]), text, concurrent=True)
    token_of: dict[str, int] = {}
    parts = []
    for clusters in _clusters_by_slice(text, cluster):
        new = [each for each in dict.fromkeys(clusters) if each not in token_of]
        token_of.update(zip(new, count(len(token_of))))
        parts.append(np.array([token_of[each] for each in clusters], np.int32))
    return list(token_of), np.concatenate(parts)


def _clusters_by_slice(text: str, cluster: regex.Pattern[str]) -> Iterator[list[str]]:
    start, size = 0, _SLICE
    while start + size < len(text):
        # The last clusters may go on past the slice, so the next slice begins with them.
        whole = cluster.findall(text[start : start + size])[:-MAX_MARK_RUN]
        yield whole
        start += sum(map(len, whole))
        size = _SLICE if whole else size * 2
    yield cluster.findall(text[start:])


def _stands_alone(text: str) -> bool:
    if text.isascii():
        return True
    characters = text if len(text) < _SHORT_TEXT else "".join(_tokenize_code_points(text)[0])
    return not _JOINS_A_NEIGHBOUR.search(characters)


def _tokenize_code_points(text: str) -> tuple[list[str], Indices]:
    points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    distinct, tokens = _number_as_met(points, 0x80 if text.isascii() else int(points.max()) + 1)
    return list(distinct.tobytes().decode("utf-32-le", "surrogatepass")), tokens


@kernel
def _number_as_met(points: NDArray[np.uint32], bound: int) -> tuple[NDArray[np.uint32], Indices]:
    """The distinct values in the order met, and each value's index among them."""
    number_of = np.zeros(bound, np.int32)  # counted from 1, so that 0 means not met yet
    distinct = np.empty(min(bound, len(points)), np.uint32)
    tokens = np.empty(len(points), np.int32)
    met = 0
    for at, point in enumerate(points):
        if number_of[point] == 0:
            distinct[met] = point
            met += 1
            number_of[point] = met
        tokens[at] = number_of[point] - 1
    return distinct[:met], tokens
