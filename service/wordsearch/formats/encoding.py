"""From bytes to text. Nothing is guessed by statistics, which fail on short word lists."""

import codecs
import encodings
import pkgutil
from contextlib import suppress
from dataclasses import replace
from encodings.aliases import aliases
from functools import cache
from string import ascii_letters

import webencodings

from wordsearch.core.letters import primary_language
from wordsearch.errors import InvalidPuzzle
from wordsearch.findings import NOWHERE, Place, Report, quoted

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",  # before UTF-16's, with which it begins
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
# What `file --mime` calls bytes whose charset it can't tell. Upload scripts pass that on.
_NO_CHARSET = ("", "binary", "unknown-8bit")
# Python calls these text encodings too, but no editor saves in them, and some are very slow.
_NOT_CHARSETS = {"charmap", "idna", "punycode", "raw_unicode_escape", "unicode_escape", "utf_7"}
# Programs write the name on the left and use the larger charset on the right, as browsers assume.
_SUPERSETS = {
    "ascii": "utf_8",
    "big5": "big5hkscs",
    "euc_kr": "cp949",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "iso8859_1": "cp1252",
    "iso8859_9": "cp1254",
    "iso8859_11": "cp874",
    "latin_1": "cp1252",
    "shift_jis": "cp932",
    "tis_620": "cp874",
}

# The code page in which Windows, and so Excel, saves text where each language is spoken.
_WESTERN = "windows-1252"
_LANGUAGES_BY_CODE_PAGE = {
    "windows-1250": "bs cs hr hu pl ro sk sl sq sr-latn",
    "windows-1251": "az-cyrl be bg bs-cyrl kk ky mk mn ru sr tt uk uz-cyrl",
    "windows-1253": "el",
    "windows-1254": "az tr",
    "windows-1255": "he yi",
    "windows-1256": "ar fa ur",
    "windows-1257": "et lt lv",
    "windows-1258": "vi",
    "windows-874": "th",
    "shift_jis": "ja",
    "euc-kr": "ko",
    "gbk": "zh zh-hans",
    "big5": "zh-hant zh-hk zh-mo zh-tw",
}
_CODE_PAGES = {tag: page for page, tags in _LANGUAGES_BY_CODE_PAGE.items() for tag in tags.split()}

_ASCII_LETTERS = ascii_letters.encode()
_OTHER_WESTERN_LETTERS = bytes(
    byte for byte in range(0x80, 0x100) if bytes([byte]).decode("cp1252", "replace").isalpha()
)


def codec_of(charset: str | None) -> str:
    """Python's codec for a declared charset, which may have a Python name or a WHATWG label."""
    label = (charset or "")[:40].strip().lower()
    if label in _NO_CHARSET:
        return "utf_8"
    codec = _python_codec(label)
    if not codec and label.isascii() and (standard := webencodings.lookup(label)):
        codec = _python_codec(standard.codec_info.name)
    if codec:
        return _SUPERSETS.get(codec, codec)
    message = (
        f"{quoted(charset or '')} is no known charset; expected one like utf-8 or windows-1251."
    )
    raise InvalidPuzzle.at("unknown_encoding", message, Place(parameter="charset"))


def decode(
    data: bytes,
    charset: str | None,
    report: Report,
    origin: Place = NOWHERE,
    *,
    language: str | None = None,
) -> str:
    """The text, by its byte order mark, else by `charset`, else as UTF-8, else in a code page."""
    mark = next(filter(data.startswith, _BYTE_ORDER_MARKS), b"")
    codec = _BYTE_ORDER_MARKS[mark] if mark else codec_of(charset)
    try:
        return data.decode(codec).lstrip("\ufeff")
    except UnicodeError as error:
        place = replace(origin, offset=getattr(error, "start", None))
    for code_page in _likely_code_pages(data, language) if codec == "utf_8" and not mark else ():
        with suppress(UnicodeError):
            text = data.decode(codec_of(code_page))
            message = (
                f"The text is not UTF-8, so it is read as {code_page.capitalize()}; "
                "charset or language picks another encoding."
            )
            report.warnings.add("encoding_assumed", message, origin)
            return text
    message = (
        f"The text is not valid {codec.replace('_', '-').upper()}; expected a file saved as UTF-8, "
        "or the name of its encoding or language, as in charset=windows-1251 or language=ru."
    )
    raise InvalidPuzzle.at("unknown_encoding", message, place)


def _likely_code_pages(data: bytes, language: str | None) -> list[str]:
    """The language's code page, and the Western one if most of the letters are ASCII."""
    with_script = "-".join((language or "").lower().replace("_", "-").split("-")[:2])
    own = _CODE_PAGES.get(with_script) or _CODE_PAGES.get(primary_language(language))
    is_western = _count(data, _ASCII_LETTERS) > _count(data, _OTHER_WESTERN_LETTERS)
    return [page for page in (own, _WESTERN if is_western else None) if page]


def _count(data: bytes, among: bytes) -> int:
    return len(data) - len(data.translate(None, among))


def _python_codec(label: str) -> str | None:
    name = encodings.normalize_encoding(label).replace("windows_", "cp")
    name = aliases.get(name, name)
    # Only known names are looked up, because Python remembers every miss for good.
    if name in _codec_modules() and name not in _NOT_CHARSETS:
        with suppress(LookupError, UnicodeError):
            " ".encode(name)
            return name
    return None


@cache
def _codec_modules() -> frozenset[str]:
    return frozenset(module.name for module in pkgutil.iter_modules(encodings.__path__))
