"""What a caller can say about how to read a puzzle."""

from dataclasses import dataclass

from wordsearch.core.letters import Accents
from wordsearch.limits import DEFAULT_MAX_AXIS, DEFAULT_MAX_DOCUMENT_BYTES, DEFAULT_MAX_FILE_BYTES


@dataclass(frozen=True, slots=True)
class ReadingOptions:
    """None leaves a choice to the file, or else to the default."""

    format: str | None = None
    strict: bool = False
    language: str | None = None
    accents: Accents | None = None
    digits: bool | None = None
    charset: str | None = None
    max_axis: int = DEFAULT_MAX_AXIS
    max_file_bytes: int = DEFAULT_MAX_FILE_BYTES
    puzzle_index: int | None = None  # which of a file's several puzzles, from 0
    max_document_bytes: int = DEFAULT_MAX_DOCUMENT_BYTES

    @property
    def axis_limit(self) -> int:
        """The desktop program's limit stays where it is when an operator raises the service's."""
        return min(self.max_axis, DEFAULT_MAX_AXIS) if self.strict else self.max_axis


DEFAULT_OPTIONS = ReadingOptions()
