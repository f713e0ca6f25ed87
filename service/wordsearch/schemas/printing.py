"""How to print a puzzle or a book."""

from dataclasses import fields
from pathlib import Path
from typing import Annotated, get_args

from pydantic import AfterValidator, ConfigDict, Field

from wordsearch.printing.options import (
    DEFAULT_DPI,
    MAX_DPI,
    MAX_FONT_NAME_LENGTH,
    MIN_DPI,
    AnswersPerPage,
    BookFormat,
    LetterCase,
    PageSize,
    PrintOptions,
)
from wordsearch.schemas.checking import validated
from wordsearch.schemas.fields import Language, QueryGroup
from wordsearch.toolkit.exporting import ExportFormat


def _fills_a_page(answers: int) -> int:
    """A validator in place of a Literal, which would not take the digits of a query."""
    if answers not in get_args(AnswersPerPage):
        raise ValueError("expected 1, 2, 4 or 6")
    return answers


_AnswersPerPage = Annotated[int, AfterValidator(_fills_a_page)]


class PrintQuery(QueryGroup):
    page: PageSize = "a4"
    """The paper: A4, US Letter, or a size in inches."""
    letter_case: LetterCase = "upper"
    """`lower` prints the grid and the word list in small letters."""
    large_print: bool = False
    """Letters that fill their cells, and all other text in 16 points or more."""
    bold_letters: bool = False
    """The grid's letters in bold."""
    shape_outline: bool = False
    """A line around a grid that has a shape."""
    solution: bool = False
    """Mark the answers in a picture; add them at the end of a PDF."""
    font: str = Field(default="sans", min_length=1, max_length=MAX_FONT_NAME_LENGTH)
    """`sans`, `serif`, `mono`, or a family in the operator's font folder."""
    heading_language: Language | None = None
    """The language of "Name", "Answers" and the like. By default, the puzzle's."""
    name_line: bool | None = None
    """A line for the solver's name. By default, on `a4` and `letter` only."""
    show_words: bool = True
    """`false` leaves the list out, and says only how many words there are."""
    answers_only: bool = False
    """Print the answers alone."""
    answer_filler: bool = True
    """`false` shows only the words' own letters in an answer grid."""
    dpi: int = Field(default=DEFAULT_DPI, ge=MIN_DPI, le=MAX_DPI)
    """The resolution of a PNG."""
    page_number: int | None = Field(default=None, ge=1, lt=2**31)
    """Makes a PNG show that page of the PDF. For a book, the default is 1."""

    def options(self) -> PrintOptions:
        names = vars(self).keys() & {field.name for field in fields(PrintOptions)}
        return PrintOptions(**{name: getattr(self, name) for name in names})


class BookPrinting(PrintQuery):
    answers_per_page: _AnswersPerPage | None = Field(
        default=None, json_schema_extra={"enum": list(get_args(AnswersPerPage))}
    )
    """By default, as many as stay readable."""


class PrintSettings(BookPrinting):
    """The print options that a book or a sheet is kept with, named as in a query."""

    model_config = ConfigDict(extra="forbid", strict=True)


class SetQuery(BookPrinting):
    to: BookFormat = "pdf"
    """`png` gives one page, for a preview. `json` gives the page count and the warnings."""


class BookQuery(SetQuery):
    charset: str | None = Field(default=None, max_length=40)
    """The encoding of a CSV file that is not UTF-8 and has no byte order mark."""


class ExportArguments(PrintQuery):
    """The same options from a command or from Python, where values have their types."""

    model_config = ConfigDict(extra="forbid", strict=True)

    to: ExportFormat
    answers_per_page: _AnswersPerPage | None = None
    font_folder: Path | None = Field(default=None, strict=False)


def export_arguments(to: str, options: dict[str, object]) -> ExportArguments:
    """The format and the options, checked. Raises InvalidRequest."""
    return validated(ExportArguments, options | {"to": to}, "query")
