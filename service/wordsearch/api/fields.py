"""What the answers and the descriptions of all routes are made of."""

from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from wordsearch.limits import DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE
from wordsearch.schemas.fields import QueryGroup
from wordsearch.storage.paging import CURSOR_PATTERN, Paging

SCHEMAS = "#/components/schemas/"
FILE = {"type": "string", "format": "binary"}


class ResponseBody(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True, from_attributes=True)


def open_string(description: str, known: Iterable[str]) -> Any:
    """A field whose values a later release may add to, without breaking a generated client."""
    values = list(known)
    listed = ", ".join(f"`{value}`" for value in values)
    return Field(description=f"{description} Known values: {listed}.", examples=values[:1])


def reference_to(schema: str) -> dict[str, str]:
    return {"$ref": SCHEMAS + schema}


def upload_body(
    description: str, json: dict[str, Any], parts: dict[str, Any], *, takes_bytes: bool = True
) -> dict[str, Any]:
    """The `openapi_extra` of a route that reads its own body: JSON, a form, or a file's bytes."""
    form = {"type": "object", "required": ["file"], "additionalProperties": False}
    content = {
        "application/json": json,
        "multipart/form-data": {"schema": form | {"properties": parts}},
    }
    if takes_bytes:
        content["application/octet-stream"] = {"schema": FILE}
    return {"requestBody": {"required": True, "description": description, "content": content}}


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
