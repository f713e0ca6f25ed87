"""From bytes to text. Nothing is guessed by statistics, which fail on short word lists."""

import codecs
from contextlib import suppress
from dataclasses import replace
from encodings import normalize_encoding
from encodings.aliases import aliases
from functools import lru_cache

import webencodings

from wordsearch.core.letters import primary_language
from wordsearch.errors import InvalidPuzzle
from wordsearch.findings import NOWHERE, Place, Report, quoted

# Labels that released clients send with another meaning than browsers give them. The first two are
# what `file --mime` calls bytes whose charset it can't tell.
_MEANT = dict.fromkeys(("", "binary", "unknown_8bit", "ascii", "utf_8_sig"), "utf-8")
_MEANT |= {"gb2312": "gb18030", "gbk": "gb18030", "latin_1": "windows-1252"}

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


@lru_cache(maxsize=64)
def encoding_of(charset: str | None) -> webencodings.Encoding:
    """The encoding that a WHATWG label names, or else one of Python's aliases."""
    label = ascii(charset or "")[1:-1].strip().lower()[:40]
    name = aliases.get(name := normalize_encoding(label), name)
    encoding = webencodings.lookup(_MEANT.get(name, label))
    if encoding and encoding.name not in ("replacement", "x-user-defined"):
        return encoding
    with suppress(LookupError):
        if name in aliases.values() and name != "utf_7" and " ".encode(name):
            return webencodings.Encoding(name.replace("_", "-"), codecs.lookup(name))
    message = f"{quoted(label)} is no known charset; expected one like utf-8 or windows-1251."
    raise InvalidPuzzle.at("unknown_encoding", message, Place(parameter="charset"))


def text_of(data: bytes, charset: str | None = None, errors: str = "replace") -> str:
    """The text, by its byte order mark, else by `charset`, else as UTF-8."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):  # no browser knows these
        return data.decode("utf-32", errors)
    return webencodings.decode(data, encoding_of(charset), errors)[0].lstrip("\ufeff")


def decode(
    data: bytes,
    charset: str | None,
    report: Report,
    origin: Place = NOWHERE,
    *,
    language: str | None = None,
) -> str:
    """The text. What is not UTF-8 and declares nothing is read in a code page, with a warning."""
    try:
        return text_of(data, charset, "strict")
    except UnicodeDecodeError as error:
        mark = len(data) - len(error.object)
        name, place = error.encoding.upper(), replace(origin, offset=mark + error.start)
        name = encoding_of(charset).name.upper() if name == "CHARMAP" else name
    for code_page in _code_pages(data, language) if name == "UTF-8" and not mark else ():
        with suppress(UnicodeError):
            text = text_of(data, code_page, "strict")
            message = (
                f"The text is not UTF-8, so it is read as {code_page.capitalize()}; "
                "charset or language picks another encoding."
            )
            report.warnings.add("encoding_assumed", message, origin)
            return text
    message = (
        f"The text is not valid {name}; expected a file saved as UTF-8, "
        "or the name of its encoding or language, as in charset=windows-1251 or language=ru."
    )
    raise InvalidPuzzle.at("unknown_encoding", message, place)


def _code_pages(data: bytes, language: str | None) -> list[str]:
    """The language's code page, and the Western one if most of the letters are ASCII."""
    with_script = "-".join((language or "").lower().replace("_", "-").split("-")[:2])
    own = _CODE_PAGES.get(with_script) or _CODE_PAGES.get(primary_language(language))
    letters = "".join(filter(str.isalpha, text_of(data, _WESTERN)))
    is_western = 2 * len(letters.encode("ascii", "ignore")) > len(letters)
    return [page for page in (own, _WESTERN if is_western else None) if page]
