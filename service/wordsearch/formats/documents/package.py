"""The containers of office files: a zip of XML parts, or Microsoft's older compound file."""

import re
import zlib
from collections.abc import Iterator
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from wordsearch.errors import TooLarge
from wordsearch.formats.documents.pictured import Picture
from wordsearch.formats.documents.refusals import DocumentTally, damaged, locked
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.picture import is_picture
from wordsearch.limits import MAX_UNPACKED_BYTES, MIB

ZIP = b"PK\x03\x04"
COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"

_MOST_PARTS = 10_000
_DIRECTORY_ENTRY = b"PK\x01\x02"
_PART_HEADER = re.compile(rb"PK\x03\x04.{22}(.)\0..", re.DOTALL)
_OPEN_DOCUMENT_TYPE = re.compile(rb"application/vnd\.oasis\.opendocument\.([a-z]+)")
ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, OSError, ValueError, OverflowError, RuntimeError)


def part_names(data: bytes) -> list[str]:
    """The names in a zip. If its directory is cut off, those of the parts that are there."""
    if not data.startswith(ZIP) or data.count(_DIRECTORY_ENTRY) > _MOST_PARTS:
        return []
    try:
        return ZipFile(BytesIO(data)).namelist()
    except ZIP_ERRORS:
        headers = _PART_HEADER.finditer(data, 0, MIB)
        return [data[each.end() : each.end() + ord(each[1])].decode("latin-1") for each in headers]


def unpacked(archive: ZipFile, info: ZipInfo) -> bytes:
    """A part's bytes. Raises one of ZIP_ERRORS."""
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise NotImplementedError  # zipfile unpacks the others without a bound
    with archive.open(info) as part:
        return part.read(info.file_size + 1)  # a size that lies then fails its checksum


def open_document_type(data: bytes) -> str | None:
    """Such as `text` or `spreadsheet`. The first part of such a file says so, uncompressed."""
    is_package = data.startswith(ZIP) and data.startswith(b"mimetype", 30)
    found = _OPEN_DOCUMENT_TYPE.search(data, 0, 200) if is_package else None
    return found[1].decode() if found else None


def has_stream(data: bytes, name: str) -> bool:
    """Whether a compound file's directory, whose entries have 128 bytes each, has this name."""
    entry = re.escape(f"{name}\0".encode("utf-16-le"))
    return data.startswith(COMPOUND_FILE) and any(
        found.start() % 128 == 0 for found in re.finditer(entry, data)
    )


def local_name(name: str) -> str:
    """A tag or attribute without its namespace, which differs between editions of a format."""
    return name.rpartition("}")[2]


def attribute(element: ElementTree.Element | None, name: str) -> str | None:
    items = element.items() if element is not None else ()
    return next((value for key, value in items if local_name(key) == name), None)


def count_in(element: ElementTree.Element | None, name: str, default: int = 1) -> int:
    value = attribute(element, name) or ""
    return int(value[:12]) if value.isascii() and value.isdigit() else default


def automatic_styles(content: ElementTree.Element) -> dict[str | None, dict[str, str]]:
    """The properties of each style that an OpenDocument file's content defines, by its name."""
    return {
        attribute(style, "name"): {
            local_name(key): value for node in style.iter() for key, value in node.items()
        }
        for style in content.iterfind("{*}automatic-styles/{*}style")
    }


class Package:
    """A zip whose parts are unpacked only as far as the limit allows."""

    def __init__(self, file: PuzzleFile, kind: str) -> None:
        self._kind, self._origin = kind, file.origin
        self._tags = DocumentTally("XML tags", file, per_byte=8)
        self._unpacked = 0
        if file.data.count(_DIRECTORY_ENTRY) > _MOST_PARTS:
            raise TooLarge(f"The {kind} has too many parts; expected at most {_MOST_PARTS:,}.")
        try:
            self._zip = ZipFile(BytesIO(file.data))
        except ZIP_ERRORS:
            raise damaged(kind, file.origin) from None
        self.names = self._zip.namelist()
        manifest = "META-INF/manifest.xml"
        if manifest in self.names and b"encryption-data" in self.read(manifest):
            raise locked(kind, file.origin)

    def read(self, name: str) -> bytes:
        try:
            info = self._zip.getinfo(name)
            self._unpacked += info.file_size
            if self._unpacked > MAX_UNPACKED_BYTES:
                raise TooLarge(
                    f"The {self._kind} unpacks to more than {MAX_UNPACKED_BYTES // MIB} MiB; "
                    "expected less. Save the puzzle in a file of its own."
                )
            return unpacked(self._zip, info)
        except (KeyError, *ZIP_ERRORS):
            raise damaged(self._kind, self._origin) from None

    def xml(self, name: str) -> ElementTree.Element:
        text = self.read(name)
        self._tags.add(text.count(b"<"))
        try:
            return ElementTree.fromstring(text, ElementTree.XMLParser(target=_WithoutEntities()))
        except (ElementTree.ParseError, LookupError, ValueError):
            raise damaged(self._kind, self._origin) from None

    def pictures(self, *folders: str) -> Iterator[Picture]:
        """In the order of the numbers in their names, which is the order of their insertion."""
        names = [name for name in self.names if name.startswith(folders)]
        parts = map(self.read, sorted(names, key=lambda name: (len(name), name)))
        return map(Picture, filter(is_picture, parts))


class _WithoutEntities(ElementTree.TreeBuilder):
    def doctype(self, *_declaration: str | None) -> None:
        """No office program writes one, and its entities could multiply the text."""
        raise ElementTree.ParseError
