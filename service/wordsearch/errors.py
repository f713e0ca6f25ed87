"""Every refusal that a caller can meet. Each has a stable `code`; the API adds a status."""

from collections.abc import Iterable
from typing import ClassVar, Self

from wordsearch.findings import NOWHERE, Finding, Place


class WordsearchError(Exception):
    """A refusal, with the findings that explain it."""

    code: ClassVar[str]

    def __init__(self, detail: str, findings: Iterable[Finding] = ()) -> None:
        super().__init__(detail)
        self.detail = detail
        self.findings = tuple(findings)

    @classmethod
    def at(cls, code: str, message: str, place: Place = NOWHERE) -> Self:
        """A refusal for a single fault."""
        return cls(message, [Finding(code, message, place)])

    @classmethod
    def of(cls, findings: Iterable[Finding]) -> Self:
        """A refusal for one fault or several, summed up by the first."""
        first, *others = findings
        rest = f" Other faults listed: {len(others)}." if others else ""
        return cls(first.message + rest, [first, *others])


class InvalidPuzzle(WordsearchError):
    code = "invalid_puzzle"


class InvalidMap(WordsearchError):
    code = "invalid_map"


class InvalidRequest(WordsearchError):
    code = "invalid_request"


class WordsDoNotFit(WordsearchError):
    code = "words_do_not_fit"


class CannotExport(WordsearchError):
    code = "cannot_export"


class TooLarge(WordsearchError):
    code = "too_large"


class BadRequest(WordsearchError):
    code = "bad_request"


class UnsupportedEncoding(WordsearchError):
    code = "unsupported_encoding"


class NotFound(WordsearchError):
    code = "not_found"


class Unauthorized(WordsearchError):
    code = "unauthorized"


class Forbidden(WordsearchError):
    code = "forbidden"


class Timeout(WordsearchError):
    code = "timeout"


class Conflict(WordsearchError):
    code = "conflict"


class PreconditionFailed(WordsearchError):
    code = "precondition_failed"


class MapChanged(WordsearchError):
    code = "map_changed"


class Busy(WordsearchError):
    code = "busy"


class StorageUnavailable(WordsearchError):
    code = "storage_unavailable"
