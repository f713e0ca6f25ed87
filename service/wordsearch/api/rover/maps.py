"""Rover's maps: making, reading and painting them."""

from datetime import datetime
from typing import Annotated, Any, Literal

from fastapi import Body, Path, Query, Request, Response
from pydantic import Field

from wordsearch.api.fields import CursorPage, ResponseBody
from wordsearch.api.problems import problems
from wordsearch.api.responses import json_response
from wordsearch.api.routing import AppServices, Owner, api_router, public_path
from wordsearch.api.rover.schemas import Position, TileWindow, WindowQuery
from wordsearch.api.rover.uploads import MAP_BODY, receive_map
from wordsearch.api.threads import in_thread
from wordsearch.application import rover_maps
from wordsearch.limits import MAX_BRUSH_RADIUS, MAX_STROKE_POINTS
from wordsearch.rover.samples import SAMPLES
from wordsearch.rover.tilemap import Tile, TileMap
from wordsearch.schemas.fields import RequestBody, ShortText
from wordsearch.storage.rover_maps import MapRecord

router = api_router("Rover maps")

MapId = Annotated[
    str,
    Path(
        alias="id",
        description="The id of one of your maps, or of a sample.",
        openapi_examples={
            map_id: {"summary": sample.name, "value": map_id} for map_id, sample in SAMPLES.items()
        },
    ),
]
OwnMapId = Annotated[
    str, Path(alias="id", description="The id of one of your maps. To change a sample, copy it.")
]


class Map(ResponseBody):
    id: str
    name: str | None
    created_at: datetime
    width: int
    height: int
    revision: int
    """Starts at 1, and grows by one with every edit."""
    read_only: bool
    """True of the samples."""
    suggested_start: Position | None
    """Null except for the samples, like `suggested_goal`."""
    suggested_goal: Position | None


class MapList(ResponseBody):
    maps: list[Map]
    next_cursor: str | None
    """Null on the last page."""


class Stroke(RequestBody):
    tile: Literal["rock", "hole", "dirt"]
    radius: int = Field(default=0, ge=0, le=MAX_BRUSH_RADIUS)
    """Each point paints a square of side `2 * radius + 1`."""
    points: list[Position] = Field(max_length=MAX_STROKE_POINTS)
    """One that is outside the map paints nothing."""

    def paint(self, tilemap: TileMap) -> TileMap:
        points = (point.plain() for point in self.points)
        return tilemap.painted(Tile[self.tile.upper()], self.radius, points)


@router.post(
    "/rover/maps",
    summary="Store a map",
    status_code=201,
    response_model=Map,
    responses=problems(404),
    openapi_extra=MAP_BODY,
)
async def create_map(
    request: Request,
    services: AppServices,
    owner: Owner,
    name: Annotated[ShortText | None, Query(description="What to call it in lists.")] = None,
) -> Response:
    """From a packed or Moving AI file of up to 20 MiB, from a size, or from another map."""
    upload = await receive_map(request)
    record = await in_thread(request, rover_maps.create, services, owner, upload, name or None)
    location = public_path(request, f"/v1/rover/maps/{record.id}")
    return json_response(_map_object(record), 201, {"Location": location})


@router.get("/rover/maps", summary="List your maps and the samples", response_model=MapList)
def list_maps(
    services: AppServices, owner: Owner, page: Annotated[CursorPage, Query()]
) -> Response:
    """Yours come first, newest first."""
    records, next_cursor = rover_maps.list_page(services, owner, page.paging())
    return json_response({"maps": list(map(_map_object, records)), "next_cursor": next_cursor})


@router.get("/rover/maps/{id}", summary="Get a map's size and revision", response_model=Map)
def get_map(services: AppServices, owner: Owner, map_id: MapId) -> Response:
    return json_response(_map_object(rover_maps.get(services, owner, map_id)))


@router.delete("/rover/maps/{id}", summary="Delete a map", status_code=204)
def delete_map(services: AppServices, owner: Owner, map_id: OwnMapId) -> None:
    """Its searches go with it."""
    rover_maps.delete(services, owner, map_id)


@router.get(
    "/rover/maps/{id}/file",
    summary="Download a map",
    response_class=Response,
    responses={200: {"content": {"text/plain": {"schema": {"type": "string"}}}}},
)
def get_map_file(services: AppServices, owner: Owner, map_id: MapId) -> Response:
    """In the packed format, which the desktop Rover opens."""
    file = rover_maps.packed_file(services, owner, map_id)
    headers = {"Content-Disposition": f'attachment; filename="{map_id}.map"'}
    return Response(file, 200, headers, "text/plain")


@router.get("/rover/maps/{id}/tiles", summary="Look at part of a map", response_model=TileWindow)
def get_map_tiles(
    services: AppServices, owner: Owner, map_id: MapId, query: Annotated[WindowQuery, Query()]
) -> Response:
    return json_response(rover_maps.window(services, owner, map_id, query.area()))


_STROKE_EXAMPLE = {"tile": "rock", "radius": 1, "points": [{"x": 8, "y": 8}, {"x": 9, "y": 8}]}


@router.post("/rover/maps/{id}/strokes", summary="Paint on a map", response_model=Map)
def paint_map(
    services: AppServices,
    owner: Owner,
    map_id: OwnMapId,
    stroke: Annotated[Stroke, Body(examples=[_STROKE_EXAMPLE])],
) -> Response:
    """All of a stroke is painted, or none. The map's searches must then be restarted."""
    return json_response(_map_object(rover_maps.edit(services, owner, map_id, stroke.paint)))


@router.post("/rover/maps/{id}/clear-visits", summary="Clear a map's visits", response_model=Map)
def clear_map_visits(services: AppServices, owner: Owner, map_id: OwnMapId) -> Response:
    """Tiles that the map's file marked as visited become plain dirt."""
    record = rover_maps.edit(services, owner, map_id, TileMap.without_visits)
    return json_response(_map_object(record))


def _map_object(record: MapRecord) -> dict[str, Any]:
    sample = SAMPLES.get(record.id)
    return {
        "id": record.id,
        "name": record.name,
        "created_at": record.created_at,
        "width": record.width,
        "height": record.height,
        "revision": record.revision,
        "read_only": sample is not None,
        "suggested_start": sample and sample.start._asdict(),
        "suggested_goal": sample and sample.goal._asdict(),
    }
