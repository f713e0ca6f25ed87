"""Answering with a file: its media type, and a name that is safe for any title."""

import unicodedata
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple
from urllib.parse import quote

import regex
from fastapi import Response

from wordsearch.findings import Finding
from wordsearch.toolkit.exporting import ExportFormat

ConvertFormat = Literal[ExportFormat, "overlay"]  # an overlay needs the picture that was sent


class _FileType(NamedTuple):
    media_type: str
    suffix: str


_FILE_TYPES: dict[ExportFormat, _FileType] = {
    "text": _FileType("text/plain", "txt"),
    "legacy": _FileType("application/octet-stream", "wrd"),
    "json": _FileType("application/json", "json"),
    "csv": _FileType("text/csv", "csv"),
    "svg": _FileType("image/svg+xml", "svg"),
    "png": _FileType("image/png", "png"),
    "pdf": _FileType("application/pdf", "pdf"),
}
_JPEG = _FileType("image/jpeg", "jpg")
# An SVG that is opened by itself is a page of our origin. It needs nothing but its own fonts.
_SVG_POLICY = "default-src 'none'; style-src 'unsafe-inline'; font-src data:"

_WARNING_HEADERS = {
    "X-Warning-Count": {
        "description": "How many warnings there are. For a file, `/v1/validate` has them in full.",
        "schema": {"type": "integer"},
    },
    "X-Warning-Codes": {
        "description": "Their codes, each once, between commas. Absent if there are none.",
        "schema": {"type": "string"},
    },
}

_UNTITLED = "wordsearch"
_LONGEST_STEM = 60  # at four bytes a character, within the 255 bytes of a file name
_WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*")
_WINDOWS_DEVICE = regex.compile(r"con|prn|aux|nul|(com|lpt)\p{N}", regex.IGNORECASE)


def file_response(
    content: bytes, to: ExportFormat, title: str | None, page_count: int | None = None
) -> Response:
    response = _download(content, _FILE_TYPES[to], title)
    if page_count:
        response.headers["X-Page-Count"] = str(page_count)
    if to == "svg":
        response.headers["Content-Security-Policy"] = _SVG_POLICY
    return response


def overlay_response(content: bytes, media_type: str, title: str | None) -> Response:
    """A user's picture with its words marked: a JPEG or a PNG."""
    file_type = _JPEG if media_type == _JPEG.media_type else _FILE_TYPES["png"]
    return _download(content, file_type, title)


def with_warnings(response: Response, warnings: Sequence[Finding]) -> Response:
    """The response, with headers that tell of the warnings for which a file has no room."""
    response.headers["X-Warning-Count"] = str(len(warnings))
    if warnings:
        response.headers["X-Warning-Codes"] = ", ".join(dict.fromkeys(w.code for w in warnings))
    return response


def _download(content: bytes, file_type: _FileType, title: str | None) -> Response:
    media_type, suffix = file_type
    headers = {
        "Content-Disposition": _disposition(title or "", suffix),
        "X-Content-Type-Options": "nosniff",
    }
    return Response(content, headers=headers, media_type=media_type)


def file_answer(
    description: str, *formats: ConvertFormat, has_warnings: bool = False
) -> dict[int | str, dict[str, Any]]:
    """The 200 answer in OpenAPI."""
    file = {"schema": {"type": "string", "format": "binary"}}
    puzzle = {"schema": {"$ref": "#/components/schemas/Puzzle"}}
    content = {
        (_JPEG if to == "overlay" else _FILE_TYPES[to]).media_type: puzzle if to == "json" else file
        for to in formats
    }
    name = {"description": "A file name made from the title.", "schema": {"type": "string"}}
    pages = {
        "description": "How many pages are printed. For a PNG of one page, those of its PDF.",
        "schema": {"type": "integer"},
    }
    headers = {"Content-Disposition": name, "X-Page-Count": pages} | (
        _WARNING_HEADERS if has_warnings else {}
    )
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
