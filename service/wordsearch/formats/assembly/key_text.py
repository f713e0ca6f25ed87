"""Reading a puzzle's answer key: its letters, the positions that it prints, and its message."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from wordsearch.core.draft import Draft
from wordsearch.core.keys import AnswerKey, KeyPosition
from wordsearch.findings import Finding, Report
from wordsearch.formats.assembly.clues import ANSWER
from wordsearch.formats.assembly.misplaced_lists import list_faults
from wordsearch.formats.assembly.pairing import Pairing, is_filled
from wordsearch.formats.assembly.positions import positions_in
from wordsearch.formats.assembly.section import Section
from wordsearch.formats.geometry import Text, following
from wordsearch.formats.lists import vocabulary
from wordsearch.formats.lists.entries import sample_words
from wordsearch.formats.lists.vocabulary import GLANCE
from wordsearch.formats.repeats import laid_over
from wordsearch.limits import MAX_MESSAGE_LENGTH

_MOST_MESSAGE_LINES = 8
_MOST_BLANKS = 200  # a message that is filled in may have a phrase for each letter
_MISPRINTS = 2  # more differences among loose letters may come from reading them askew


class KeyReader:
    """Reads the keys of one file's puzzles."""

    def __init__(self, puzzles: Sequence[Section]) -> None:
        self._puzzles = puzzles

    def read(self, puzzle: Section, draft: Draft, report: Report) -> AnswerKey:
        """All that the file prints of the solution. `report` learns what else is amiss."""
        key, pairing, texts = puzzle.key, puzzle.pairing, self._texts[puzzle]
        if pairing:
            _report_spare_grids(pairing, puzzle, report)
        report.warnings.add_all(self._list_faults.get(puzzle, ()))
        positions = _sure_positions(puzzle, positions_in(texts), report)
        lines = _message_lines(puzzle, texts, report)
        notes = (*key.passage().phrases, *key.notes) if key and lines else ()
        named = sample_words(each.text for each in notes if each.text != lines[-1])
        return AnswerKey(
            (key or puzzle).grid.locate(0, 0),
            _letters(puzzle, draft, report),
            positions,
            is_misplaced=bool(key and pairing and pairing.is_misplaced(key, puzzle)),
            message_lines=lines,
            words=named + [each.word for each in positions],
        )

    @cached_property
    def _list_faults(self) -> dict[Section, list[Finding]]:
        return list_faults(self._puzzles)

    @cached_property
    def _texts(self) -> dict[Section, list[Text]]:
        """Each puzzle's text and its key's, and any other that follows its title."""
        texts: dict[Section, list[Text]] = defaultdict(list)
        pairing = self._puzzles[0].pairing
        for puzzle in self._puzzles:
            for section in filter(None, (puzzle, puzzle.key)):
                # A passage ends after some pages, and keys in words may fill the rest of a book.
                rest = section.below if pairing and section is pairing.sections[-1] else ()
                owner, listed = puzzle, {line.phrase for line in section.own_listing.lines}
                passage = section.own_listing.passage
                for phrase in dict.fromkeys((*section.turned, *passage.phrases, *rest)):
                    is_entry = phrase in listed and not vocabulary.KEY_CAPTION.match(phrase.text)
                    if passage.is_above_grid(phrase) or is_entry:
                        texts[puzzle].append(phrase)
                    else:
                        owner = puzzle.named_by(phrase) or owner
                        texts[owner].append(phrase)
        return texts


def _report_spare_grids(pairing: Pairing, puzzle: Section, report: Report) -> None:
    for stray in pairing.strays.get(puzzle, ()):
        message = "The answer key after this puzzle's belongs to no puzzle that was found."
        report.warnings.add("doubtful_reading", message, stray.grid.locate(0, 0))
    if copies := pairing.spare_copies[puzzle]:
        message = f"The file has {copies + 2:,} copies of this page; expected one, and its key."
        report.warnings.add("duplicate_puzzle", message)


def _letters(puzzle: Section, draft: Draft, report: Report) -> list[list[str]]:
    """The key's letter for each cell. Where that is not known, it is the puzzle's own."""
    key, own = puzzle.key, [list(row) for row in draft.rows]
    if key and (draft.rows != puzzle.grid.rows or not all(map(_is_certain, (key, puzzle)))):
        message = "An answer key's letters are not checked where they may have been misread."
        report.warnings.add("not_checked", message)
        return own
    shown = laid_over(key.grid, puzzle.grid) if key else own
    pairs = [list(zip(*rows, strict=True)) for rows in zip(shown, own, strict=True)]
    completed = [[one or two for one, two in row] for row in pairs]
    if puzzle.pairing and puzzle.pairing.has_loose_letters:
        message = "Answer keys that show only their answers are checked in part, for misprints."
        report.warnings.add("not_checked", message)
        others = sum(one not in ("", two) for row in pairs for one, two in row)
        return completed if others <= _MISPRINTS else own
    if not key:
        return []
    if not (is_filled(key, puzzle) or key.grid.is_rectangle):
        return shown if key.passage().medium.is_typed else completed
    message = "Outlines, colours and other marks on an answer key are not checked."
    report.warnings.add("not_checked", message)
    if completed == own != shown and key.grid.is_rectangle and key.grid.height < len(own):
        message = f"The answer key has {key.grid.height} rows; expected the puzzle's {len(own)}."
        report.warnings.add("doubtful_reading", message, key.grid.locate(0, 0))
    return completed


def _is_certain(section: Section) -> bool:
    """False for a picture, and for rows that signs have put out of step, as in "E*CAT*L"."""
    grid = section.grid
    return not grid.settle and all(len(row) == grid.width for row in grid.rows)


def _sure_positions(
    puzzle: Section, given: Sequence[KeyPosition], report: Report
) -> list[KeyPosition]:
    """Those that are surely a key's, since a page has other pairs of numbers too."""
    in_grid = puzzle.grid.probe.find(each.word for each in given)
    sure = [each for each in given if each.word in in_grid or each.direction or each.numbers[2:]]
    own = sum(each.word in in_grid for each in sure)
    # Anything in between is the keys of several puzzles, with no titles to tell them apart.
    is_one_key = 2 * own > len(sure) or (own < 2 and len(sure) < 2 * len(puzzle.listing.entries))
    if len(sure) > 1 and (puzzle.turned or is_one_key):
        return sure
    if len(sure) > 1 or (len(puzzle.own_listing.key) > 1 and not puzzle.key):
        message = "The text of an answer key is not checked, since it was not understood."
        report.warnings.add("not_checked", message)
    return []


def _message_lines(puzzle: Section, texts: Sequence[Text], report: Report) -> list[str]:
    """What follows a label such as "Hidden message:", or else the notes under the key."""
    key, is_announced = puzzle.key, False
    with_key = set(key.own_listing.passage.phrases if key else ())
    for at, phrase in enumerate(texts):
        if heading := vocabulary.MESSAGE_HEADING.fullmatch(phrase.text[:MAX_MESSAGE_LENGTH]):
            is_announced, rest = True, heading["rest"] or ""
            if any(map(str.isalpha, rest)) and not vocabulary.HOW_TO_READ.search(rest):
                return [rest]
            if phrase in with_key:
                below = _wording(
                    following(texts[at + 1 : at + _MOST_BLANKS], phrase.page, phrase.y)
                )
                if below and not vocabulary.HOW_TO_READ.search(below[0]):
                    return [" ".join(below)]
    if not is_announced:
        return []
    notes = _wording(key.notes)[-_MOST_MESSAGE_LINES:] if key else []
    has_list = key and not set(key.notes).isdisjoint(line.phrase for line in puzzle.listing.lines)
    has_list = has_list or any(map(ANSWER.fullmatch, notes))
    if notes and not (has_list or vocabulary.WORD_AND_MORE.search(notes[-1])):
        return notes
    message = "The hidden message is not checked, since its text was not found in the file."
    report.warnings.add("not_checked", message)
    return []


def _wording(phrases: Iterable[Text]) -> list[str]:
    """The texts, without page numbers and credits."""
    texts = (each.text for each in phrases if any(map(str.isalpha, each.text)))
    return [text for text in texts if not vocabulary.NOTE.search(text[:GLANCE])]
