"""What the routes of maps and of searches share."""

from typing import Annotated

from pydantic import Field

from wordsearch.api.fields import ResponseBody
from wordsearch.errors import InvalidRequest
from wordsearch.findings import Place
from wordsearch.limits import MAX_WINDOW_TILES
from wordsearch.rover import tilemap
from wordsearch.rover.tilemap import Area
from wordsearch.schemas.fields import QueryGroup, RequestBody

Coordinate = Annotated[int, Field(ge=-(2**31), lt=2**31)]

_DEFAULT_WINDOW_SIDE = 1024


class Position(RequestBody):
    """A tile, counted from 0 at the bottom left: y goes up."""

    x: Coordinate
    y: Coordinate

    def plain(self) -> tilemap.Position:
        return tilemap.Position(self.x, self.y)


class WindowQuery(QueryGroup):
    x: Coordinate = 0
    """The window's left column."""
    y: Coordinate = 0
    """Its lowest row."""
    width: int = Field(default=_DEFAULT_WINDOW_SIDE, ge=1, le=MAX_WINDOW_TILES)
    """Times `height`, at most 1,048,576."""
    height: int = Field(default=_DEFAULT_WINDOW_SIDE, ge=1, le=MAX_WINDOW_TILES)

    def area(self) -> Area:
        if self.width * self.height > MAX_WINDOW_TILES:
            message = (
                f"A window of {self.width:,} × {self.height:,} tiles is too large; "
                f"expected at most {MAX_WINDOW_TILES:,} tiles."
            )
            raise InvalidRequest.at("invalid_value", message, Place(parameter="width"))
        return Area(self.x, self.y, self.width, self.height)


class TileWindow(ResponseBody):
    """The part of the window that is on the map."""

    x: int
    y: int
    rows: list[str]
    """Lowest first, with a digit for each tile: 0 rock, 1 hole, 2 dirt, 3 visited."""
