"""A new map in a request: a file, a size, or the id of a map to copy."""

import codecs
from typing import Annotated, Self

from fastapi import Request
from pydantic import Field, model_validator

from wordsearch.api.bodies import (
    MULTIPART_ALLOWANCE,
    multipart_boundary,
    read_body,
    split_multipart,
)
from wordsearch.api.fields import FILE, upload_body
from wordsearch.application.rover_maps import AllDirt, CopyOf, MapSource
from wordsearch.application.uploads import Upload
from wordsearch.errors import TooLarge
from wordsearch.formats.exact.json_syntax import parse_json
from wordsearch.limits import MAX_BODY_BYTES, MAX_MAP_FILE_BYTES
from wordsearch.rover.map_files import read_map
from wordsearch.rover.tilemap import MAX_MAP_SIDE, REGION_SIDE, TileMap
from wordsearch.schemas.checking import validated
from wordsearch.schemas.fields import RequestBody, ShortText

Side = Annotated[int, Field(ge=REGION_SIDE, le=MAX_MAP_SIDE, multiple_of=REGION_SIDE)]

_HEAD_BYTES = 4096
_BEFORE_JSON = codecs.BOM_UTF8 + b" \t\r\n"


class NewMap(RequestBody):
    """Either `width` and `height` in tiles, for a map of dirt, or `copy_of`."""

    width: Side | None = None
    height: Side | None = None
    copy_of: ShortText | None = None
    """The id of one of your maps, or of a sample."""

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        if not (self.width is None) == (self.height is None) == (self.copy_of is not None):
            raise ValueError("expected either width and height, or copy_of")
        return self

    def source(self) -> MapSource:
        if self.width and self.height:
            return AllDirt(self.width, self.height)
        return CopyOf(self.copy_of or "")


async def receive_map(request: Request) -> Upload[MapSource]:
    """A form, a map file or JSON. The last two are told apart by their bytes."""
    if boundary := multipart_boundary(request):
        form = await read_body(request, MAX_MAP_FILE_BYTES + MULTIPART_ALLOWANCE)
        return Upload(len(form), lambda: _read_form(form, boundary))
    body = await read_body(
        request,
        MAX_MAP_FILE_BYTES,
        lambda head: MAX_BODY_BYTES if _is_json(head) else MAX_MAP_FILE_BYTES,
    )
    return Upload(len(body), lambda: _read_body(body))


def _is_json(body: bytes) -> bool:
    return body[:_HEAD_BYTES].lstrip(_BEFORE_JSON).startswith((b"{", b"["))


def _read_form(form: bytes, boundary: bytes) -> TileMap:
    file = split_multipart(form, boundary, ["file"])["file"]
    if len(file) > MAX_MAP_FILE_BYTES:
        message = f"The file is too large; expected at most {MAX_MAP_FILE_BYTES:,} bytes."
        raise TooLarge.at("too_large", message)
    return read_map(file)


def _read_body(body: bytes) -> MapSource:
    if _is_json(body):
        return validated(NewMap, parse_json(body), "body").source()
    return read_map(body)


_EXAMPLES = {
    "copy": {"summary": "A copy of a sample", "value": {"copy_of": "sample-maze"}},
    "dirt": {"summary": "All dirt", "value": {"width": 64, "height": 64}},
}
MAP_BODY = upload_body(
    "A size or a map to copy as JSON, a form with a file, or a file's bytes.",
    {"schema": NewMap.model_json_schema(), "examples": _EXAMPLES},
    {"file": FILE | {"description": "A packed map or a Moving AI map."}},
)
