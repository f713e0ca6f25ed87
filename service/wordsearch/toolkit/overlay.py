"""The answers, drawn on the caller's own picture."""

from typing import Literal

from wordsearch.core.scan import solve
from wordsearch.errors import CannotExport
from wordsearch.findings import Place
from wordsearch.formats.picture import draw_overlay
from wordsearch.formats.reader import Files, Reader
from wordsearch.toolkit.exporting import Exported

_FORMATS: dict[str, Literal["jpeg", "png"]] = {"image/jpeg": "jpeg", "image/png": "png"}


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
    return Exported(content, _FORMATS[media_type], reading.puzzle.title, warnings=reading.warnings)


def upright(files: Files) -> Exported:
    """The picture as an overlay has it, without the marks. Its grid is not read."""
    content, media_type = draw_overlay(Reader(files).data, None, [])
    return Exported(content, _FORMATS[media_type], None)


def _no_picture() -> CannotExport:
    message = "An overlay is drawn on a photo, scan or screenshot; expected a picture as the file."
    return CannotExport.at("invalid_value", message, Place(parameter="to"))
