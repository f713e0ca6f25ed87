"""The options for printing, and a book's front matter."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import ClassVar, Literal

PictureFormat = Literal["svg", "pdf", "png"]
BookFormat = Literal["pdf", "png", "json"]
PageSize = Literal["a4", "letter", "5.5x8.5", "6x9", "7x10", "8x10"]
LetterCase = Literal["upper", "lower"]
AnswersPerPage = Literal[1, 2, 4, 6]

BUILT_IN_FONTS = ("sans", "serif", "mono")
MAX_FONT_NAME_LENGTH = 100
MIN_DPI, DEFAULT_DPI, MAX_DPI = 36, 150, 600
MAX_PNG_PIXELS = 40_000_000  # an A4 page at 600 dpi has 35 million
MAX_PAGE_TEXT_LENGTH = 10_000  # of the copyright page, and of the instructions

_LOOSE_SHEETS = ("a4", "letter")  # the other sizes are for books, not for a class


@dataclass(frozen=True, slots=True)
class PrintOptions:
    """`PrintQuery` explains and checks each field."""

    page: PageSize = "a4"
    letter_case: LetterCase = "upper"
    large_print: bool = False
    bold_letters: bool = False
    shape_outline: bool = False
    solution: bool = False
    font: str = "sans"  # or another of BUILT_IN_FONTS, or a family in `font_folder`
    heading_language: str | None = None
    name_line: bool | None = None
    show_words: bool = True
    answers_per_page: AnswersPerPage | None = None
    answer_filler: bool = True
    answers_only: bool = False
    dpi: int = DEFAULT_DPI
    page_number: int | None = None
    font_folder: Path | None = None  # for what the built-in fonts lack

    @property
    def has_answers(self) -> bool:
        return self.solution or self.answers_only

    @property
    def is_trade_size(self) -> bool:
        return self.page not in _LOOSE_SHEETS

    @property
    def has_name_line(self) -> bool:
        return not self.is_trade_size if self.name_line is None else self.name_line


@dataclass(frozen=True, slots=True)
class FrontMatter:
    """The pages before a book's first puzzle. An empty field adds nothing."""

    WHOLE_PAGES: ClassVar = ("copyright", "instructions")  # long texts that keep their lines

    title: str = ""
    subtitle: str = ""
    author: str = ""
    copyright: str = ""
    instructions: str | bool = False  # True for the built-in text
    contents: bool = False

    def texts(self) -> dict[str, str]:
        """The caller's own texts, by the name of their field."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: value for name, value in values.items() if isinstance(value, str)}
