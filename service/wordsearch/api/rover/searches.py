"""Rover's searches: starting, advancing and inspecting them."""

from typing import Annotated, Any, Literal, Self

from fastapi import Body, Path, Query, Request, Response
from pydantic import Field, model_validator

from wordsearch.api.fields import OffsetPage, ResponseBody, open_string
from wordsearch.api.problems import problems
from wordsearch.api.responses import json_response
from wordsearch.api.routing import AppServices, Owner, api_router, public_path
from wordsearch.api.rover.schemas import Position, TileWindow, WindowQuery
from wordsearch.application import rover_searches
from wordsearch.application.rover_searches import SAMPLE_ID
from wordsearch.limits import MAX_ADVANCE
from wordsearch.rover.samples import SAMPLES
from wordsearch.rover.search import Algorithm, Direction, Plan, Status
from wordsearch.schemas.fields import RequestBody, ShortText
from wordsearch.storage.rover_searches import SearchRecord

router = api_router("Rover searches")

SearchId = Annotated[
    str,
    Path(
        alias="id",
        description="One of your searches, or `sample` for a finished one that keeps no changes.",
        openapi_examples={"sample": {"summary": "The sample", "value": SAMPLE_ID}},
    ),
]
OwnSearchId = Annotated[str, Path(alias="id", description="The id of one of your searches.")]


class NewSearch(RequestBody):
    map_id: ShortText
    start: Position
    goal: Position
    algorithm: Literal["dfs", "bfs", "astar"] = "dfs"
    """`bfs` and `astar` find a shortest route."""


class Advance(RequestBody):
    """Exactly one of `operations` and `to`."""

    operations: int | None = Field(default=None, ge=1, le=MAX_ADVANCE)
    """Do at most this many more."""
    to: int | None = Field(default=None, ge=0, le=MAX_ADVANCE)
    """Go to this count of operations, forward or back. This is safe to repeat."""

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        if (self.operations is None) == (self.to is None):
            raise ValueError("expected exactly one of operations and to")
        return self

    def target(self, present: int) -> int:
        return present + self.operations if self.operations else self.to or 0


class Search(ResponseBody):
    id: str
    map_id: str
    map_revision: int
    """The revision of the map that is being searched."""
    start: Position
    goal: Position
    algorithm: Annotated[str, open_string("How it searches.", Algorithm)]
    status: Status
    operations: int
    visited: int
    """How many tiles it has reached: the measure by which to compare algorithms."""
    depth: int
    """For `dfs`, the frames on the stack; otherwise, the steps from the start to `position`."""
    position: Position
    facing: Direction | None
    route_length: int | None
    """In tiles, both ends included; null until the goal is found."""


class Route(ResponseBody):
    route: list[Position]
    total: int
    next_offset: int | None


class Frame(ResponseBody):
    position: Position
    directions: list[Direction]
    """All four, in the order in which they are tried."""
    next: int
    """The index of the next direction to try; 4 when none is left."""


class Frames(ResponseBody):
    frames: list[Frame]
    total: int
    next_offset: int | None


_NEW_SEARCH_EXAMPLES: dict[str, Any] = {
    map_id: {
        "summary": sample.name,
        "value": {
            "map_id": map_id,
            "start": sample.start._asdict(),
            "goal": sample.goal._asdict(),
            "algorithm": "dfs",
        },
    }
    for map_id, sample in SAMPLES.items()
}
_ADVANCE_EXAMPLES: dict[str, Any] = {
    "operations": {"summary": "A hundred more", "value": {"operations": 100}},
    "to": {"summary": "Forward or back to a count", "value": {"to": 50}},
}
_CHANGED = problems(409)


@router.post(
    "/rover/searches",
    summary="Start a search",
    status_code=201,
    response_model=Search,
    responses=problems(404),
)
def create_search(
    request: Request,
    services: AppServices,
    owner: Owner,
    new: Annotated[NewSearch, Body(openapi_examples=_NEW_SEARCH_EXAMPLES)],
) -> Response:
    """The rover stands on the start, and does nothing until it is advanced."""
    plan = Plan(new.start.plain(), new.goal.plain(), Algorithm(new.algorithm))
    record = rover_searches.create(services, owner, new.map_id, plan)
    location = public_path(request, f"/v1/rover/searches/{record.id}")
    return json_response(_search_object(record), 201, {"Location": location})


@router.get(
    "/rover/searches/{id}", summary="Get a search", response_model=Search, responses=_CHANGED
)
def get_search(services: AppServices, owner: Owner, search_id: SearchId) -> Response:
    return json_response(_search_object(rover_searches.get(services, owner, search_id)))


@router.delete("/rover/searches/{id}", summary="Delete a search", status_code=204)
def delete_search(services: AppServices, owner: Owner, search_id: OwnSearchId) -> None:
    rover_searches.delete(services, owner, search_id)


@router.post(
    "/rover/searches/{id}/advance",
    summary="Advance or rewind a search",
    response_model=Search,
    responses=_CHANGED,
)
def advance_search(
    services: AppServices,
    owner: Owner,
    search_id: SearchId,
    how: Annotated[Advance, Body(openapi_examples=_ADVANCE_EXAMPLES)],
) -> Response:
    """A search stops where it ends, and an idle one stays idle."""
    record = rover_searches.advance(services, owner, search_id, how.target)
    return json_response(_search_object(record))


@router.post("/rover/searches/{id}/restart", summary="Restart a search", response_model=Search)
def restart_search(services: AppServices, owner: Owner, search_id: SearchId) -> Response:
    """From its start, on the map as that is now."""
    record = rover_searches.restart(services, owner, search_id)
    return json_response(_search_object(record))


@router.post(
    "/rover/searches/{id}/cancel",
    summary="Cancel a search",
    response_model=Search,
    responses=_CHANGED,
)
def cancel_search(services: AppServices, owner: Owner, search_id: SearchId) -> Response:
    """It is idle, with no counts and no visited tiles, until it is restarted."""
    record = rover_searches.cancel(services, owner, search_id)
    return json_response(_search_object(record))


@router.get(
    "/rover/searches/{id}/route",
    summary="Get the route that was found",
    response_model=Route,
    responses=_CHANGED,
)
def get_search_route(
    services: AppServices, owner: Owner, search_id: SearchId, page: Annotated[OffsetPage, Query()]
) -> Response:
    """From the start to the goal. It is empty until the goal is found."""
    route, total = rover_searches.route(services, owner, search_id, page.part)
    return _paged("route", [position._asdict() for position in route], total, page)


@router.get(
    "/rover/searches/{id}/frames",
    summary="Get a search's stack or frontier",
    response_model=Frames,
    responses=_CHANGED,
)
def list_search_frames(
    services: AppServices, owner: Owner, search_id: SearchId, page: Annotated[OffsetPage, Query()]
) -> Response:
    """For `dfs`, the stack from its bottom; otherwise the frontier, next tile first."""
    frames, total = rover_searches.frames(services, owner, search_id, page.part)
    objects = [
        {"position": each.position._asdict(), "directions": each.directions, "next": each.next}
        for each in frames
    ]
    return _paged("frames", objects, total, page)


@router.get(
    "/rover/searches/{id}/tiles",
    summary="Look at where a search has been",
    response_model=TileWindow,
    responses=_CHANGED,
)
def get_search_tiles(
    services: AppServices,
    owner: Owner,
    search_id: SearchId,
    query: Annotated[WindowQuery, Query()],
    overlay: Annotated[
        bool, Query(description="Show the stack or frontier as 4, and the route as 5.")
    ] = False,
) -> Response:
    """The map's tiles, where 3 is a tile that this search has visited."""
    window = rover_searches.window(services, owner, search_id, query.area(), overlay=overlay)
    return json_response(window)


def _paged(name: str, items: list[Any], total: int, page: OffsetPage) -> Response:
    next_offset = page.next_offset(len(items), total)
    return json_response({name: items, "total": total, "next_offset": next_offset})


def _search_object(record: SearchRecord) -> dict[str, Any]:
    plan, progress = record.plan, record.progress
    return {
        "id": record.id,
        "map_id": record.map_id,
        "map_revision": record.map_revision,
        "start": plan.start._asdict(),
        "goal": plan.goal._asdict(),
        "algorithm": plan.algorithm,
        "status": progress.status,
        "operations": progress.operations,
        "visited": progress.visited,
        "depth": progress.depth,
        "position": progress.position._asdict(),
        "facing": progress.facing,
        "route_length": progress.route_length,
    }
