"""Files that we can't read, named for what they are, with what to do instead."""

import re
from typing import NoReturn

from wordsearch.errors import InvalidPuzzle
from wordsearch.formats.documents.package import (
    COMPOUND_FILE,
    ZIP,
    Package,
    has_stream,
    open_document_type,
    part_names,
)
from wordsearch.formats.documents.refusals import locked
from wordsearch.formats.file import PuzzleFile

_EXPORT = "Export it as PDF, and send that."
_UNPACK = "Unpack it, and send the puzzle's own file."
_RESAVE = "Save it as .docx or PDF, and send that."
_RESAVE_SHEET = "Save it as .xlsx or CSV, and send that."
_OTHER = "Send the puzzle as text, PDF, a Word file, a workbook, a web page or a picture."

_Kind = tuple[str, str]  # what it is, and what to do

_BY_START: dict[bytes, _Kind] = {
    rb"\{\\rtf": ("a Rich Text (.rtf) document", _RESAVE),
    rb"\x1f\x8b\x08": ("a gzip archive", _UNPACK),
    rb"BZh\d1AY&SY|\xfd7zXZ\0|\x28\xb5\x2f\xfd": ("a compressed archive", _UNPACK),
    rb"7z\xbc\xaf\x27\x1c": ("a 7-Zip archive", _UNPACK),
    rb"Rar!\x1a\x07": ("a RAR archive", _UNPACK),
    rb"PK\x05\x06": ("an empty zip archive", _OTHER),
    rb".{257}ustar[\0 ]": ("a tar archive", _UNPACK),
    rb"%!PS": ("a PostScript file", _EXPORT),
    rb"(?:\xef\xbb\xbf)?\s*(?:<[?!][^<>]*>\s*){0,4}<svg\b": ("an SVG drawing", _EXPORT),
    rb"<\?xml[^<>]*>\s*<\?mso-application": ("an Office 2003 XML file", _EXPORT),
    rb"<\?xml[^<>]*>\s*<office:document": ("a flat OpenDocument file", _EXPORT),
    rb"From: <Saved by|MIME-Version: 1\.0\r?\n": (
        "a web archive or an email",
        "Save the page as HTML, or print it to PDF, and send that.",
    ),
    rb"\0\x05\x16\x07": (
        "the ._ file in which macOS keeps a file's attributes",
        "Send the file of the same name without the ._ in front.",
    ),
    rb"..ACROSS&DOWN\0": ("a crossword (.puz)", _OTHER),
    rb"SQLite format 3\0": ("an SQLite database", _OTHER),
    rb"\x7fELF|MZ[\x90Px]\0": ("a program", _OTHER),
    rb"ID3[\x02-\x04]|OggS\0|RIFF....(?:WAVE|AVI )|\x1aE\xdf\xa3|\0\0..ftyp(?:isom|mp4|qt|M4)": (
        "a sound or a video",
        "Send a photo or a screenshot of the puzzle.",
    ),
}
# Every request is tested, so the patterns are joined. The group that matches tells which it was.
_ANY_START = re.compile(b"|".join(b"(%b)" % start for start in _BY_START), re.DOTALL)
_BY_PART: dict[str, _Kind] = {
    "ppt/": ("a PowerPoint presentation", _EXPORT),
    "xl/workbook.bin": ("a binary Excel workbook (.xlsb)", _RESAVE_SHEET),
    "Index/Document.iwa": ("a Pages, Numbers or Keynote document", _EXPORT),
    "META-INF/container.xml": ("an EPUB book", _EXPORT),
}
_BY_STREAM: dict[str, _Kind] = {
    "PowerPoint Document": ("an old PowerPoint presentation (.ppt)", _EXPORT),
    "WordDocument": ("an old Word document (.doc)", _RESAVE),
    "Quill": ("a Publisher document", _EXPORT),
}
_LOCK_FILE: _Kind = (
    "the lock file that Excel or Word keeps beside an open file",
    "Send the file of the same name without the ~$ in front.",
)
_LOCK_FILE_SIZES = (162, 165)


def detect(file: PuzzleFile) -> bool:
    """Every zip and compound file, too: which kind it is may show only at its end."""
    return file.data.startswith((ZIP, COMPOUND_FILE)) or _plain_kind(file.data) is not None


def refuse(file: PuzzleFile) -> NoReturn:
    name, advice = _plain_kind(file.data) or _kind_of_container(file)
    message = f"The file is {name}, which can't be read. {advice}"
    raise InvalidPuzzle.at("unknown_format", message, file.origin)


def _plain_kind(data: bytes) -> _Kind | None:
    if _is_lock_file(data):
        return _LOCK_FILE
    match = _ANY_START.match(data, 0, 1024)
    return list(_BY_START.values())[match.lastindex - 1] if match and match.lastindex else None


def _is_lock_file(data: bytes) -> bool:
    """It has the user's name after its length, padded, and then the same again in UTF-16."""
    return (
        len(data) in _LOCK_FILE_SIZES
        and 0 < data[0] < 54
        and data[0] in data[54:56]
        and not data[1 + data[0] : 54].strip(b" \0")
    )


def _kind_of_container(file: PuzzleFile) -> _Kind:
    data = file.data
    if has_stream(data, "EncryptedPackage"):
        raise locked("Office file", file.origin)
    if data.startswith(COMPOUND_FILE):
        kinds = (kind for stream, kind in _BY_STREAM.items() if has_stream(data, stream))
        return next(kinds, ("an old Microsoft Office file, or a damaged one", _EXPORT))
    if kind := open_document_type(data):
        return f"an OpenDocument {'drawing' if kind == 'graphics' else kind}", _EXPORT
    Package(file, "zip archive")  # refuses one that is damaged
    names = part_names(data)
    kinds = (kind for part, kind in _BY_PART.items() if any(n.startswith(part) for n in names))
    return next(kinds, ("a zip archive", _UNPACK))
