"""JSON that carries a file, for clients that can send nothing else."""

import base64
from typing import Any, TypeGuard

from wordsearch.errors import InvalidPuzzle
from wordsearch.formats.json import CARRIERS, PUZZLE_FIELDS
from wordsearch.formats.json_fields import Fields, wrong_kind
from wordsearch.formats.reading import Attempt
from wordsearch.formats.word_list import words_field

_URL_SAFE = bytes.maketrans(b"-_", b"+/")


def is_envelope(value: Any) -> TypeGuard[dict[str, Any]]:
    return isinstance(value, dict) and any(value.get(name) is not None for name in CARRIERS)


def unwrap(envelope: dict[str, Any], attempt: Attempt) -> tuple[bytes, str | None]:
    """The carried file and its charset. The envelope's words join the attempt's lists."""
    fields = Fields(envelope, attempt.report)
    fields.refuse_unknown((*CARRIERS, *PUZZLE_FIELDS))
    name, *others = (each for each in (*CARRIERS, "grid") if envelope.get(each) is not None)
    if others:
        message = f"{others[0]} comes with {name}; expected exactly one of grid, text and base64."
        raise InvalidPuzzle.at("invalid_value", message, fields.place(others[0]))
    for other in PUZZLE_FIELDS:
        if other != "words" and envelope.get(other) is not None:
            message = f"{other} belongs with grid; expected only words beside {name}."
            fields.fault(f"{message} Reading options go in the query.", other)
    if (words := words_field(fields, attempt.lists)).text:
        attempt.lists.insert(0, words)

    carried = envelope[name]
    if not isinstance(carried, str):
        raise InvalidPuzzle.at("invalid_value", wrong_kind(carried, "a string"), fields.place(name))
    if name == "text":
        return carried.encode(), None
    try:
        return _from_base64(carried), attempt.options.charset
    except ValueError:
        message = "This is not base64; expected a file's bytes in that encoding."
        raise InvalidPuzzle.at("invalid_value", message, fields.place(name)) from None


def _from_base64(text: str) -> bytes:
    """Also takes wrapped lines, the URL-safe alphabet, and missing padding."""
    digits = text.encode("ascii").translate(_URL_SAFE, b" \t\r\n")
    return base64.b64decode(digits + b"=" * (-len(digits) % 4), validate=True)
