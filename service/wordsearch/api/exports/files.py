"""Answering with a file: its media type, and a name that is safe for any title."""

import unicodedata
from typing import Any
from urllib.parse import quote

import regex
from fastapi import Response

from wordsearch.api.fields import FILE, reference_to
from wordsearch.toolkit.exporting import Exported

_MEDIA_TYPES = {
    "text": "text/plain",
    "legacy": "application/octet-stream",
    "json": "application/json",
    "csv": "text/csv",
    "svg": "image/svg+xml",
    "png": "image/png",
    "pdf": "application/pdf",
    "jpeg": "image/jpeg",
}
_SUFFIXES = {"text": "txt", "legacy": "wrd", "jpeg": "jpg"}  # the others are their format's name
# An SVG that is opened by itself is a page of our origin. It needs nothing but its own fonts.
_SVG_POLICY = "default-src 'none'; style-src 'unsafe-inline'; font-src data:"

_HEADERS = {
    "Content-Disposition": ("string", "A file name made from the title."),
    "X-Page-Count": ("integer", "The pages that are printed; for a PNG of one, its PDF's."),
    "X-Warning-Count": ("integer", "How many warnings. A book's are in full with `to=json`."),
    "X-Warning-Codes": ("string", "Their codes, if any: each once, between commas."),
}

_UNTITLED = "wordsearch"
_LONGEST_STEM = 60  # at four bytes a character, within the 255 bytes of a file name
_WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*")
_WINDOWS_DEVICE = regex.compile(r"con|prn|aux|nul|(com|lpt)\p{N}", regex.IGNORECASE)


def file_response(file: Exported) -> Response:
    """The file as a download. Headers tell of the warnings, for which a file has no room."""
    suffix = _SUFFIXES.get(file.format, file.format)
    headers = {
        "Content-Disposition": _disposition(file.title or "", suffix),
        "X-Content-Type-Options": "nosniff",
        "X-Warning-Count": str(len(file.warnings)),
    }
    if file.warnings:
        headers["X-Warning-Codes"] = ", ".join(dict.fromkeys(each.code for each in file.warnings))
    if file.page_count:
        headers["X-Page-Count"] = str(file.page_count)
    if file.format == "svg":
        headers["Content-Security-Policy"] = _SVG_POLICY
    return Response(file.content, headers=headers, media_type=_MEDIA_TYPES[file.format])


def file_answer(description: str, *formats: str) -> dict[int | str, dict[str, Any]]:
    """The 200 answer in OpenAPI."""
    content = {
        _MEDIA_TYPES[to]: {"schema": reference_to("Puzzle") if to == "json" else FILE}
        for to in formats
    }
    headers = {
        name: {"description": text, "schema": {"type": kind}}
        for name, (kind, text) in _HEADERS.items()
    }
    return {200: {"description": description, "content": content, "headers": headers}}


def _disposition(title: str, suffix: str) -> str:
    """As in RFC 6266: a name in ASCII, and the title's own letters for clients that read those."""
    stem = _stem(title)
    unaccented = unicodedata.normalize("NFKD", stem).encode("ascii", "ignore").decode()
    plain = f'attachment; filename="{_stem(unaccented)}.{suffix}"'
    return plain if stem.isascii() else f"{plain}; filename*=UTF-8''{quote(stem)}.{suffix}"


def _stem(title: str) -> str:
    stem = "-".join(_WORD.findall(title))[:_LONGEST_STEM].rstrip("-")
    return f"{_UNTITLED}-{stem}" if _WINDOWS_DEVICE.fullmatch(stem) else stem or _UNTITLED
