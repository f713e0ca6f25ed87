"""From what a format found in a file to a normalised puzzle, or to all of its faults."""

import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from string import ascii_uppercase
from typing import Any, cast

import numpy as np

from wordsearch.core.alphabet import NO_LETTER, Alphabet, Codes, Indices, alphabet_of, encode
from wordsearch.core.answers import Answers, spell_answers
from wordsearch.core.entries import TypedWords, check_letter_count, spelled_each
from wordsearch.core.graphemes import tokenize
from wordsearch.core.grid import Grid
from wordsearch.core.keys import AnswerKey
from wordsearch.core.letters import Accents, Spelling, has_dotted_i
from wordsearch.core.picture_map import PictureMap
from wordsearch.core.puzzle import Details, Puzzle
from wordsearch.core.wordlist import WordList
from wordsearch.errors import InvalidPuzzle
from wordsearch.findings import NOWHERE, Finding, Place, Report, quoted
from wordsearch.limits import DEFAULT_MAX_AXIS

BLANK = "."
_A_TO_Z = alphabet_of(ascii_uppercase)


@dataclass(frozen=True)
class _TypedContent:
    width: int
    rows: Sequence[Sequence[str]]
    answers: TypedWords
    locate_cell: Callable[[int, int], Place] = lambda _row, _col: NOWHERE


@dataclass(frozen=True)
class Draft(Details, _TypedContent):
    """A puzzle as it was typed.

    Each row is a sequence of cells, as `graphemes` returns them; a blank is `.` or empty.
    `locate_cell(row, col)` must also answer for the column just past a row's end.
    `locate_detail(name, key)` gives the place of one clue or one secret word.
    """

    locate_detail: Callable[[str, str | int], Place] = lambda _name, _key: NOWHERE
    place: Place = NOWHERE  # of its first cell, in a file that may have several puzzles
    read_key: Callable[[Report], AnswerKey] = lambda _report: AnswerKey()
    picture: PictureMap | None = None  # where the cells are, if it is from a picture


def check_size(width: int, height: int, max_axis: int, place: Place = NOWHERE) -> None:
    """Refuse a grid of this size. Formats ask as soon as they know it, before any more work."""
    if not (1 <= width <= max_axis and 1 <= height <= max_axis):
        message = (
            f"The grid is {width:,} wide and {height:,} high; "
            f"expected 1 to {max_axis:,} cells along each axis."
        )
        raise InvalidPuzzle.at("bad_dimensions", message, place)


def build_puzzle(
    draft: Draft, report: Report, *, strict: bool = False, max_axis: int = DEFAULT_MAX_AXIS
) -> Puzzle:
    """The normalised puzzle. Raises InvalidPuzzle with its faults and those already reported."""
    _check_row_lengths(draft, report)
    digits = draft.digits and not strict
    alphabet, codes = _a_to_z_cells(draft) or _cells(draft, report, strict, max_axis)
    spelling = Spelling.for_grid(alphabet, draft.language, draft.accents, digits=digits)
    spelling = replace(spelling, strict=True) if strict else spelling
    answers = spell_answers(draft.answers, spelling, report, max_axis)
    check_letter_count(len({*alphabet, *answers.words.alphabet}) - 1)
    details: dict[str, Any] = draft.details() | {
        "labels": _labels(answers, draft.labels, spelling),
        "title": draft.title and unicodedata.normalize("NFC", draft.title),
        "digits": digits,
    }
    if (draft.clues or draft.secret_words) and not report.errors:
        details |= _clues_and_secret_words(draft, answers.words, spelling, report)
    if report.errors:
        raise InvalidPuzzle.of(report.errors.listed())
    grid = Grid(alphabet, codes.reshape(len(draft.rows), draft.width))
    return Puzzle(grid, answers.words, **details)


def _check_row_lengths(draft: Draft, report: Report) -> None:
    if set(map(len, draft.rows)) == {draft.width}:
        return
    for index, row in enumerate(draft.rows):
        if len(row) != draft.width:
            message = f"Row {index + 1} has {len(row):,} cells; expected {draft.width:,}."
            place = draft.locate_cell(index, min(len(row), draft.width))
            report.errors.add("row_length", message, place)


def _a_to_z_cells(draft: Draft) -> tuple[Alphabet, Codes] | None:
    """The usual grid needs no rules: the low five bits of an ASCII letter count from A."""
    if set(map(type, draft.rows)) != {str} or has_dotted_i(draft.language):
        return None
    letters = "".join(cast("Sequence[str]", draft.rows)).encode(errors="replace")
    if not letters.isalpha():
        return None
    return _A_TO_Z, np.bitwise_and(np.frombuffer(letters, np.uint8), 31, dtype=np.uint16)


def _cells(draft: Draft, report: Report, strict: bool, max_axis: int) -> tuple[Alphabet, Codes]:
    """The grid's alphabet, and all its cells in that. Invalid ones are reported."""
    typed_cells, tokens = _tokenize_cells(draft.rows, max_axis)
    check_letter_count(len(typed_cells) // 2)
    dotted_i = has_dotted_i(draft.language) or not {"İ", "I\u0307"}.isdisjoint(typed_cells)
    rules = Spelling(draft.digits and not strict, dotted_i, strict=strict)
    letters = [_cell_letter(cell, rules, draft.accents) for cell in typed_cells]
    if None in letters:
        invalid = np.array([letter is None for letter in letters])[tokens].nonzero()[0]
        report.errors.extend(_invalid_cells(draft, invalid, rules, max_axis), len(invalid))
    alphabet = alphabet_of(filter(None, letters))
    check_letter_count(len(alphabet) - 1)
    return alphabet, encode([letter or NO_LETTER for letter in letters], alphabet).take(tokens)


def _tokenize_cells(rows: Sequence[Sequence[str]], max_axis: int) -> tuple[list[str], Indices]:
    """The distinct typed cells, and all cells as indices into them."""
    if max(map(len, rows), default=0) > max_axis:
        rows = [row[:max_axis] for row in rows]
    plain_rows = [row for row in rows if isinstance(row, str)]
    if len(plain_rows) == len(rows):
        distinct, tokens = tokenize("".join(plain_rows))
        if len(tokens) == sum(map(len, rows)):
            return distinct, tokens
    token_of: dict[str, int] = {}
    cells = [token_of.setdefault(cell, len(token_of)) for cell in chain.from_iterable(rows)]
    return list(token_of), np.array(cells, np.int32)


def _cell_letter(cell: str, rules: Spelling, accents: Accents) -> str | None:
    """The cell's letter, NO_LETTER for a blank, or None if it is neither."""
    if cell in (BLANK, "") and not rules.strict:
        return NO_LETTER
    letter = rules.letter(cell) if len(cell) == 1 or BLANK not in cell else None
    if letter is None:
        return None
    return letter.base if accents == "strip" else letter.upper


def _invalid_cells(
    draft: Draft, positions: np.ndarray, rules: Spelling, max_axis: int
) -> Iterator[Finding]:
    row_starts = np.cumsum([0, *(min(len(row), max_axis) for row in draft.rows)])
    for position in positions:
        row = int(np.searchsorted(row_starts, position, side="right")) - 1
        col = int(position - row_starts[row])
        message = rules.why_invalid(draft.rows[row][col])
        yield Finding("invalid_letter", message, draft.locate_cell(row, col), cells=((row, col),))


def _labels(answers: Answers, given: Mapping[str, str], spelling: Spelling) -> Mapping[str, str]:
    """The typed spellings, overridden by labels given for words of the list."""
    if not given:
        return answers.labels
    labels = {
        **answers.labels,
        **dict(zip(spelled_each(given, spelling), given.values(), strict=True)),
    }
    return {word: labels[word] for word in answers.words if labels.get(word)}


def _clues_and_secret_words(
    draft: Draft, words: WordList, spelling: Spelling, report: Report
) -> dict[str, Any]:
    """Both in the order of the words. One for an unlisted word is an error: dropping it quietly
    would print the word that it was meant to hide.
    """
    listed = set(words)
    clues = dict(zip(spelled_each(draft.clues, spelling), draft.clues.items(), strict=True))
    secrets = dict(
        zip(spelled_each(draft.secret_words, spelling), enumerate(draft.secret_words), strict=True)
    )
    strays: list[tuple[str, str | int, str]] = [
        ("clues", typed, typed) for word, (typed, _) in clues.items() if word not in listed
    ]
    strays += [("secret_words", *secrets[word]) for word in secrets if word not in listed]
    for name, key, typed in strays:
        message = f"{quoted(typed)} is in {name} but not among the words; expected it in both."
        report.errors.add("invalid_value", message, draft.locate_detail(name, key))
    return {
        "clues": {word: clue for word in words if word in clues and (clue := clues[word][1])},
        "secret_words": tuple(word for word in words if word in secrets),
    }
