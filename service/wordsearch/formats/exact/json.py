"""The `json` format: the service's Puzzle object, and the export of word-search-generator."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import mode
from typing import Any, get_args

from wordsearch.core.answers import OVERLONG_RUN
from wordsearch.core.draft import Draft, check_size
from wordsearch.core.entries import TypedWords
from wordsearch.core.graphemes import graphemes, overlong_run
from wordsearch.core.grid import Direction
from wordsearch.core.keys import AnswerKey, KeyPosition
from wordsearch.core.letters import LANGUAGE_TAG, Accents
from wordsearch.core.puzzle import DETAILS, MessageDirection, Puzzle
from wordsearch.errors import InvalidPuzzle
from wordsearch.findings import Finding, Place, quoted
from wordsearch.formats.exact.json_fields import BareList, Fields, text_fault, wrong_kind
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.lists.separate import with_separate_lists, words_field
from wordsearch.formats.source import CONTROL, Source, cells_between_spaces
from wordsearch.limits import MAX_HIDDEN_MESSAGE_LETTERS, MAX_MARK_RUN, MAX_TEXT_LENGTH

_LEADING_FIELDS = ("title", "language", "width", "height", "grid", "words")
PUZZLE_FIELDS = tuple(dict.fromkeys((*_LEADING_FIELDS, *DETAILS)))
CARRIERS = ("text", "base64")  # the fields that carry a file in place of `grid`

_PEER_FIELDS = ("puzzle", "words", "key")
_FENCED = re.compile(rb"```[\w ]{0,20}+\s*+(\{(?:[^`]++|`(?!``))*+)(?:```|\Z)")
_PUZZLE_KEY = re.compile(rb'"(?:grid|puzzle)"\s*+:\s*+\[')
_LANGUAGE_TAG = re.compile(LANGUAGE_TAG)
_LONGEST_CELL = MAX_MARK_RUN + 2


def puzzle_object(puzzle: Puzzle) -> dict[str, Any]:
    """The Puzzle object, which reads back as the same puzzle."""
    grid = puzzle.grid
    content = {"width": grid.width, "height": grid.height, "grid": grid.rows()}
    values = content | {"words": list(puzzle.words)} | puzzle.details()
    return {name: values[name] for name in PUZZLE_FIELDS}


def detect(file: PuzzleFile) -> bool:
    return file.looks_like_json or _in_fence(file) is not None


def is_quick(file: PuzzleFile) -> bool:
    if not file.looks_like_json:
        return False
    return not (isinstance(file.json, dict) and isinstance(file.json.get("words"), str))


def read(file: PuzzleFile) -> Draft:
    if not file.looks_like_json and (fenced := _in_fence(file)):
        file = replace(file, data=fenced)
    if file.json and isinstance(file.json, list) and isinstance(file.json[0], list | str):
        if not file.lists:
            file.report.warnings.add("no_word_list", "The list is read as a grid, without words.")
        return read_object({"grid": file.json}, file, fields_type=BareList)
    return read_object(file.json, file)


def _in_fence(file: PuzzleFile) -> bytes | None:
    """The first JSON puzzle in a code fence, after as many line breaks as stood before it."""
    if file.options.strict or b"`" not in file.data:
        return None
    for block in _FENCED.finditer(file.data):
        if _PUZZLE_KEY.search(block[1]):
            return b"\n" * file.data.count(b"\n", 0, block.start(1)) + block[1]
    return None


def read_object(
    value: Any, file: PuzzleFile, at: str = "", fields_type: type[Fields] = Fields
) -> Draft:
    if not isinstance(value, dict):
        message = wrong_kind(value, 'an object like {"grid": ["CATS"], "words": ["CAT"]}')
        raise InvalidPuzzle.at("invalid_value", message, Place(pointer=at))
    fields = fields_type(value, file.report, at)
    is_peers = isinstance(value.get("puzzle"), list) and "grid" not in value
    name = "puzzle" if is_peers else "grid"
    absent = [carrier for carrier in CARRIERS if value.get(carrier, "") is None]
    fields.refuse_unknown(_PEER_FIELDS if is_peers else (*PUZZLE_FIELDS, *absent))
    width, rows = _grid(fields, name, file.options.axis_limit)

    def locate_cell(row: int, col: int) -> Place:
        is_item = isinstance(value[name][row], list) and col < len(rows[row])
        return fields.place(name, row, col) if is_item else fields.place(name, row)

    words = words_field(fields)
    draft = Draft(
        width,
        rows,
        TypedWords("") if isinstance(words, Source) else words,
        locate_cell,
        locate_detail=fields.place,
        read_key=lambda _report: AnswerKey(positions=list(_positions(fields)), is_cropped=True),
        labels=_texts_by_word(fields, "labels"),
        title=fields.text("title", MAX_TEXT_LENGTH),
        language=_language(fields),
        hidden_message=_message(fields, "hidden_message"),
        digits=bool(fields.get("digits", bool)),
        accents=fields.choice("accents", get_args(Accents), "auto"),
        clues=_texts_by_word(fields, "clues"),
        secret_words=_secret_words(fields),
        message_label=_message(fields, "message_label"),
        message_direction=fields.choice("message_direction", get_args(MessageDirection), "ltr"),
    )
    if not isinstance(words, Source):
        return draft
    digits = draft.digits if file.options.digits is None else file.options.digits
    return with_separate_lists(replace(draft, digits=digits), [words], file.report)


def _positions(fields: Fields) -> Iterator[KeyPosition]:
    """The `key` that word-search-generator writes. It counts from before the grid was cropped."""
    key = fields.values.get("key")
    for word, entry in key.items() if isinstance(key, dict) else ():
        match entry:
            case {"start_row": int(row), "start_col": int(col), "direction": str(name)}:
                direction = Direction.__members__.get(name)
                text = f"({row}, {col}) {name}"
                yield KeyPosition(word, (row, col), direction, text, fields.place("key", word))


def _grid(fields: Fields, name: str, max_axis: int) -> tuple[int, list[Sequence[str]]]:
    """The width, and the rows as typed cells."""
    typed = fields.values.get(name)
    if typed is None:
        message = "There is no grid; expected grid, or a file in text or base64."
        raise InvalidPuzzle.at("missing_field", message, fields.place(name))
    if not isinstance(typed, list):
        message = wrong_kind(typed, "a list of rows")
        raise InvalidPuzzle.at("invalid_value", message, fields.place(name))
    if not 1 <= len(typed) <= max_axis:
        first = typed[0] if typed else ""
        width = len(first) if isinstance(first, str | list) else 0
        check_size(width, len(typed), max_axis, fields.place(name))

    read = [_row(row, fields, (name, index), max_axis) for index, row in enumerate(typed)]
    width_given, height_given = fields.get("width", int), fields.get("height", int)
    width = mode([len(row) for row in read if row is not None] or [1])
    check_size(width, len(read), max_axis, fields.place(name))
    if width_given is not None:
        check_size(width_given, len(read), max_axis, fields.place("width"))
        width = width_given
    if height_given not in (None, len(read)):
        message = f"The grid has {len(read):,} rows; expected {height_given:,}, as height says."
        fields.report.errors.add("row_count", message, fields.place(name))
    # Blanks stand in for a row that has been reported, so that the others are still judged.
    return width, [[""] * width if row is None else row for row in read]


def _row(row: Any, fields: Fields, path: tuple[str, int], max_axis: int) -> Sequence[str] | None:
    if isinstance(row, str):
        row = row.strip()
    elif not isinstance(row, list):
        fields.fault(wrong_kind(row, "a row: a string, or a list of cells"), *path)
        return None
    if len(row) > max_axis * (_LONGEST_CELL if isinstance(row, str) else 2):
        message = f"Row {path[1] + 1} is far too long; expected at most {max_axis:,} cells."
        raise InvalidPuzzle.at("bad_dimensions", message, fields.place(*path))
    if isinstance(row, list):
        return _listed_cells(row, fields, path)
    if overlong_run(row) is not None:
        fields.report.errors.add("invalid_letter", OVERLONG_RUN, fields.place(*path))
        return None
    if (
        " " in row
        and row.isprintable()
        and len(cells := cells_between_spaces(row)) == len(row.split())
    ):
        return cells
    return graphemes(row)


def _listed_cells(row: list[Any], fields: Fields, path: tuple[str, int]) -> Sequence[str] | None:
    if not set(map(type, row)) <= {str, type(None)}:
        col = next(col for col, cell in enumerate(row) if not isinstance(cell, str | None))
        fields.fault(wrong_kind(row[col], "a letter as a string, or null for a blank"), *path, col)
        return None
    cells = [cell.strip() if cell else "" for cell in row]
    joined = "".join(cells)
    if CONTROL.search(joined):
        col = next(col for col, cell in enumerate(cells) if CONTROL.search(cell))
        fields.fault(
            f"{quoted(cells[col])} has a control character; expected a letter.", *path, col
        )
        return None
    return joined if joined.isascii() and len(joined) == len(cells) and all(cells) else cells


def _texts_by_word(fields: Fields, name: str) -> dict[str, str]:
    texts = fields.get(name, dict)
    if not texts or (_all_plain(list(texts)) and _all_plain(list(texts.values()))):
        return texts or {}
    faults = [
        (word, fault)
        for word, text in texts.items()
        if (fault := text_fault(text, MAX_TEXT_LENGTH) or text_fault(word, MAX_TEXT_LENGTH))
    ]
    found = (Finding("invalid_value", fault, fields.place(name, word)) for word, fault in faults)
    fields.report.errors.extend(found, len(faults))
    return {} if faults else texts


def _secret_words(fields: Fields) -> tuple[str, ...]:
    if not fields.get("secret_words", list) or not fields.words("secret_words").text:
        return ()
    return tuple(fields.values["secret_words"])


def _all_plain(texts: list[Any]) -> bool:
    """Whether `text_fault` would pass them all: one check of the whole is much quicker."""
    if not set(map(type, texts)) <= {str} or max(map(len, texts), default=0) > MAX_TEXT_LENGTH:
        return False
    joined = " ".join(texts)
    return text_fault(joined, len(joined)) is None


def _language(fields: Fields) -> str | None:
    language = fields.text("language", MAX_TEXT_LENGTH)
    if language is None or _LANGUAGE_TAG.fullmatch(language):
        return language
    fields.fault(f"{quoted(language)} is no language tag; expected one like pt-BR.", "language")
    return None


def _message(fields: Fields, name: str) -> str | None:
    message = fields.text(name, MAX_HIDDEN_MESSAGE_LETTERS * _LONGEST_CELL)
    if message is None:
        return None
    letters = sum(cell[0].isalnum() for cell in graphemes(message))
    if name == "hidden_message" and letters > MAX_HIDDEN_MESSAGE_LETTERS:
        fault = f"This has {letters:,} letters; expected at most {MAX_HIDDEN_MESSAGE_LETTERS:,}."
        fields.fault(fault, name)
    return unicodedata.normalize("NFC", message)
