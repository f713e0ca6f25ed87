"""From bytes to text. Nothing is guessed by statistics, which fail on short word lists."""

import codecs
import encodings
import pkgutil
from contextlib import suppress
from dataclasses import replace
from encodings.aliases import aliases
from functools import cache
from string import ascii_letters

from wordsearch.errors import InvalidPuzzle
from wordsearch.findings import NOWHERE, Place, Report, quoted

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",  # before UTF-16's, with which it begins
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
# Python calls these text encodings too, but no editor saves in them, and some are very slow.
_NOT_CHARSETS = {"charmap", "idna", "punycode", "raw_unicode_escape", "unicode_escape", "utf_7"}
_READ_AS = {"ascii": "utf_8", "latin_1": "cp1252", "iso8859_1": "cp1252"}  # their supersets
_ASCII_LETTERS = ascii_letters.encode()
_OTHER_LETTERS = bytes(
    byte for byte in range(0x80, 0x100) if bytes([byte]).decode("cp1252", "replace").isalpha()
)


def codec_of(charset: str | None) -> str:
    """Python's name for a declared charset."""
    if not charset:
        return "utf_8"
    name = encodings.normalize_encoding(charset[:40].lower()).replace("windows_", "cp")
    name = aliases.get(name, name)
    # Only known names are looked up, because Python remembers every miss for good.
    if name in _codec_modules() and name not in _NOT_CHARSETS:
        with suppress(LookupError, UnicodeError):
            " ".encode(name)
            return _READ_AS.get(name, name)
    message = f"{quoted(charset)} is no known charset; expected one like utf-8 or windows-1251."
    raise InvalidPuzzle.at("unknown_encoding", message, Place(parameter="charset"))


def decode(data: bytes, charset: str | None, report: Report, origin: Place = NOWHERE) -> str:
    """The text, by its byte order mark, else by `charset`, else as UTF-8 or Windows-1252."""
    mark = next(filter(data.startswith, _BYTE_ORDER_MARKS), b"")
    codec = _BYTE_ORDER_MARKS[mark] if mark else codec_of(charset)
    try:
        return data.decode(codec).lstrip("\ufeff")
    except UnicodeError as error:
        place = replace(origin, offset=getattr(error, "start", None))
    if (
        not mark
        and codec == "utf_8"
        and _count(data, _ASCII_LETTERS) > _count(data, _OTHER_LETTERS)
    ):
        with suppress(UnicodeError):
            text = data.decode("cp1252")
            message = "The text is not UTF-8, so it is read as Windows-1252; charset names another."
            report.warnings.add("encoding_assumed", message, origin)
            return text
    message = (
        f"The text is not valid {codec.replace('_', '-').upper()}; expected a file saved as UTF-8, "
        "or the name of its encoding, as in charset=windows-1251."
    )
    raise InvalidPuzzle.at("unknown_encoding", message, place)


def _count(data: bytes, among: bytes) -> int:
    return len(data) - len(data.translate(None, among))


@cache
def _codec_modules() -> frozenset[str]:
    return frozenset(module.name for module in pkgutil.iter_modules(encodings.__path__))
