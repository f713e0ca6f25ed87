"""What the schemas of all requests are made of."""

from typing import Annotated, Any

import regex
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Strict,
    StringConstraints,
    WithJsonSchema,
)
from pydantic_core import PydanticCustomError

from wordsearch.core.answers import OVERLONG_RUN
from wordsearch.core.graphemes import overlong_run
from wordsearch.core.grid import Direction
from wordsearch.core.letters import LANGUAGE_TAG
from wordsearch.limits import MAX_TEXT_LENGTH

CONTROL_CHARACTER = regex.compile(r"[\p{Cc}\p{Cs}]")


class RequestBody(BaseModel):
    """A JSON body: no unknown fields, and no guessing that "5" or true means a number."""

    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)


class QueryGroup(BaseModel):
    """Query parameters that belong together. The route refuses those that no group knows."""

    model_config = ConfigDict(use_attribute_docstrings=True, frozen=True)


def _upper(value: Any) -> Any:
    return value.upper() if isinstance(value, str) else value


def plain_text(text: str) -> str:
    """A validator for any string that a caller sends."""
    if control := CONTROL_CHARACTER.search(text):
        raise PydanticCustomError(
            "control_character",
            "Text should have no control character, but has U+{code}",
            {"code": f"{ord(control[0]):04X}"},
        )
    if overlong_run(text) is not None:
        raise PydanticCustomError("overlong_run", OVERLONG_RUN)
    return text


def _language_tag(text: str) -> str:
    """A validator in place of a pattern, whose error would quote the regular expression."""
    if not regex.fullmatch(LANGUAGE_TAG, text):
        raise PydanticCustomError("language_tag", "Expected a language tag such as fr or pt-BR")
    return text


PlainText = Annotated[str, AfterValidator(plain_text)]
ShortText = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=MAX_TEXT_LENGTH),
    AfterValidator(plain_text),
]
Language = Annotated[
    str, AfterValidator(_language_tag), WithJsonSchema({"type": "string", "pattern": LANGUAGE_TAG})
]
AnyCaseDirection = Annotated[Direction, Strict(False), BeforeValidator(_upper)]
