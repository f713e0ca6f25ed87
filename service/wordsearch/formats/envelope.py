"""JSON that carries a file, for clients that can send nothing else."""

import base64
from dataclasses import replace
from typing import Any, TypeGuard

from wordsearch.errors import InvalidPuzzle, InvalidRequest
from wordsearch.formats.exact.json import CARRIERS, PUZZLE_FIELDS
from wordsearch.formats.exact.json_fields import Fields, wrong_kind
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.lists.separate import words_field
from wordsearch.formats.options import ReadingOptions
from wordsearch.formats.source import Source
from wordsearch.limits import JSON_PUZZLE_FACTOR

_URL_SAFE = bytes.maketrans(b"-_", b"+/")


def is_envelope(value: Any) -> TypeGuard[dict[str, Any]]:
    return isinstance(value, dict) and any(value.get(name) is not None for name in CARRIERS)


def largest_envelope(head: bytes, options: ReadingOptions) -> int:
    """The most bytes of JSON that begins so. Only base64 can hold a large document."""
    document = options.max_document_bytes * 3 // 2 if b'"base64"' in head else 0
    return max(JSON_PUZZLE_FACTOR * options.max_file_bytes, document)


def unwrap(file: PuzzleFile) -> PuzzleFile:
    """The file inside an envelope, with the envelope's words as a list; any other file as it is."""
    try:
        if not (file.looks_like_json and is_envelope(file.json)):
            return file
    except (InvalidPuzzle, InvalidRequest):  # the file's format will say what is wrong with it
        return file
    envelope = file.json
    fields = Fields(envelope, file.report)
    fields.refuse_unknown((*CARRIERS, *PUZZLE_FIELDS))
    name, *others = (each for each in (*CARRIERS, "grid") if envelope.get(each) is not None)
    if others:
        message = f"{others[0]} comes with {name}; expected exactly one of grid, text and base64."
        raise InvalidPuzzle.at("invalid_value", message, fields.place(others[0]))
    for other in PUZZLE_FIELDS:
        if other != "words" and envelope.get(other) is not None:
            message = f"{other} belongs with grid; expected only words beside {name}."
            fields.fault(f"{message} Reading options go in the query.", other)
    words = words_field(fields)
    lists = (words,) if isinstance(words, Source) or words.text else ()

    carried = envelope[name]
    if not isinstance(carried, str):
        raise InvalidPuzzle.at("invalid_value", wrong_kind(carried, "a string"), fields.place(name))
    if name == "text":
        options = replace(file.options, charset=None)
        return replace(file, data=carried.encode(), options=options, lists=lists)
    try:
        return replace(file, data=_from_base64(carried), lists=lists)
    except ValueError:
        message = "This is not base64; expected a file's bytes in that encoding."
        raise InvalidPuzzle.at("invalid_value", message, fields.place(name)) from None


def _from_base64(text: str) -> bytes:
    """Also takes wrapped lines, the URL-safe alphabet, and missing padding."""
    digits = text.encode("ascii").translate(_URL_SAFE, b" \t\r\n")
    return base64.b64decode(digits + b"=" * (-len(digits) % 4), validate=True)
