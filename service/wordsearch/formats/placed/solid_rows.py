"""Finding rows that were typed without spaces: words of one length, below one another."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median_low

from wordsearch.core.graphemes import graphemes, overlong_run
from wordsearch.formats.block import BLANK_SIGNS
from wordsearch.formats.geometry import Text, is_like, with_items_above
from wordsearch.formats.lists.probe import Probe
from wordsearch.formats.placed.candidate import GridCandidate
from wordsearch.formats.placed.words import are_close

_FEWEST = 3  # rows, and cells in a row
_REACH = 3.5  # in ems, from one row to the next
_LONG_ROW = 8  # a word or title is seldom within a letter of this length by chance


def find_solid_rows(lines: Sequence[Sequence[Text]], *, digits: bool) -> Iterator[GridCandidate]:
    lines = [line for line in lines if any(len(word.text) >= _FEWEST for word in line)]
    cells = {
        word: row
        for line in lines
        for before, word, after in zip([None, *line], line, [*line[1:], None], strict=False)
        if len(word.text) >= _FEWEST
        and not (before and before.text[-1].isalpha() and are_close(before, word))
        and not (after and are_close(word, after))
        and (row := _as_row(word.text, digits))
    }
    if max(Counter(map(len, cells.values())).values(), default=0) < 2:
        return
    stack_of: dict[Text, list[Text]] = {}
    for word, above in with_items_above(lines):
        if word in cells:
            over = next((each for each in above if each in cells and _follows(word, each)), None)
            stack = stack_of[over] if over and stack_of[over][-1] is over else []
            stack.append(word)
            stack_of[word] = stack
    for stack in {id(stack): stack for stack in stack_of.values()}.values():
        for part in _cut_at_gaps(stack):
            for words in _of_one_length(part, [len(cells[word]) for word in part]):
                yield _candidate(words, [cells[word] for word in words])


def _as_row(text: str, digits: bool) -> Sequence[str] | None:
    if (text.istitle() and not text.isupper()) or overlong_run(text) is not None:
        return None
    cells = graphemes(text)
    usable = sum(
        cell[0].isalpha() or cell in BLANK_SIGNS or (digits and cell.isdecimal()) for cell in cells
    )
    slips = len(cells) > _FEWEST and not text.endswith(":")
    return cells if usable >= max(len(cells) - slips, _FEWEST) else None


def _follows(word: Text, above: Text) -> bool:
    return (
        word.y - above.y <= _REACH * word.size
        and is_like(word.size, above.size, 1.12)
        and word.piece.bold == above.piece.bold
    )


def _cut_at_gaps(stack: list[Text]) -> Iterator[list[Text]]:
    steps = [below.y - above.y for above, below in pairwise(stack)]
    widest = 1.45 * median_low(steps or [0])
    breaks = [at for at, step in enumerate(steps, 1) if step > widest]
    return (stack[begin:end] for begin, end in pairwise([0, *breaks, len(stack)]))


def _of_one_length(words: list[Text], lengths: list[int]) -> Iterator[list[Text]]:
    """A row with a letter too many or too few stays among the others, to be reported."""
    evened, counts = list(lengths), Counter(lengths)
    for at, length in enumerate(lengths):
        around = lengths[max(at - 1, 0) : at] + lengths[at + 1 : at + 2]
        is_inside = len(around) == 2
        if (
            len(set(around)) == 1
            and abs(around[0] - length) <= 1 + is_inside
            and around[0] >= (_FEWEST + 1 if is_inside else _LONG_ROW)
            and counts[around[0]] > max(counts[length], 2)
        ):
            evened[at] = around[0]
    for _, group in groupby(zip(evened, words, strict=True), lambda pair: pair[0]):
        rows = [word for _, word in group]
        if len(rows) >= _FEWEST:
            yield rows


def _candidate(words: list[Text], rows: list[Sequence[str]]) -> GridCandidate:
    """A first or last row may be a title or a listed word that happens to be as long."""
    for edge in (0, -1):
        while len(rows) > _FEWEST:
            others = slice(1, None) if edge == 0 else slice(None, -1)
            text, rest = words[edge].text, Probe(rows[others], len(rows[1]))
            cases = {word.text.isupper() for word in words[others]}
            is_word = text.isalpha() and all(word.text != text for word in words[others])
            if cases != {not text.isupper()} and not (is_word and rest.find([text])):
                break
            words, rows = words[others], rows[others]
    return GridCandidate.of(rows, [[word.piece.place] for word in words], words)
