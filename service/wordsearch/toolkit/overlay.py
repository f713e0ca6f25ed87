"""The answers, drawn on the caller's own picture."""

from typing import Literal

from wordsearch.core.scan import solve
from wordsearch.errors import CannotExport
from wordsearch.findings import Place
from wordsearch.formats.picture import draw_overlay
from wordsearch.formats.reader import Files, Reader
from wordsearch.toolkit.exporting import Exported


def check_is_picture(reader: Reader) -> None:
    if reader.likely_format != "picture":
        raise _no_picture()


def overlay(files: Files) -> Exported:
    reader = Reader(files)
    check_is_picture(reader)
    reading = reader.read()
    if reading.picture is None:
        raise _no_picture()
    lines = [(each.start, each.endpoint) for each in solve(reading.puzzle)]
    content, media_type = draw_overlay(reader.data, reading.picture, lines)
    to: Literal["jpeg", "png"] = "jpeg" if media_type == "image/jpeg" else "png"
    return Exported(content, to, reading.puzzle.title, warnings=reading.warnings)


def _no_picture() -> CannotExport:
    message = "An overlay is drawn on a photo, scan or screenshot; expected a picture as the file."
    return CannotExport.at("invalid_value", message, Place(parameter="to"))
