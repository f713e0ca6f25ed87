"""What a Python caller passes, as what the toolkit takes. A wrong kind of thing is a TypeError."""

import json
import os
import re
from collections.abc import Iterable
from dataclasses import asdict, replace
from pathlib import Path
from typing import IO, Any

from wordsearch.core.puzzle import Puzzle
from wordsearch.errors import InvalidPuzzle, InvalidRequest
from wordsearch.findings import quoted
from wordsearch.formats.options import DEFAULT_OPTIONS, ReadingOptions
from wordsearch.formats.python_values import as_json
from wordsearch.formats.reader import Files, largest_file
from wordsearch.toolkit.paths import read_at_most

FileOrText = bytes | bytearray | memoryview | str | os.PathLike[str] | IO[bytes] | IO[str]
WordsOrFile = FileOrText | Iterable[str]

_SUFFIXES = "txt|wrd|json|csv|md|pdf|docx?|od[ts]|xlsx?|html?|zip|png|jpe?g|heic|webp|gif|bmp|tiff?"
FILE_NAME = re.compile(rf".*\.(?:{_SUFFIXES})", re.IGNORECASE)


def checked_puzzle(puzzle: object) -> Puzzle:
    if isinstance(puzzle, Puzzle):
        return puzzle
    has_one = hasattr(puzzle, "puzzle")
    advice = "pass its .puzzle" if has_one else "read(...).puzzle and Puzzle.from_rows make one"
    raise TypeError(f"Expected a Puzzle, not {type(puzzle).__name__}; {advice}.")


def shared_files(options: ReadingOptions, words: WordsOrFile | None) -> Files:
    """The checked options and the separate word list, with no puzzle yet."""
    if not isinstance(options, ReadingOptions):
        kind = type(options).__name__
        raise TypeError(f"Expected ReadingOptions as options, not {kind}; a list goes in words=.")
    if options is not DEFAULT_OPTIONS:
        from wordsearch.schemas.checking import validated  # pydantic is slow to import
        from wordsearch.schemas.puzzles import ReadingArguments

        options = ReadingOptions(**vars(validated(ReadingArguments, asdict(options), "query")))
    shared = Files(b"", options, None, options.charset)
    if words is None:
        return shared
    if is_collection(words):
        words = as_list(as_json(words))
        if not all(isinstance(word, str) for word in words):
            raise TypeError("Expected each of words to be a str; a file is passed by itself.")
        words = json.dumps(words)  # which is read exactly, unlike a typed list
    listed = with_file(shared, words, largest_file(options))
    return replace(shared, words=listed.data, words_charset=listed.options.charset)


def with_file(shared: Files, source: Any, max_bytes: int) -> Files:
    """`shared` with the content of one FileOrText, and the name of an open file."""
    if isinstance(source, os.PathLike):
        with Path(source).open("rb") as file:
            return with_file(shared, file, max_bytes)
    if hasattr(source, "read"):
        name = getattr(source, "name", None)
        shared = replace(shared, name=name if isinstance(name, str) else None)
        source = _content(source, max_bytes)
    elif isinstance(source, str) and _names_a_file(source):
        message = f"A str is read as text, and {quoted(source)} names a file; pass a pathlib.Path."
        raise InvalidRequest.at("invalid_value", message)
    if isinstance(source, str):
        options = replace(shared.options, charset=None)
        return replace(shared, data=source.encode(errors="replace"), options=options)
    if isinstance(source, bytes | bytearray | memoryview):
        return replace(shared, data=bytes(source))
    advice = "; Puzzle.from_rows takes rows" if is_collection(source) else ""
    kind = type(source).__name__
    raise TypeError(f"Expected a Path, an open file, bytes or a str of text, not {kind}{advice}.")


def is_collection(value: object) -> bool:
    """True for several things, and false for a text or a file, which can be iterated too."""
    is_one = isinstance(value, str | bytes | bytearray | memoryview) or hasattr(value, "read")
    return isinstance(value, Iterable) and not is_one


def as_list(one_or_more: Any) -> list[Any]:
    return list(one_or_more) if is_collection(one_or_more) else [one_or_more]


def _content(file: IO[Any], max_bytes: int) -> Any:
    try:
        return read_at_most(file, max_bytes)
    except UnicodeDecodeError as error:
        message = f'The file is not {error.encoding} text; open it with "rb", or pass a Path.'
        raise InvalidPuzzle.at("unknown_encoding", message) from None


def _names_a_file(text: str) -> bool:
    # Unlike Path.exists, this takes a text of any length.
    return bool(FILE_NAME.fullmatch(text)) or os.path.exists(text)  # noqa: PTH110
