"""What the schemas of every resource are made of."""

from collections.abc import Iterable
from typing import Annotated, Any

import regex
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints
from pydantic_core import PydanticCustomError

from wordsearch.core.answers import OVERLONG_RUN
from wordsearch.core.graphemes import overlong_run
from wordsearch.core.letters import LANGUAGE_TAG
from wordsearch.limits import DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE, MAX_TEXT_LENGTH
from wordsearch.storage.paging import CURSOR_PATTERN, Paging

CONTROL_CHARACTER = regex.compile(r"[\p{Cc}\p{Cs}]")


class RequestBody(BaseModel):
    """A JSON body: no unknown fields, and no guessing that "5" or true means a number."""

    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)


class QueryGroup(BaseModel):
    """Query parameters that belong together. The route refuses those that no group knows."""

    model_config = ConfigDict(use_attribute_docstrings=True, frozen=True)


class ResponseBody(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True, from_attributes=True)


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


Text = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=MAX_TEXT_LENGTH),
    AfterValidator(plain_text),
]
Language = Annotated[str, StringConstraints(pattern=LANGUAGE_TAG)]


def open_string(description: str, known: Iterable[str]) -> Any:
    """A field whose values a later release may add to, without breaking a generated client."""
    values = list(known)
    listed = ", ".join(f"`{value}`" for value in values)
    return Field(description=f"{description} Known values: {listed}.", examples=values[:1])


class OffsetPage(QueryGroup):
    offset: int = Field(default=0, ge=0, lt=2**31)
    """How many items to skip."""
    limit: int = Field(default=DEFAULT_PAGE_SIZE, ge=0, le=MAX_PAGE_SIZE)
    """The most items to return; 0 only counts."""

    @property
    def part(self) -> slice:
        return slice(self.offset, self.offset + self.limit)

    def next_offset(self, returned: int, total: int) -> int | None:
        """Where the next page starts, if there is one and following it would get anywhere."""
        end = self.offset + returned
        return end if returned and end < total else None


class CursorPage(QueryGroup):
    cursor: str | None = Field(default=None, pattern=CURSOR_PATTERN)
    """The `next_cursor` of the page before."""
    limit: int = Field(default=100, ge=1, le=MAX_PAGE_SIZE)
    """The most items to return."""

    def paging(self) -> Paging:
        return Paging(self.limit, self.cursor)
