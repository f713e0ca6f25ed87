"""The files at paths on this machine, for the command line and the Python API."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO, AnyStr

from wordsearch.errors import InvalidPuzzle, TooLarge
from wordsearch.formats.archive import NamedFile, files_in, is_clutter
from wordsearch.formats.reader import Files, largest_file
from wordsearch.limits import MAX_ARCHIVE_BYTES


def files_at(sources: Sequence[Path | Files], shared: Files) -> Iterator[NamedFile]:
    """Each file, those in folders and in zips too. `shared` has the options and any word list.

    A zip's name is put before the names in it, unless that zip is all there is.
    """
    for source in sources:
        if isinstance(source, Files):
            yield from files_in(source)
        elif source.is_dir():
            for path in _walk(source):
                yield from _files_at(path, shared, is_alone=False)
        else:
            yield from _files_at(source, shared, is_alone=len(sources) == 1)


def read_at_most(file: IO[AnyStr], max_bytes: int) -> AnyStr:
    """The rest of an open file. Raises TooLarge without reading more than could be accepted."""
    content = file.read(max_bytes + 1)
    if len(content) > max_bytes:
        raise TooLarge(f"The file is too large; expected at most {max_bytes:,} bytes.")
    return content


def _walk(folder: Path) -> list[Path]:
    """The files in the folder and below it, or else the folder, which then gets its error."""
    closed: list[OSError] = []
    walked = os.walk(folder, onerror=closed.append)
    paths = [Path(parent, name) for parent, _, names in walked for name in names]
    paths += (Path(each.filename) for each in closed)
    kept = (each for each in paths if not is_clutter(str(each.relative_to(folder))))
    return sorted(kept, key=_as_people_count) or [folder]


def _as_people_count(path: Path) -> str:
    """A key that puts 9.txt before 10.txt."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.as_posix())


def _files_at(path: Path, shared: Files, *, is_alone: bool) -> Iterator[NamedFile]:
    name = str(path).encode(errors="backslashreplace").decode()
    try:
        members = files_in(replace(shared, data=_content(path, shared), name=name))
    except (InvalidPuzzle, TooLarge) as refusal:
        members = [NamedFile.refused(name, refusal)]
    for each in members:
        yield replace(each, name=f"{name}/{each.name}") if each.is_in_zip and not is_alone else each


def _content(path: Path, shared: Files) -> bytes:
    most = max(largest_file(shared.options), MAX_ARCHIVE_BYTES)
    try:
        if path.is_dir():
            next(path.iterdir(), None)  # it may be closed to us
            raise InvalidPuzzle.at("empty_input", "The folder has no files; expected puzzles.")
        if (size := path.stat().st_size) > most:
            raise TooLarge(f"The file has {size:,} bytes; expected at most {most:,}.")
        with path.open("rb") as file:
            return file.read(size + 1 if size else most)  # a pipe has no size
    except OSError as error:
        raise InvalidPuzzle.at("cannot_open", f"{error.strerror}.") from None
