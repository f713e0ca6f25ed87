"""From bytes in any format to a puzzle: finding out the format, and handing over to it."""

import codecs
from contextlib import suppress
from typing import Any

from wordsearch.errors import InvalidPuzzle, InvalidRequest, TooLarge
from wordsearch.formats.encoding import codec_of, decode
from wordsearch.formats.envelope import is_envelope, unwrap
from wordsearch.formats.json import read_object
from wordsearch.formats.json_syntax import looks_like_json, parse_json
from wordsearch.formats.legacy import is_damaged_legacy, is_legacy, read_legacy
from wordsearch.formats.options import DEFAULT_OPTIONS, ReadingOptions
from wordsearch.formats.plain.reader import read_plain
from wordsearch.formats.reading import Attempt, Reading, UnreadablePuzzle
from wordsearch.formats.source import Source
from wordsearch.formats.text import is_text, read_text
from wordsearch.formats.word_list import separate_list, some_words
from wordsearch.limits import JSON_PUZZLE_FACTOR

__all__ = ["Reading", "UnreadablePuzzle", "may_be_json", "read"]

_BEFORE_JSON = b" \t\r\n\0" + codecs.BOM_UTF8 + codecs.BOM_UTF16  # in any Unicode encoding
_NOT_JSON = object()


def read(
    data: bytes, options: ReadingOptions = DEFAULT_OPTIONS, words: bytes | None = None
) -> Reading:
    """The puzzle in a file or an envelope, with the separate list `words` after its own answers.

    Raises TooLarge or UnreadablePuzzle, and nothing else.
    """
    attempt = Attempt(options, options.format)
    try:
        codec_of(options.charset)
        if words:
            _check_length(words, options.max_file_bytes, "word list")
            attempt.lists.append(separate_list(words, options.charset, attempt.report))
        return _read_file(data, options.charset, attempt, may_carry=True)
    except (InvalidPuzzle, InvalidRequest) as error:
        raise attempt.refusal(error.findings) from None


def may_be_json(head: bytes) -> bool:
    """Whether a body that begins so may be JSON, which may be longer than other files."""
    return head.lstrip(_BEFORE_JSON)[:1] in (b"{", b"")


def _read_file(data: bytes, charset: str | None, attempt: Attempt, *, may_carry: bool) -> Reading:
    options = attempt.options
    if len(data) > options.max_file_bytes and not may_be_json(data):
        _check_length(data, options.max_file_bytes, "file")
    fits_legacy = options.format in (None, "legacy") and is_legacy(data)
    value = _NOT_JSON if fits_legacy else _json_value(data, charset, attempt)
    if may_carry and is_envelope(value):
        attempt.format = options.format
        return _read_file(*unwrap(value, attempt), attempt, may_carry=False)

    is_json = value is not _NOT_JSON and options.format in (None, "json")
    _check_length(data, options.max_file_bytes * (JSON_PUZZLE_FACTOR if is_json else 1), "file")
    if options.strict and (is_json or options.format in ("json", "plain")):
        raise _not_strict()
    if is_json:
        return attempt.finish("json", read_object(value, attempt))
    if not data:
        raise _empty()
    if fits_legacy or options.format == "legacy":
        return _read_legacy(data, attempt)
    return _read_typed(data, charset, attempt)


def _json_value(data: bytes, charset: str | None, attempt: Attempt) -> Any:
    """The parsed file, if it is meant as JSON. Under any fixed format, it may be an envelope."""
    fixed = attempt.options.format
    if fixed != "json" and data.lstrip(_BEFORE_JSON)[:1] not in (b"{", b"["):
        return _NOT_JSON
    start = data.translate(None, _BEFORE_JSON)[:80].decode("ascii", "replace")
    if not start or (fixed != "json" and not looks_like_json(start)):
        return _NOT_JSON
    with suppress(InvalidRequest):
        value = parse_json(data)  # UTF-8 first: an envelope's charset is that of what it carries
        attempt.format = fixed or "json"
        return value
    if fixed not in (None, "json"):
        return _NOT_JSON
    attempt.format = "json"
    return parse_json(decode(data, charset, attempt.report).encode())


def _read_legacy(data: bytes, attempt: Attempt) -> Reading:
    attempt.format = "legacy"
    draft = read_legacy(data, attempt.options, attempt.report, needs_list=_needs_list(attempt))
    return attempt.finish("legacy", draft)


def _read_typed(data: bytes, charset: str | None, attempt: Attempt) -> Reading:
    """Read `text` or `plain`, unless the file turns out to be a damaged `legacy` one."""
    options = attempt.options
    if options.format is None and _is_damaged_legacy(data, charset):
        return _read_legacy(data, attempt)
    text = (
        data.decode("utf-8", "replace") if options.strict else decode(data, charset, attempt.report)
    )
    source = Source(text, strict=options.strict)
    if not text.strip(" \t\r\n\0\ufeff"):
        raise _empty()
    if options.format == "text" or (
        options.format is None and is_text(source.text.lstrip("\ufeff"))
    ):
        attempt.format = "text"
        draft = read_text(source, options, attempt.report, needs_list=_needs_list(attempt))
        return attempt.finish("text", draft)
    if options.strict:
        raise _not_strict()
    return _read_plain(source, attempt)


def _is_damaged_legacy(data: bytes, charset: str | None) -> bool:
    return (
        is_damaged_legacy(data)
        and not codec_of(charset).startswith(("utf_16", "utf_32"))
        and not data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE))
        and not is_text(data.decode("utf-8", "replace"))
    )


def _read_plain(source: Source, attempt: Attempt) -> Reading:
    if "\0" in source.text.rstrip("\0"):
        message = (
            "The file is not text; expected a puzzle saved as plain text, CSV or JSON. "
            "UTF-16 needs a byte order mark, or a charset such as utf-16le."
        )
        raise InvalidPuzzle.at("unknown_format", message)
    separate = some_words(attempt.lists, digits=bool(attempt.options.digits))
    attempt.format = "plain"
    return attempt.finish("plain", read_plain(source, attempt.options, attempt.report, separate))


def _needs_list(attempt: Attempt) -> bool:
    return attempt.options.strict or not attempt.lists


def _check_length(data: bytes, limit: int, what: str) -> None:
    if len(data) > limit:
        raise TooLarge(f"The {what} has {len(data):,} bytes; expected at most {limit:,}.")


def _empty() -> InvalidPuzzle:
    return InvalidPuzzle.at("empty_input", "The file is empty; expected a puzzle.")


def _not_strict() -> InvalidPuzzle:
    message = "Strict mode reads only the text and legacy formats; expected a file in one of them."
    return InvalidPuzzle.at("unknown_format", message)
