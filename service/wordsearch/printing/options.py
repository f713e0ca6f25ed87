"""The options for printing, and a book's front matter. Both check their own values."""

import re
from dataclasses import dataclass, fields
from pathlib import Path
from typing import ClassVar, Literal, get_args

from wordsearch.errors import InvalidRequest
from wordsearch.findings import Place, excerpt
from wordsearch.limits import MAX_TEXT_LENGTH

PictureFormat = Literal["svg", "pdf", "png"]
BookFormat = Literal["pdf", "png"]
PageSize = Literal["a4", "letter", "6x9", "7x10", "8x10"]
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
    """docs/printing.md explains each field. Raises InvalidRequest for a bad value."""

    page: PageSize = "a4"
    letter_case: LetterCase = "upper"
    large_print: bool = False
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

    def __post_init__(self) -> None:
        self._check_choice("page", get_args(PageSize))
        self._check_choice("letter_case", get_args(LetterCase))
        for name in ("large_print", "solution", "show_words", "answer_filler", "answers_only"):
            self._check_choice(name, (True, False))
        if self.name_line is not None:
            self._check_choice("name_line", (True, False))
        if self.answers_per_page is not None:
            self._check_choice("answers_per_page", get_args(AnswersPerPage))
        if type(self.dpi) is not int or not MIN_DPI <= self.dpi <= MAX_DPI:
            raise self._invalid("dpi", f"a whole number from {MIN_DPI} to {MAX_DPI}")
        number, language = self.page_number, self.heading_language
        if number is not None and (type(number) is not int or number < 1):
            raise self._invalid("page_number", "a whole number from 1")
        if not isinstance(self.font, str) or not 0 < len(self.font) <= MAX_FONT_NAME_LENGTH:
            raise self._invalid("font", f"{', '.join(BUILT_IN_FONTS)} or the name of a font family")
        if language is not None and not _is_language_tag(language):
            raise self._invalid("heading_language", "a language tag, such as en or pt-BR")
        if self.font_folder is not None:
            object.__setattr__(self, "font_folder", Path(self.font_folder))  # it may be a string

    @property
    def has_answers(self) -> bool:
        return self.solution or self.answers_only

    @property
    def has_name_line(self) -> bool:
        return self.page in _LOOSE_SHEETS if self.name_line is None else self.name_line

    def _check_choice(self, name: str, choices: tuple[object, ...]) -> None:
        value = getattr(self, name)
        if value not in choices or not isinstance(value, type(choices[0])):
            *others, last = map(str, choices)
            raise self._invalid(name, f"{', '.join(others)} or {last}")

    def _invalid(self, name: str, expected: str) -> InvalidRequest:
        message = f"{name} is {excerpt(repr(getattr(self, name)))}; expected {expected}."
        return InvalidRequest.at("invalid_value", message, Place(parameter=name))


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

    def __post_init__(self) -> None:
        for name, text in self.texts().items():
            limit = MAX_PAGE_TEXT_LENGTH if name in self.WHOLE_PAGES else MAX_TEXT_LENGTH
            if len(text) > limit:
                message = f"{name} has {len(text):,} characters; expected at most {limit:,}."
                raise InvalidRequest.at("invalid_value", message, Place(pointer=f"/{name}"))

    def texts(self) -> dict[str, str]:
        """The caller's own texts, by the name of their field."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: value for name, value in values.items() if isinstance(value, str)}


def _is_language_tag(value: object) -> bool:
    # Imported late: `wordsearch --help` loads this module, and must not wait for Numba.
    from wordsearch.core.letters import LANGUAGE_TAG

    return isinstance(value, str) and bool(re.fullmatch(LANGUAGE_TAG, value))
