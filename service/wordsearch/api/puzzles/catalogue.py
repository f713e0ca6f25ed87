"""Storing, finding, tagging and deleting puzzles."""

import re
from typing import Annotated, Any

from fastapi import Query, Request, Response

from wordsearch import __version__
from wordsearch.api.fields import CursorPage, ResponseBody
from wordsearch.api.problems import problems
from wordsearch.api.puzzles.schemas import (
    CatalogueEntry,
    NewPuzzle,
    PuzzleChange,
    PuzzleId,
    PuzzleList,
    PuzzleRequest,
    PuzzleSummary,
    SearchQuery,
    StoredPuzzle,
    StoredRequest,
    StoreQuery,
    TagList,
)
from wordsearch.api.responses import json_response
from wordsearch.api.routing import AppServices, Owner, api_router, public_path
from wordsearch.api.threads import in_thread
from wordsearch.api.uploads import PUZZLE_BODY, receive_puzzle
from wordsearch.application import catalogue, puzzles, requests
from wordsearch.application.catalogue import SearchResults
from wordsearch.findings import finding_objects
from wordsearch.formats.exact.json import puzzle_object
from wordsearch.limits import MAX_PAGE_SIZE
from wordsearch.schemas.puzzles import ReadingQuery
from wordsearch.storage.puzzles import PuzzleRecord
from wordsearch.toolkit.solving import Solved

router = api_router("Stored puzzles")

_RELEASE = f"-{__version__}"  # ends each tag, since another release may show a puzzle differently
_ENTITY_TAG = re.compile(rf'(W/)?"(\w+){re.escape(_RELEASE)}"')


@router.post(
    "/puzzles",
    summary="Store a puzzle",
    status_code=201,
    response_model=NewPuzzle,
    responses={200: {"model": NewPuzzle, "description": "Stored before"}, **problems(404, 409)},
    openapi_extra=PUZZLE_BODY,
)
async def create_puzzle(
    request: Request,
    services: AppServices,
    owner: Owner,
    reading: Annotated[ReadingQuery, Query()],
    storing: Annotated[StoreQuery, Query()],
) -> Response:
    """A 201 means that the puzzle is on disk.

    With a `reference` or `replaces`, a retry is safe: the same puzzle again is a 200, and another
    is a 409. A correction takes over the old puzzle's reference, tags and play links.
    """

    def store() -> Response:
        stored = catalogue.store(services, owner, upload, storing.options())
        content = _stored_object(stored.record, stored.solved)
        content["warnings"] = finding_objects(stored.warnings)
        location = public_path(request, f"/v1/puzzles/{stored.record.id}")
        return json_response(content, 201 if stored.is_new else 200, {"Location": location})

    upload = await receive_puzzle(request, reading)
    return await in_thread(request, store)


@router.get("/puzzles", summary="List or search your puzzles", response_model=PuzzleList)
def list_puzzles(
    services: AppServices,
    owner: Owner,
    page: Annotated[CursorPage, Query()],
    query: Annotated[SearchQuery, Query()],
) -> Response:
    """Newest first. All filters apply. Temporary and replaced puzzles are left out."""
    found = catalogue.search(services, owner, query.search(), page.paging())
    summaries = [_summary(each, found) for each in found.records]
    return json_response({"puzzles": summaries, "next_cursor": found.next_cursor})


@router.get(
    "/puzzles/{id}",
    summary="Get a puzzle",
    response_model=StoredPuzzle,
    responses={304: {"description": "Unchanged since the `ETag` in `If-None-Match`"}},
)
def get_puzzle(
    request: Request, services: AppServices, owner: Owner, puzzle_id: PuzzleId
) -> Response:
    record = puzzles.find(services, owner, puzzle_id)
    headers = _caching_headers(record)
    if headers["ETag"] in ",".join(request.headers.getlist("if-none-match")):
        return Response(status_code=304, headers=headers)
    return _stored_response(record, puzzles.solved(services, record))


@router.patch(
    "/puzzles/{id}",
    summary="Tag or keep a puzzle",
    response_model=StoredPuzzle,
    responses=problems(409, 412),
)
def update_puzzle(
    request: Request, services: AppServices, owner: Owner, puzzle_id: PuzzleId, body: PuzzleChange
) -> Response:
    """The puzzle itself never changes. To correct it, store another with `replaces`.

    With its `ETag` in `If-Match`, a puzzle that has changed since is left alone.
    """
    keep = body.temporary is False
    record = catalogue.change(
        services, owner, puzzle_id, _expected_versions(request), tags=body.tags, make_permanent=keep
    )
    return _stored_response(record, puzzles.solved(services, record))


@router.delete("/puzzles/{id}", summary="Delete a puzzle", status_code=204, responses=problems(412))
def delete_puzzle(
    request: Request, services: AppServices, owner: Owner, puzzle_id: PuzzleId
) -> None:
    """Its play links and games go with it. The sample can't be deleted.

    It heeds `If-Match`, as a change does.
    """
    catalogue.delete(services, owner, puzzle_id, _expected_versions(request))


@router.get("/puzzles/{id}/request", summary="Get a puzzle's request", response_model=StoredRequest)
def get_puzzle_request(services: AppServices, owner: Owner, puzzle_id: PuzzleId) -> Response:
    """To mend the puzzle, change `generate` and send it to `/v1/generate` with `based_on`."""
    return json_response(requests.get(services, owner, puzzle_id))


@router.put(
    "/puzzles/{id}/request",
    summary="Store a puzzle's request",
    status_code=204,
    responses=problems(409),
)
def put_puzzle_request(
    services: AppServices, owner: Owner, puzzle_id: PuzzleId, body: PuzzleRequest
) -> None:
    """Keep the request that made the puzzle. The puzzles of a set have theirs already."""
    body.generate.recipe("/generate")  # refuses a faulty setting in its list
    sent = {"generate": body.generate.as_sent(), "print": body.print.model_dump(exclude_unset=True)}
    requests.put(services, owner, puzzle_id, sent)


@router.get("/tags", summary="List your tags", response_model=TagList)
def list_tags(
    services: AppServices,
    owner: Owner,
    limit: Annotated[int, Query(ge=1, le=MAX_PAGE_SIZE, description="The most to return.")] = 100,
) -> Response:
    """The most used first."""
    counts = catalogue.most_used_tags(services, owner, limit)
    return json_response({"tags": [{"tag": tag, "count": count} for tag, count in counts]})


def _fields_of(schema: type[ResponseBody], record: PuzzleRecord, **others: Any) -> dict[str, Any]:
    own = (name for name in schema.model_fields if name not in others)
    return {name: getattr(record, name) for name in own} | others


def _summary(record: PuzzleRecord, found: SearchResults) -> dict[str, Any]:
    title, size = found.sets.get(record.set_id or "", (None, None))
    return _fields_of(PuzzleSummary, record, set_title=title, set_size=size)


def _caching_headers(record: PuzzleRecord) -> dict[str, str]:
    return {"ETag": f'"{catalogue.version_of(record)}{_RELEASE}"'}


def _expected_versions(request: Request) -> list[str] | None:
    """Those that `If-Match` allows, which a weak tag never does; or None if any will do."""
    condition = ",".join(request.headers.getlist("if-match")).strip()
    if condition in ("", "*"):
        return None
    return [version for weak, version in _ENTITY_TAG.findall(condition) if not weak]


def _stored_response(record: PuzzleRecord, solved: Solved) -> Response:
    return json_response(_stored_object(record, solved), headers=_caching_headers(record))


def _stored_object(record: PuzzleRecord, solved: Solved) -> dict[str, Any]:
    return _fields_of(CatalogueEntry, record) | {
        "format": record.format,
        "puzzle": puzzle_object(solved.puzzle),
        "total": len(solved.found),
        "missing_count": len(solved.missing()),
    }
