"""The rows of a spreadsheet of word lists: out of CSV, and what their headings say."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from io import StringIO
from itertools import dropwhile, islice, takewhile

from wordsearch.errors import InvalidPuzzle
from wordsearch.findings import Place
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.lists.pasted import split_clue
from wordsearch.formats.lists.vocabulary import CLUE

ROWS_TRIED = 50

_MOST_TITLE_ROWS = 10
_DELIMITERS = "\t;,"  # in a tie, the one that is rarest in text wins
_DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?[\t;,]*(?:\r\n?|\n)')  # a first line that Excel heeds
# What a column holds, by its heading. Programs number a heading that comes again: "Clue 2".
_ROLE = re.compile(
    r"(?:(?P<theme>theme|topic|category|subject|title|puzzle|th[eè]m[ae]|tema|тема)"
    r"|(?P<word>word|answer|term|wort|wörter|mot|pala[bv]ra|parol[ae]|woord|слов[оа])"
    rf"|(?P<clue>{CLUE}|hinweise?|indice|pista|подсказка)"
    r"|(?P<shape>shape)|(?P<level>level))s?(?:[ _](?:name|title|list))?[\W\d]*",
    re.IGNORECASE,
)


def roles_of(headings: Mapping[int, str]) -> dict[int, str]:
    """What each column holds, such as "clue", or "" for a list. "Sea clues" may follow "Sea"."""
    roles = {}
    for col, heading in headings.items():
        of, _, last = heading.casefold().rpartition(" ")
        is_of_neighbour = of and headings.get(col - 1, "").casefold().startswith(of)
        match = _ROLE.fullmatch(last if is_of_neighbour else heading.strip())
        roles[col] = str(match.lastgroup) if match else ""
    return roles


def has_row_for_each_word(roles: Mapping[int, str]) -> bool:
    return {"theme", "word"} <= set(roles.values())


def rows_above_headings(rows: Sequence[Sequence[str]]) -> int:
    """How many of the rows are the sheet's own title, with the empty rows that set it apart."""
    for at, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        is_set_apart = not at or _filled_cells(rows[at - 1]) < 2
        if is_set_apart and has_row_for_each_word(roles_of(dict(enumerate(row[:ROWS_TRIED])))):
            return at
    top = list(takewhile(lambda row: _filled_cells(row) < 2, rows))
    if len(top) == len(rows):
        return _rows_above_one_list(["".join(row).strip() for row in rows])
    has_clues = any(split_clue(cell)[1] for cell in rows[len(top)])
    return len(top) if top and _is_empty(top[-1]) and not has_clues else 0


def _rows_above_one_list(cells: Sequence[str]) -> int:
    """An empty row may also follow a list's heading, so only capitals tell that from a title."""
    filled = [at for at, cell in enumerate(cells) if cell]
    if len(filled) < 4 or filled[1] == filled[0] + 1 or not cells[filled[1]][0].isupper():
        return 0
    return 0 if any(cells[at][0].isupper() for at in filled[2:]) else filled[1]


def _filled_cells(row: Sequence[str]) -> int:
    return sum(map(bool, map(str.strip, filter(None, row))))


def _is_empty(row: Sequence[str]) -> bool:
    return not _filled_cells(row)


def csv_rows(file: PuzzleFile) -> Iterator[list[str]]:
    text = _text_of(file)
    declared = _DECLARED_DELIMITER.match(text)
    text = text[declared.end() :] if declared else text
    delimiter = declared[1] if declared and declared[1] in _DELIMITERS + "|" else None
    rows_read = 0
    try:
        for row in _split(text, delimiter or _delimiter(text), strict=True):
            yield row
            rows_read += 1
    except csv.Error:
        message = (
            f"Row {rows_read + 1:,} is not valid CSV; expected every opening quote to be closed, "
            "and a quote inside a cell to be doubled."
        )
        raise InvalidPuzzle.at("damaged_file", message, Place(line=rows_read + 1)) from None


def _text_of(file: PuzzleFile) -> str:
    """The CSV. Pictures and archives have zero bytes near their start."""
    if not file.head.startswith("%PDF-") and "\0" not in file.head.rstrip("\0"):
        return file.text.rstrip("\0\x1a")
    message = "The file is no spreadsheet; expected CSV, or a workbook (.xlsx, .xls or .ods)."
    raise InvalidPuzzle.at("unknown_format", message)


def _split(text: str, delimiter: str, *, strict: bool = False) -> Iterator[list[str]]:
    lines = StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=strict)


def _delimiter(text: str) -> str:
    """The one that splits the titles, and most other rows into as many cells.

    If none splits the titles, there is one column, and its commas are part of its clues.
    """

    def agreeing_rows(delimiter: str) -> int:
        try:
            rows = list(islice(dropwhile(_is_empty, _split(text, delimiter)), ROWS_TRIED))
        except csv.Error:
            return 0
        widths = [len(row) for row in rows[rows_above_headings(rows) :] if any(row)]
        if not widths:  # the file has nothing but this delimiter
            return 1
        return widths.count(widths[0]) if widths[0] > 1 else 0

    return max(_DELIMITERS, key=agreeing_rows)
