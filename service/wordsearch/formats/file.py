"""A file that is being read, as every format gets it."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from wordsearch.errors import InvalidPuzzle, InvalidRequest
from wordsearch.findings import NOWHERE, Place, Report
from wordsearch.formats.encoding import decode, text_of
from wordsearch.formats.exact.json_syntax import looks_like_json, parse_json
from wordsearch.formats.lists.separate import SeparateList, some_words
from wordsearch.formats.options import ReadingOptions
from wordsearch.formats.source import Source

HEAD_BYTES = 4096  # this much of a file decides its size limit and its lane

_JSON_START = 256


@dataclass(frozen=True)
class PuzzleFile:
    """The bytes and the caller's options. Each decoded form is made at most once."""

    data: bytes
    options: ReadingOptions
    report: Report = field(default_factory=Report)
    lists: tuple[SeparateList, ...] = ()  # the word lists that came beside the file
    origin: Place = NOWHERE  # set if the file is itself a separate word list

    @cached_property
    def text(self) -> str:
        options = self.options
        return decode(
            self.data, options.charset, self.report, self.origin, language=options.language
        )

    @cached_property
    def source(self) -> Source:
        """The text with its line numbers. Raises InvalidPuzzle if it is blank."""
        strict = self.options.strict
        text = self.data.decode("utf-8", "replace") if strict else self.text
        return Source(_unless_blank(text), self.origin, strict=strict)

    @cached_property
    def head(self) -> str:
        """The start of the text, to tell its format by. It may have faults, or be no text."""
        return text_of(self.data[:HEAD_BYTES], self.options.charset)

    @cached_property
    def looks_like_json(self) -> bool:
        # An envelope is in UTF-8 whatever its charset, which is that of what it carries.
        return looks_like_json(text_of(self.data.lstrip()[:_JSON_START]).replace("\0", ""))

    @cached_property
    def json(self) -> Any:
        """The parsed file. UTF-8 comes first: an envelope's charset is that of what it carries."""
        with suppress(InvalidRequest):
            return parse_json(self.data)
        return parse_json(_unless_blank(self.text).encode())

    @property
    def needs_list(self) -> bool:
        """Whether the file must have a word list of its own."""
        return self.options.strict or not self.lists

    @cached_property
    def separate_words(self) -> list[str]:
        """The first words of the separate lists, which can help to find the grid."""
        return some_words(self.lists)


def _unless_blank(text: str) -> str:
    if not text.strip(" \t\r\n\0\ufeff"):
        raise InvalidPuzzle.at("empty_input", "The file is empty; expected a puzzle.")
    return text
