"""Typed word lists, cut into entries and spelled in one pass over the whole text.

Python decides once what each distinct character means; kernels apply that to the text.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import regex

from wordsearch.core.alphabet import Bytes, Codes, Indices, Mask, alphabet_of
from wordsearch.core.graphemes import tokenize
from wordsearch.core.letters import DROPPED, Spelling
from wordsearch.core.wordlist import WordList
from wordsearch.errors import InvalidPuzzle
from wordsearch.findings import NOWHERE, Place
from wordsearch.kernel import kernel
from wordsearch.limits import MAX_DISTINCT_LETTERS

# What a character can be, as bits. An entry's traits are those of its characters.
SEPARATOR = 1
LINE_BREAK = 2
SPACE = 4  # of an entry: a space between its letters
RESPELLED = 8  # more than its case changed
FOLDED = 16
INVALID = 32

_LINE_BREAKS = "\n\r\v\f\x85\u2028\u2029"
_LONGEST_SPELLING = 3  # the ligature ffi
# Dropping the space after an Indic half consonant joins it to the next one, into one letter.
CLUSTER = regex.compile(
    rf"(?:\X(?<=\p{{InCB=Linker}}\u200c?)(?:(?![{_LINE_BREAKS}]){DROPPED}){{0,8}}"
    r"(?=\p{InCB=Consonant})){0,8}\X"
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
        """Words that are apart already; `locate` gives the place of the word at an index."""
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


def cut_into_entries(typed: TypedWords, spelling: Spelling) -> Entries:
    distinct, tokens = tokenize(typed.text, CLUSTER)
    check_letter_count(len(distinct) // 2)  # two cases of each, before any time is spent on them
    meanings = [_meaning(grapheme, typed, spelling) for grapheme in distinct]
    alphabet = alphabet_of(letter for letters, _ in meanings for letter in letters)
    check_letter_count(len(alphabet) - 1)

    code_of = {letter: code for code, letter in enumerate(alphabet)}
    table: list[int] = []
    for grapheme, (letters, traits) in zip(distinct, meanings, strict=True):
        padding = (0,) * (_LONGEST_SPELLING - len(letters))
        table += (traits, len(grapheme), len(letters), *map(code_of.__getitem__, letters), *padding)
    codes, starts, traits_of, spans = _spell(tokens, np.array(table, np.int32).reshape(-1, 6))
    return Entries(WordList(alphabet, codes, starts), traits_of, spans)


def check_letter_count(distinct_letters: int) -> None:
    if distinct_letters > MAX_DISTINCT_LETTERS:
        message = f"Too many different letters; expected at most {MAX_DISTINCT_LETTERS:,}."
        raise InvalidPuzzle.at("too_complex", message)


def _meaning(grapheme: str, typed: TypedWords, spelling: Spelling) -> tuple[tuple[str, ...], int]:
    """The letters that a grapheme adds to an answer, and its traits."""
    if letter := spelling.letter(grapheme):
        letters = spelling.in_answer(letter)[:_LONGEST_SPELLING]
        if letters == (letter.upper,):
            return letters, 0
        return letters, RESPELLED if letter.spelled_out else RESPELLED | FOLDED
    if grapheme in typed.separators:
        return (), SEPARATOR
    if grapheme[0] in _LINE_BREAKS and typed.line_breaks_separate:
        return (), LINE_BREAK
    if grapheme.isspace() and (grapheme in " \t\n\v\f\r" or not spelling.strict):
        return (), SPACE
    return (), RESPELLED if spelling.drops(grapheme) else INVALID


@kernel
def _spell(tokens: Indices, table: Indices) -> tuple[Codes, Indices, Bytes, Indices]:
    """Entries as codes, starts, traits and spans.

    A token's row in `table` holds its traits, typed length, number of letters, and their codes.
    """
    most_entries = 1
    most_letters = 0
    for token in tokens:
        most_entries += table[token, 0] & (SEPARATOR | LINE_BREAK) != 0
        most_letters += table[token, 2]
    codes = np.empty(most_letters + most_entries, np.uint16)
    starts = np.zeros(most_entries + 1, np.int32)
    traits = np.empty(most_entries, np.uint8)
    spans = np.empty((most_entries, 2), np.int32)

    entries = written = offset = begin = end = gathered = pending = 0
    separated = answered = False  # a separator was met; an answer was met since the last one
    for at in range(len(tokens) + 1):
        last = at == len(tokens)
        token = 0 if last else tokens[at]
        kind = SEPARATOR if last else table[token, 0]
        width = 0 if last else table[token, 1]
        if kind & (SEPARATOR | LINE_BREAK):
            empty_answer = kind == SEPARATOR and not answered and (separated or not last)
            if end > begin or empty_answer:
                codes[written] = 0
                written += 1
                traits[entries] = gathered
                spans[entries, 0], spans[entries, 1] = begin, end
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
            for letter in range(table[token, 2]):
                codes[written] = table[token, 3 + letter]
                written += 1
            gathered |= kind | pending
            end = offset + width
        offset += width
    return codes[:written], starts[: entries + 1], traits[:entries], spans[:entries]
