"""The answers, drawn on the caller's own picture."""

from typing import NamedTuple

from wordsearch.core.scan import solve
from wordsearch.errors import CannotExport
from wordsearch.findings import Finding, Place
from wordsearch.formats.picture import draw_overlay
from wordsearch.formats.reader import Files, Reader


class Overlay(NamedTuple):
    content: bytes
    media_type: str  # JPEG for a photo, and otherwise PNG
    title: str | None
    warnings: tuple[Finding, ...]


def check_is_picture(reader: Reader) -> None:
    if reader.likely_format != "picture":
        raise _no_picture()


def overlay(files: Files) -> Overlay:
    reader = Reader(files)
    check_is_picture(reader)
    reading = reader.read()
    if reading.picture is None:
        raise _no_picture()
    lines = [(each.start, each.endpoint) for each in solve(reading.puzzle)]
    content, media_type = draw_overlay(reader.data, reading.picture, lines)
    return Overlay(content, media_type, reading.puzzle.title, reading.warnings)


def _no_picture() -> CannotExport:
    message = "An overlay is drawn on a photo, scan or screenshot; expected a picture as the file."
    return CannotExport.at("invalid_value", message, Place(parameter="to"))
