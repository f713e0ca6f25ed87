"""The files in a zip. Nothing is written to disk, so a name is only text."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from io import BytesIO
from zipfile import ZipFile, ZipInfo

from wordsearch.errors import InvalidPuzzle, InvalidRequest, TooLarge, WordsearchError
from wordsearch.formats.documents.package import ZIP, ZIP_ERRORS, unpacked
from wordsearch.formats.documents.refusals import damaged, locked
from wordsearch.formats.envelope import unwrap
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.reader import Files, largest_file
from wordsearch.limits import MAX_ARCHIVE_BYTES, MAX_ARCHIVE_FILES, MAX_ARCHIVE_UNPACKED_BYTES

_END_OF_DIRECTORY = b"PK\x05\x06"  # which is all that an empty zip has
_LONGEST_DIRECTORY = 1024 * MAX_ARCHIVE_FILES  # bytes: long names, and macOS adds a twin for each
_MOST_ENTRIES = 3 * MAX_ARCHIVE_FILES
_IS_ENCRYPTED = 1
# A zip with one of these is a single document.
_DOCUMENT_PARTS = {"[Content_Types].xml", "mimetype", "word/document.xml", "xl/workbook.xml"}
_DOCUMENT_PARTS |= {"Index/Document.iwa"}
_CLUTTER = re.compile(
    r"(?:^|[/\\])(?:(?:__MACOSX|\.git|\.Trash[^/\\]*|\.Spotlight-V100|\.fseventsd|\$RECYCLE\.BIN"
    r"|System Volume Information|@eaDir)[/\\]"
    r"|(?:\.DS_Store|(?:eh)?Thumbs\.db|desktop\.ini|\.directory|\.localized|Icon\r"
    r"|(?:\._|~\$|\.~lock\.)[^/\\]*|[^/\\]*:Zone\.Identifier)\Z)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class NamedFile:
    """A file that may not be in memory yet. `load` can refuse it."""

    name: str | None
    size: int
    load: Callable[[], Files]
    is_in_zip: bool = False

    @classmethod
    def refused(cls, name: str | None, refusal: WordsearchError) -> "NamedFile":
        def load() -> Files:
            raise refusal

        return cls(name, 0, load)


def is_clutter(path: str) -> bool:
    """True for what an operating system or an editor leaves among people's files."""
    return bool(_CLUTTER.search(path))


def is_zip(head: bytes) -> bool:
    return head.startswith((ZIP, _END_OF_DIRECTORY))


def files_in(files: Files) -> list[NamedFile]:
    """The files in a zip, or else the one file itself; never none. Raises TooLarge.

    Each is read with the zip's options and separate word list.
    """
    with suppress(InvalidPuzzle, InvalidRequest, *ZIP_ERRORS):  # reading it names the fault
        data = files.data
        if not is_zip(data) and b'"base64"' in data:
            data = unwrap(PuzzleFile(data, files.options)).data
        if is_zip(data):
            archive = _opened(data)
            if _DOCUMENT_PARTS.isdisjoint(archive.namelist()):
                empty = InvalidPuzzle.at("empty_input", "The zip has no files; expected puzzles.")
                return list(_members(archive, files)) or [NamedFile.refused(files.name, empty)]
    return [NamedFile(files.name, len(files.data), lambda: files)]


def _opened(data: bytes) -> ZipFile:
    """The directory's own summary is looked at first, since listing millions takes seconds."""
    _check(len(data), MAX_ARCHIVE_BYTES, "bytes")
    if (end := data.rfind(_END_OF_DIRECTORY, -65_600)) >= 0:
        entries, size = (
            int.from_bytes(data[end + a : end + b], "little") for a, b in ((10, 12), (12, 16))
        )
        if entries > _MOST_ENTRIES or size > _LONGEST_DIRECTORY:
            message = f"The zip has too many files; expected at most {MAX_ARCHIVE_FILES:,}."
            raise TooLarge.at("too_large", message)
    return ZipFile(BytesIO(data))


def _members(archive: ZipFile, files: Files) -> Iterator[NamedFile]:
    infos = [
        each
        for each in archive.infolist()
        if not (each.filename.endswith(("/", "\\")) or is_clutter(each.filename))
    ]
    most = largest_file(files.options)
    _check(len(infos), MAX_ARCHIVE_FILES, "files")
    sizes = [each.file_size if each.file_size <= most else 0 for each in infos]
    _check(sum(sizes), MAX_ARCHIVE_UNPACKED_BYTES, "bytes once it is unpacked")
    for info, size in zip(infos, sizes, strict=True):
        yield NamedFile(info.filename, size, partial(_load, archive, info, files), is_in_zip=True)


def _load(archive: ZipFile, info: ZipInfo, files: Files) -> Files:
    if info.file_size > (most := largest_file(files.options)):
        raise TooLarge(f"The file has {info.file_size:,} bytes; expected at most {most:,}.")
    if info.flag_bits & _IS_ENCRYPTED:
        raise locked("file in the zip")
    try:
        return replace(files, data=unpacked(archive, info))
    except NotImplementedError:
        message = "The file is packed in an unusual way; expected a zip made with Deflate."
        raise InvalidPuzzle.at("unknown_format", message) from None
    except ZIP_ERRORS:
        raise damaged("file in the zip") from None


def _check(count: int, limit: int, things: str) -> None:
    if count > limit:
        message = f"The zip has {count:,} {things}; expected at most {limit:,}. Split it."
        raise TooLarge.at("too_large", message)
