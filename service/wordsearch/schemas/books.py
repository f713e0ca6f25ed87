"""What a book is to hold."""

import re
from typing import Annotated, Any

from pydantic import (
    BeforeValidator,
    Field,
    SkipValidation,
    ValidationInfo,
    field_validator,
    model_validator,
)

from wordsearch.findings import Place
from wordsearch.limits import MAX_BOOK_PUZZLES
from wordsearch.printing.options import MAX_PAGE_TEXT_LENGTH, FrontMatter
from wordsearch.schemas.fields import PlainText, RequestBody, ShortText, plain_text
from wordsearch.schemas.generating import GenerateRequest
from wordsearch.schemas.puzzles import PuzzleInput
from wordsearch.toolkit.books import Series

_LINE_BREAK_OR_TAB = re.compile(r"[\r\n\t]")


def _page_text(value: Any) -> Any:
    """The text of a whole page, which may have several lines."""
    if not isinstance(value, str | bool | None):  # or each side of a union would report it
        raise ValueError("expected text")
    if isinstance(value, str):
        if len(value := value.strip()) > MAX_PAGE_TEXT_LENGTH:
            raise ValueError(f"expected at most {MAX_PAGE_TEXT_LENGTH:,} characters")
        plain_text(_LINE_BREAK_OR_TAB.sub(" ", value))
    return value


class _BookPart(RequestBody):
    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        return {k: v for k, v in value.items() if v is not None or k not in cls.model_fields}


class BookSeries(_BookPart):
    """Different puzzles from one request. Drawn words repeat only once there are no others."""

    generate: GenerateRequest
    copies: int = Field(default=1, ge=1, le=MAX_BOOK_PUZZLES)
    """How many puzzles to make."""
    based_on: list[PlainText] = Field(default=[], max_length=MAX_BOOK_PUZZLES)
    """Ids of stored puzzles, one for each of the first copies. A copy keeps that puzzle's grid if
    `generate` differs from the puzzle's own request only in its title or clues."""

    @field_validator("based_on")
    @classmethod
    def _one_for_a_copy(cls, ids: list[str], others: ValidationInfo) -> list[str]:
        if len(ids) > others.data.get("copies", len(ids)):
            raise ValueError("expected at most one id for each of the copies")
        return ids

    def series(self, pointer: str) -> Series:
        """`pointer` is where this entry is within its request."""
        recipe, sent = self.generate.recipe(f"{pointer}/generate"), self.generate.as_sent()
        return Series(recipe, self.copies, Place(pointer=pointer), {}, sent, self.based_on)


class BookStoredPuzzle(_BookPart):
    """A puzzle that you have stored."""

    id: PlainText


class BookFront(_BookPart):
    title: ShortText | None = None
    """For a title page. With no front matter, the book starts with its first puzzle."""
    subtitle: ShortText | None = None
    """For the title page."""
    author: ShortText | None = None
    """For the title page."""
    copyright: Annotated[
        str | None, Field(max_length=MAX_PAGE_TEXT_LENGTH), BeforeValidator(_page_text)
    ] = None
    """The text of a copyright page. Its line breaks are kept."""
    instructions: Annotated[bool | str | None, BeforeValidator(_page_text)] = None
    """A page on how to play: your own text, or `true` for the built-in one."""
    contents: bool = False
    """Whether to add a table of contents."""

    def front_matter(self) -> FrontMatter:
        return FrontMatter(**self.model_dump(include={*BookFront.model_fields}, exclude_none=True))


class BookRequest(BookFront):
    """A book of at most 500 puzzles, 1,000,000 cells and 50,000 words."""

    # Each entry is checked as the kind that its fields show, so that its faults are that kind's.
    puzzles: list[SkipValidation[PuzzleInput | BookSeries | BookStoredPuzzle]] = Field(
        min_length=1, max_length=MAX_BOOK_PUZZLES
    )
    """Each is a puzzle with a `grid` (not a file), a series to generate, or a stored puzzle."""


class SpreadsheetFields(BookFront):
    """What may come beside a spreadsheet."""

    generate: GenerateRequest = GenerateRequest()
