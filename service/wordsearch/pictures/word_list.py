"""Reads the text around a grid against the grid.

The grid has a say only where the line reader doubts, so a clearly printed word that the grid lacks
stays as it is.
"""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

import regex

from wordsearch.pictures.flat_view import Edges
from wordsearch.pictures.lines import summed
from wordsearch.pictures.text import Phrase, Word

# Gives those of some words that the grid has, each with how unlikely that is, as a power of ten.
Find = Callable[[Iterable[str]], Mapping[str, float]]

# The chances of a word's reading, by the picture alone.
_CLEAR = 0.8  # from here it needs no support from the grid
_LIKELY = 0.5
_LEGIBLE = 0.05  # below this it is more likely a part of a drawing, unless the grid has it
_GUESS = 0.003  # below this it stays unclear, even if the grid has it

_BLURRED = 0.2  # the share of unclear words from which a whole list counts as blurred
_CONVINCING = 5  # how much likelier a word must be for being in the grid than by chance
_NO_CHANCE = 100  # the same, for a reading that is surely in the grid on purpose
_RIVAL = 0.15  # a reading with this share of the best one's score leaves the word in doubt
_MOST_EDITED = 4  # of a word's readings
# A tick box, which may be read as an O, or a number that has lost its full stop.
_MARKER = regex.compile(r"^(?:[□○☐✓•·0] *|(?:[OoΟο]|\d+) +|o(?=\p{Lu}))(?=\S{3})")


class ReadPhrase(NamedTuple):
    text: str
    edges: Edges
    is_at_edge: bool  # of the picture
    is_in_grid: bool  # or a word of it is
    is_unclear: bool  # the reader doubts a word of it, and the grid does not settle that


class _ReadWord(NamedTuple):
    text: str
    chance: float
    is_in_grid: bool  # and hardly by chance, for all the readings that were tried
    has_rival: bool  # another reading that the grid has too, such as one with a letter more


def clear_words(phrases: Sequence[Phrase]) -> list[str]:
    """The longer words that the reader is sure of, in upper case and without accents."""
    words = (_by_letters(word.readings) for each in phrases for word in each.words)
    clear = (each for each in words if max(each.values()) > _CLEAR and not _has_rival(each))
    return [text for text, *_ in clear if len(text) > 3]


def read_against_grid(phrases: Sequence[Phrase], find: Find, alphabet: str) -> list[ReadPhrase]:
    words = [[_read_word(word, find, alphabet) for word in each.words] for each in phrases]
    # In a blurred list the reader is sometimes sure and wrong, so only the grid can clear a word.
    chances = [word.chance for word in chain(*words) if word.is_in_grid]
    is_blurred = sum(each < _CLEAR for each in chances) > max(2, _BLURRED * len(chances))

    def read(phrase: Phrase, words: Sequence[_ReadWord]) -> ReadPhrase:
        if entry := _as_one_entry(words, find):
            is_guess = any(word.chance < _GUESS or word.has_rival for word in words)
            return ReadPhrase(entry, *phrase[1:], is_in_grid=True, is_unclear=is_guess)
        is_in_grid = any(word.is_in_grid for word in words)
        gaps = (
            ", " if is_in_grid and _starts_column(each, phrase, phrases) else " "
            for each in phrase.words
        )
        text = "".join(gap + word.text for gap, word in zip(gaps, words, strict=True)).strip()
        unfound = [word for word in words if not word.is_in_grid and len(_bare(word.text)) > 1]
        is_doubted = any(is_blurred or word.chance < _CLEAR for word in unfound)
        return ReadPhrase(text, *phrase[1:], is_in_grid, is_unclear=is_doubted or not text)

    return list(map(read, phrases, words))


def _as_one_entry(words: Sequence[_ReadWord], find: Find) -> str | None:
    """The words together, if the grid has them so, or else without their marker."""
    if not all(word.is_in_grid or word.chance > _LIKELY for word in words):
        return None
    whole = " ".join(word.text for word in words)
    texts = [whole] * (_bare(whole)[:1] == whole[:1].upper()) + [_MARKER.sub("", whole)]
    return next((text for text in texts if len(_bare(text)) > 2 and find([_bare(text)])), None)


def _starts_column(word: Word, own: Phrase, phrases: Sequence[Phrase]) -> bool:
    """Whether lines nearby begin where the word does: two columns may be only a space apart."""
    height = own.edges.height
    near = (each.edges for each in phrases if abs(each.edges.top - own.edges.top) < 6 * height)
    in_line = sum(abs(each.left - word.left) < 0.4 * height for each in near)
    return in_line > 1 and word is not own.words[0]


def _read_word(word: Word, find: Find, alphabet: str) -> _ReadWord:
    """The best of its readings. If none is likely, the right one may be a letter away from them."""
    read = _best_reading(word.readings, find)
    if read.is_in_grid or read.chance > _LIKELY:
        return read
    readings = list(word.readings.items())
    for text, chance in islice(word.readings.items(), _MOST_EDITED):
        edits = list(_edits(text, alphabet if text.isupper() else alphabet.lower()))
        readings += ((each, chance / len(edits)) for each in edits)
    edited = _best_reading(summed(readings), find)
    return edited if edited.is_in_grid else read


def _edits(text: str, alphabet: str) -> Iterator[str]:
    """The text with one letter left out, changed or added."""
    for at in range(len(text) + 1) if 3 < len(text) < 20 else ():
        for letter in ("", *alphabet):
            yield from (text[:at] + letter + text[at + 1 :], text[:at] + letter + text[at:])


def _best_reading(readings: Mapping[str, float], find: Find) -> _ReadWord:
    """A word that chance would seldom put into the grid outweighs as much doubt of the reader's."""
    chances = _by_letters(readings)
    surprises = find(each for each in chances if len(each) > 2)
    scores = {each: chances[each] * 10 ** max(0, surprises.get(each, 0)) for each in chances}
    best = max(scores, key=scores.__getitem__) if max(scores.values()) > 1 else next(iter(chances))
    # A speck may add a letter and a faint letter may be lost, and the grid may have both readings.
    likeliest = next((each for each in chances if scores[each] > _NO_CHANCE), best)
    is_overruled = chances[likeliest] > chances[best]
    if is_overruled and scores[best] < _CONVINCING * scores[likeliest]:
        best = likeliest
    is_in_grid = best in surprises and (scores[best] > _CONVINCING or chances[best] > _LIKELY)
    is_text = is_in_grid or chances[best] > _LEGIBLE
    text = next(each for each in readings if _bare(each) == best) if is_text else ""
    has_rival = is_in_grid and (
        is_overruled or _has_rival({each: scores[each] for each in surprises})
    )
    return _ReadWord(text, chances[best], is_in_grid, has_rival)


def _by_letters(readings: Mapping[str, float]) -> dict[str, float]:
    return summed((_bare(text), chance) for text, chance in readings.items())


def _has_rival(scores: Mapping[str, float]) -> bool:
    least = _RIVAL * max(scores.values())
    return sum(each > least for each in scores.values()) > 1


def _bare(text: str) -> str:
    """Its letters in upper case and without accents, or its digits if it has no letters."""
    letters = filter(str.isalpha, unicodedata.normalize("NFD", text.upper()))
    return "".join(letters) or "".join(filter(str.isdecimal, text))
