"""Signs that a grid on a page may have lost letters: holes in it, and lone letters next to it."""

from collections.abc import Iterator, Sequence

from wordsearch.findings import Finding
from wordsearch.formats.block import Block, is_alphabet, loose_edge
from wordsearch.formats.geometry import Text, between, is_like
from wordsearch.formats.placed.candidate import GridCandidate
from wordsearch.formats.placed.patches import belongs_to_text

_REACH = 2.3  # in cells, from the outermost letters
_IN_LINE = 0.25


def report_loose_edges(candidates: Sequence[GridCandidate], rest: Sequence[Sequence[Text]]) -> None:
    """`rest` has the lines of the page without the candidates' own words."""
    lone = [
        word
        for line in rest
        for before, word, after in zip([None, *line], line, [*line[1:], None], strict=False)
        if word.is_single and word.text[0].isalpha() and not _is_in_a_sentence(word, before, after)
    ]
    for block, words in candidates:
        if words[0].is_single and min(block.width, block.height) > 1:
            block.report.warnings.add_all(_loose_edges(block, words, lone))


def _is_in_a_sentence(word: Text, *neighbours: Text | None) -> bool:
    has_comma = word.piece.text.endswith(",")
    return has_comma or belongs_to_text(
        word, *(None if e and e.is_single else e for e in neighbours)
    )


def _loose_edges(block: Block, words: Sequence[Text], lone: Sequence[Text]) -> Iterator[Finding]:
    xs, ys = [word.x for word in words], [word.y for word in words]
    left, top, last_col, last_row = min(xs), min(ys), block.width - 1, block.height - 1
    across, down = (max(xs) - left) / last_col or 1, (max(ys) - top) / last_row or 1
    reach = (top - _REACH * down, top + (last_row + _REACH) * down)
    sides: dict[str, list[tuple[Text, float]]] = {}
    for word in between(lone, *reach):
        col, row = (word.x - left) / across, (word.y - top) / down
        is_beside = -0.5 < row < last_row + 0.5
        reach_across = _REACH if is_beside else 0.5
        if -reach_across < col < last_col + reach_across and is_like(word.size, words[0].size, 2):
            side = (
                ("left of" if col < 0 else "right of")
                if is_beside
                else "above"
                if row < 0
                else "below"
            )
            sides.setdefault(side, []).append((word, row if is_beside else col))
    for side, letters in sides.items():
        is_in_line = all(abs(at - round(at)) < _IN_LINE for _, at in letters)
        is_row = len(letters) >= last_col - 1  # typed in a proportional font
        if (is_in_line or is_row) and not is_alphabet([word.text for word, _ in letters]):
            yield loose_edge(f"Lone letters stand {side} the grid", letters[0][0].piece.place)


def holes_in(block: Block) -> Iterator[Finding]:
    """The blanks, if they look like slips and no shape: in few lines, or between letters."""
    holed = [at for at, row in enumerate(block.rows) if "" in row]
    holes = [(row, col) for row in holed for col, cell in enumerate(block.rows[row]) if not cell]
    blanks = set(holes)
    inner = [(row, col) for row, col in holes if 0 < col < block.width - 1]
    lonely = sum(blanks.isdisjoint([(row, col - 1), (row, col + 1)]) for row, col in inner)
    is_scattered = 4 * lonely > len(holes) and 3 * len(holes) < block.width * block.height
    is_in_few_lines = len(holed) <= min(2, block.height // 3) or len({c for _, c in holes}) == 1
    for row, col in holes[:200] if is_in_few_lines or is_scattered else ():
        message = f"Row {row + 1} has no letter in column {col + 1}; it is read as a blank."
        yield Finding("empty_cell", message, block.locate(row, col), cells=((row, col),))
