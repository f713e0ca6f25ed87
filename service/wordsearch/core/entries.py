"""Typed word lists, split into entries and normalised in one pass over the whole text.

Python decides once what each distinct character means; kernels apply that to the text.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
import regex

from wordsearch.core.alphabet import Alphabet, Bytes, Codes, Indices, Mask, alphabet_of, encode
from wordsearch.core.graphemes import GRAPHEME, tokenize
from wordsearch.core.letters import CLOSING_SIGNS, DROPPED, Spelling
from wordsearch.core.wordlist import WordList
from wordsearch.errors import InvalidPuzzle
from wordsearch.findings import NOWHERE, Place
from wordsearch.kernel import kernel
from wordsearch.limits import HIGHEST_MAX_AXIS, MAX_DISTINCT_LETTERS, MAX_TEXT_LENGTH

# Traits, as bit flags. An entry has those of all its characters, and may be EMPTY or TOO_LONG.
SEPARATOR = 1
LINE_BREAK = 2
SPACE = 4  # for an entry: it has a space between its letters
RESPELLED = 8  # more than its case changed
FOLDED = 16  # lost an accent
INVALID = 32
EMPTY = 64
TOO_LONG = 128
_CLOSING = 256  # for a character alone: it is valid only at the end of a word

_LINE_BREAKS = "\n\r\v\f\x85\u2028\u2029"
# What the kernel is told of a grapheme: its traits, its typed length, and how many letters it is.
_ROW = np.dtype([("traits", "i"), ("width", "i"), ("letters", "i")])
# Dropping the space after an Indic half consonant joins it to the next one, into one letter.
CLUSTER = regex.compile(
    rf"(?:\X(?<=\p{{InCB=Linker}}\u200c?)(?:(?![{_LINE_BREAKS}]){DROPPED}){{0,8}}"
    rf"(?=\p{{InCB=Consonant}})){{0,8}}{GRAPHEME.pattern}"
)


@dataclass(frozen=True, slots=True)
class TypedWords:
    """A word list as it was typed, and the way back from an offset in it to a place in a file.

    Nothing between two `separators` is an empty answer; an empty line is nothing at all.
    """

    text: str
    locate: Callable[[int], Place] = lambda _offset: NOWHERE
    separators: str = ""
    line_breaks_separate: bool = True

    @classmethod
    def of(
        cls, words: Sequence[str], locate: Callable[[int], Place] = lambda _index: NOWHERE
    ) -> "TypedWords":
        """Words that are already separate strings; `locate` takes a word's index."""
        text = "\0".join(words)
        if text.count("\0") >= len(words):
            text = "\0".join(word.replace("\0", "\ufffd") for word in words)
        return cls(text, lambda at: locate(text.count("\0", 0, at)), "\0", False)


@dataclass(frozen=True, slots=True)
class Entries:
    """Every entry of a typed list, spelled: also the empty, invalid and repeated ones."""

    words: WordList
    traits: Bytes
    spans: Indices  # one row per entry: where it begins and ends in the typed text

    def having(self, trait: int) -> Mask:
        return (self.traits & trait).astype(np.bool_)


def cut_into_entries(
    typed: TypedWords, spelling: Spelling, max_length: int = HIGHEST_MAX_AXIS
) -> Entries:
    text, rules = typed.text, (spelling, typed.separators, typed.line_breaks_separate)
    if text and text.isascii() and not spelling.digits:  # with digits, the trie would be deeper
        tokens = np.frombuffer(text.encode(), np.uint8).astype(np.int32)
        alphabet, rows, letters = _ascii_meanings(*rules)
    else:
        distinct, tokens = tokenize(text, CLUSTER)
        check_letter_count(len(distinct) // 2)  # two cases of each, before time is spent on them
        alphabet, rows, letters = _meanings(distinct, *rules)
    codes, starts, traits, spans = _spell(tokens, rows, letters, max_length, MAX_TEXT_LENGTH)
    return Entries(WordList(alphabet, codes, starts), traits, spans)


def spelled_each(typed: Collection[str], spelling: Spelling) -> list[str]:
    """Each text as an answer is spelled, whether or not it is a valid one."""
    words = list(cut_into_entries(TypedWords.of([*typed, ""]), spelling).words)
    return [*words, *[""] * len(typed)][: len(typed)]


def check_letter_count(distinct_letters: int) -> None:
    if distinct_letters > MAX_DISTINCT_LETTERS:
        message = f"Too many different letters; expected at most {MAX_DISTINCT_LETTERS:,}."
        raise InvalidPuzzle.at("too_complex", message)


def _meanings(
    graphemes: Sequence[str], spelling: Spelling, separators: str, line_breaks_separate: bool
) -> tuple[Alphabet, np.ndarray, Codes]:
    """An alphabet, each grapheme's `_ROW`, and the letters that they add, one after another."""
    line_breaks = _LINE_BREAKS if line_breaks_separate else ""
    rows: list[tuple[int, int, int]] = []
    letters: list[str] = []
    for grapheme in graphemes:
        traits, its_letters = _meaning(grapheme, spelling, separators, line_breaks)
        rows.append((traits, len(grapheme), len(its_letters)))
        letters += its_letters
    alphabet = alphabet_of(letters)
    check_letter_count(len(alphabet) - 1)
    return alphabet, np.array(rows, _ROW), encode(letters, alphabet)


_ascii_meanings = lru_cache(maxsize=8)(partial(_meanings, [chr(code) for code in range(128)]))


def _meaning(
    grapheme: str, spelling: Spelling, separators: str, line_breaks: str
) -> tuple[int, tuple[str, ...]]:
    if letter := spelling.letter(grapheme):
        letters = spelling.in_answer(letter)
        if letters == (letter.upper,):
            return 0, letters
        return RESPELLED if letter.spelled_out else RESPELLED | FOLDED, letters
    if grapheme in separators:
        return SEPARATOR, ()
    if grapheme[0] in line_breaks:
        return LINE_BREAK, ()
    if grapheme.isspace() and (grapheme in " \t\n\v\f\r" or not spelling.strict):
        return SPACE, ()
    if not spelling.drops(grapheme):
        return INVALID, ()
    return RESPELLED | _CLOSING if grapheme in CLOSING_SIGNS else RESPELLED, ()


@kernel
def _spell(
    tokens: Indices, rows: np.ndarray, letters: Codes, max_letters: int, max_typed: int
) -> tuple[Codes, Indices, Bytes, Indices]:
    """The entries of a text: their letter codes, where each starts in those, traits and spans.

    `rows` describes each distinct token, and `letters` has their codes, one token after another.
    The end of the text counts as one more separator, so that it closes the last entry.
    """
    first_letter = np.zeros(len(rows) + 1, np.int32)
    for token in range(len(rows)):
        first_letter[token + 1] = first_letter[token] + rows[token]["letters"]
    most_entries, most_letters = 1, 0
    for token in tokens:
        most_entries += rows[token]["traits"] & (SEPARATOR | LINE_BREAK) != 0
        most_letters += rows[token]["letters"]
    codes = np.empty(most_letters + most_entries, np.uint16)
    starts = np.zeros(most_entries + 1, np.int32)
    traits = np.empty(most_entries, np.uint8)
    spans = np.empty((most_entries, 2), np.int32)

    entries = written = offset = 0
    begin = end = 0  # of the current entry in the text, without the spaces around it
    gathered = 0  # its traits so far
    pending = 0  # SPACE after a space, which counts only if more of the entry follows
    previous = 0  # the traits of the last token
    separated = answered = False  # a separator was met; an answer was met since the last one
    for at in range(len(tokens) + 1):
        last = at == len(tokens)
        token = 0 if last else tokens[at]
        kind = SEPARATOR if last else rows[token]["traits"]
        width = 0 if last else rows[token]["width"]
        if kind & (SEPARATOR | LINE_BREAK):
            empty_answer = kind == SEPARATOR and not answered and (separated or not last)
            if end > begin or empty_answer:
                length = written - starts[entries]
                gathered |= EMPTY if length == 0 and not gathered & INVALID else 0
                gathered |= TOO_LONG if length > max_letters or end - begin > max_typed else 0
                traits[entries], spans[entries, 0], spans[entries, 1] = gathered, begin, end
                codes[written] = 0
                written += 1
                entries += 1
                starts[entries] = written
            answered = kind == LINE_BREAK and (answered or end > begin)
            separated |= kind == SEPARATOR
            begin = end = offset + width
            gathered = pending = 0
        elif kind == SPACE and end == begin:
            begin = end = offset + width
        elif kind == SPACE:
            pending = SPACE
        else:
            for letter in range(first_letter[token], first_letter[token + 1]):
                codes[written] = letters[letter]
                written += 1
            closes_nothing = kind & _CLOSING and written == starts[entries]
            if closes_nothing or (previous & _CLOSING and rows[token]["letters"]):
                gathered |= INVALID
            gathered |= (kind & ~_CLOSING) | pending
            end = offset + width
        offset += width
        previous = kind
    return codes[:written], starts[: entries + 1], traits[:entries], spans[:entries]
