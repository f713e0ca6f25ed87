"""Whether the cells that no word covers spell the hidden message."""

from collections.abc import Iterator
from typing import get_args

from wordsearch.core.coverage import answer_key, leftover_cells
from wordsearch.core.keys import AnswerKey, occurrences_of
from wordsearch.core.occurrences import Occurrences
from wordsearch.core.proofreading import cell_name
from wordsearch.core.puzzle import MessageDirection, Puzzle
from wordsearch.findings import Finding, RowCol, quoted

_Leftover = list[tuple[RowCol, str]]  # cells in reading order, with their letters


def message_faults(puzzle: Puzzle, found: Occurrences, key: AnswerKey) -> Iterator[Finding]:
    """At most one finding, about the puzzle's own message or else the one that its key prints."""
    lines = [puzzle.hidden_message] if puzzle.hidden_message else key.message_lines
    if not lines:
        return
    if not (len(puzzle.words) and found.counts().all()):
        yield Finding("not_checked", "The hidden message is not checked while words are missing.")
        return
    # A printed message may be wrapped, so it can begin on any of the lines.
    texts = [" ".join(lines[at:]) for at in reversed(range(len(lines)))]
    messages = {text: puzzle.spelling.letters_in(text) for text in texts}
    closest: tuple[int, str, _Leftover] = -1, "", []
    for leftover in _leftovers(puzzle, found, key):
        for text, letters in messages.items():
            same = sum(one == two for (_, one), two in zip(leftover, letters, strict=False))
            if same == len(letters):
                return
            closest = max(closest, (same, text, leftover), key=lambda each: each[0])
    _, text, leftover = closest
    yield _mismatch(puzzle.message_label or text, messages[text], leftover[: len(messages[text])])


def _leftovers(puzzle: Puzzle, found: Occurrences, key: AnswerKey) -> Iterator[_Leftover]:
    """Each way in which a solver could come to them. A printed message names no direction."""
    own, named = puzzle.hidden_message, occurrences_of(puzzle, key.words)
    for direction in [puzzle.message_direction] if own else get_args(MessageDirection):
        for marked in (found, answer_key(found), found + named):
            rows, cols = leftover_cells(marked, direction)
            cells = zip(rows.tolist(), cols.tolist(), strict=True)
            yield [(cell, puzzle.grid[cell] or "") for cell in cells]


def _mismatch(text: str, letters: list[str], leftover: _Leftover) -> Finding:
    spelled = "".join(letter for _, letter in leftover)
    message = f"The leftover cells spell {quoted(spelled)}; expected the message {quoted(text)}."
    wrong = {cell: two for (cell, one), two in zip(leftover, letters, strict=False) if one != two}
    if len(leftover) < len(letters):
        message += f" It has {len(letters):,} letters, and {len(leftover):,} cells are left."
    elif len(wrong) == 1:
        [(cell, letter)] = wrong.items()
        message += f" Should {cell_name(cell)} be {quoted(letter)}?"
    return Finding("message_mismatch", message, cells=tuple(wrong))
