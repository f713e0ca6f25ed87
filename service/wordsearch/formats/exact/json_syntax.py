"""Parsing JSON within limits, for puzzles and for every other body."""

import codecs
import re
from typing import Any

import numpy as np
import orjson

from wordsearch.core.alphabet import Bytes
from wordsearch.errors import InvalidRequest
from wordsearch.findings import Place, excerpt
from wordsearch.kernel import kernel
from wordsearch.limits import MAX_JSON_DEPTH, MAX_JSON_VALUES

_QUOTE, _BACKSLASH, _COMMA, _SPACE = b'"\\, '
_OPEN_LIST, _OPEN_OBJECT, _CLOSE_LIST, _CLOSE_OBJECT = b"[{]}"
# An answer list also begins with {, and a title may with [, so the next character decides.
_JSON_START = re.compile(r"""\s*+(?:\{\s*+(?:["'}]|\w++\s*+:|\Z)|\[\s*+(?:["'\[\]{]|\Z))""")


def looks_like_json(text: str) -> bool:
    """Whether the text begins as an object or a list, well-formed or not."""
    return bool(_JSON_START.match(text))


def parse_json(data: bytes) -> Any:
    """The value of UTF-8 JSON. Raises InvalidRequest, before parsing if it is past a limit."""
    data = bytes(data).removeprefix(codecs.BOM_UTF8)
    depth, values = _measure(np.frombuffer(data, np.uint8))
    if depth > MAX_JSON_DEPTH:
        message = f"The JSON is nested {depth:,} deep; expected at most {MAX_JSON_DEPTH}."
        raise InvalidRequest.at("too_complex", message)
    if values > MAX_JSON_VALUES:
        message = f"The JSON has {values:,} values; expected at most {MAX_JSON_VALUES:,}."
        raise InvalidRequest.at("too_complex", message)
    try:
        return orjson.loads(data)
    except orjson.JSONDecodeError as error:
        message = f"The JSON can't be read: {error.msg}."
        raise InvalidRequest.at("invalid_json", message, Place(error.lineno, error.colno)) from None


def pointer(*parts: str | int) -> str:
    """An RFC 6901 pointer. Long keys are cut short, so that no error echoes a large input."""
    return "".join("/" + excerpt(str(part)).replace("~", "~0").replace("/", "~1") for part in parts)


@kernel
def _measure(data: Bytes) -> tuple[int, int]:
    """The deepest nesting, and the number of values: one, and one for each member or item."""
    depth = deepest = 0
    values = 1
    in_string = escaped = just_opened = False
    for byte in data:
        if in_string:
            in_string = escaped or byte != _QUOTE
            escaped = byte == _BACKSLASH and not escaped
        elif byte > _SPACE:
            closes = byte in (_CLOSE_LIST, _CLOSE_OBJECT)
            values += byte == _COMMA or (just_opened and not closes)
            just_opened = byte in (_OPEN_LIST, _OPEN_OBJECT)
            in_string = byte == _QUOTE
            depth += int(just_opened) - int(closes)
            deepest = max(deepest, depth)
    return deepest, values
