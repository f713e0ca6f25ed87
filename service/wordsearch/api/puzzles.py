"""Stored puzzles, and queries on them."""

from datetime import datetime
from typing import Annotated, Any

import numpy as np
from fastapi import Path, Query, Request, Response
from pydantic import Field

from wordsearch import __version__
from wordsearch.api.fields import CursorPage, OffsetPage, ResponseBody, Text, open_string
from wordsearch.api.findings import Finding
from wordsearch.api.occurrences import Solution, SolutionQuery
from wordsearch.api.problems import problems
from wordsearch.api.responses import json_response, written_json
from wordsearch.api.routing import AppServices, Owner, api_router, public_path
from wordsearch.api.schemas import Puzzle
from wordsearch.api.uploads import PUZZLE_BODY, ReadingQuery, receive_puzzle
from wordsearch.application import puzzles
from wordsearch.application.reading import with_reading
from wordsearch.findings import finding_objects
from wordsearch.formats.json import puzzle_object
from wordsearch.formats.table import FORMAT_NAMES
from wordsearch.storage import sample
from wordsearch.storage.puzzles import PuzzleRecord
from wordsearch.toolkit.solving import Solved, answer

router = api_router("Stored puzzles")

PuzzleId = Annotated[
    str,
    Path(
        alias="id",
        description="A stored puzzle's id, or `sample` for the built-in one.",
        openapi_examples={"sample": {"summary": "The sample", "value": sample.ID}},
    ),
]
Reference = Annotated[Text, Field(min_length=1)]


class StoredPuzzle(ResponseBody):
    id: str
    reference: str | None
    created_at: datetime
    format: Annotated[str, open_string("What the puzzle was sent as.", FORMAT_NAMES)]
    puzzle: Puzzle
    total: int
    """How many occurrences it has."""
    missing_count: int
    """How many of its answers have none."""


class NewPuzzle(StoredPuzzle):
    warnings: list[Finding]


class PuzzleSummary(ResponseBody):
    id: str
    reference: str | None
    created_at: datetime
    title: str | None
    width: int
    height: int
    word_count: int


class PuzzleList(ResponseBody):
    puzzles: list[PuzzleSummary]
    next_cursor: str | None
    """Null on the last page."""


class WordCount(ResponseBody):
    word: str
    label: str
    """How to show the word: as it was typed, where more than case differs."""
    count: int


class WordCounts(ResponseBody):
    words: list[WordCount]
    total: int
    next_offset: int | None


@router.post(
    "/puzzles",
    summary="Store a puzzle",
    status_code=201,
    response_model=NewPuzzle,
    responses={200: {"model": NewPuzzle, "description": "Stored before"}, **problems(409)},
    openapi_extra=PUZZLE_BODY,
)
async def create_puzzle(
    request: Request,
    services: AppServices,
    owner: Owner,
    options: Annotated[ReadingQuery, Query()],
    reference: Annotated[
        Reference | None, Query(description="Your own unique name for it.")
    ] = None,
) -> Response:
    """A 201 means that the puzzle is on disk.

    With a `reference`, a retry is safe: the same puzzle again is a 200, and another is a 409.
    """
    upload = await receive_puzzle(request, options)
    reading, solved = await with_reading(services, upload, lambda it: (it, Solved.of(it.puzzle)))

    def store() -> Response:
        record, is_new = puzzles.store(services, owner, reading.puzzle, reading.format, reference)
        content = _stored_object(record, solved) | {"warnings": finding_objects(reading.warnings)}
        location = public_path(request, f"/v1/puzzles/{record.id}")
        return json_response(content, 201 if is_new else 200, {"Location": location})

    cells = reading.puzzle.grid.codes.size
    return await puzzles.lane_for(services, cells, len(reading.puzzle.words))(store)


@router.get("/puzzles", summary="List your puzzles", response_model=PuzzleList)
async def list_puzzles(
    services: AppServices,
    owner: Owner,
    page: Annotated[CursorPage, Query()],
    reference: Annotated[Reference | None, Query(description="Only the one so named.")] = None,
) -> Response:
    """Newest first."""

    def work() -> Response:
        records, next_cursor = puzzles.listed(services, owner, page.paging(), reference)
        names = list(PuzzleSummary.model_fields)
        summaries = [{name: getattr(record, name) for name in names} for record in records]
        return json_response({"puzzles": summaries, "next_cursor": next_cursor})

    return await services.pool.storage(work)


@router.get(
    "/puzzles/{id}",
    summary="Get a puzzle",
    response_model=StoredPuzzle,
    responses={304: {"description": "Unchanged since the `ETag` in `If-None-Match`"}},
)
async def get_puzzle(
    request: Request, services: AppServices, owner: Owner, puzzle_id: PuzzleId
) -> Response:
    # A puzzle never changes; only a new release can show it differently.
    headers = {"ETag": f'"{puzzle_id}-{__version__}"', "Cache-Control": "private, no-cache"}
    if headers["ETag"] in request.headers.get("if-none-match", ""):
        await services.pool.storage(puzzles.find, services, owner, puzzle_id)
        return Response(status_code=304, headers=headers)

    def work(record: PuzzleRecord, solved: Solved) -> Response:
        return json_response(_stored_object(record, solved), headers=headers)

    return await puzzles.with_puzzle(services, owner, puzzle_id, work)


@router.delete("/puzzles/{id}", summary="Delete a puzzle", status_code=204)
async def delete_puzzle(services: AppServices, owner: Owner, puzzle_id: PuzzleId) -> None:
    """Its play links and games go with it. The sample can't be deleted."""
    await services.pool.storage(puzzles.delete, services, owner, puzzle_id)


@router.get(
    "/puzzles/{id}/occurrences", summary="Query a puzzle's occurrences", response_model=Solution
)
async def list_occurrences(
    services: AppServices,
    owner: Owner,
    puzzle_id: PuzzleId,
    query: Annotated[SolutionQuery, Query()],
) -> Response:
    """The same filters and answer as `/v1/solve`."""

    def work(_record: PuzzleRecord, solved: Solved) -> Response:
        return written_json(answer(services.toolkit, solved, query.question).json())

    return await puzzles.with_puzzle(
        services, owner, puzzle_id, work, heavy=not query.question.is_cheap
    )


@router.get("/puzzles/{id}/words", summary="Count a puzzle's words", response_model=WordCounts)
async def list_words(
    services: AppServices,
    owner: Owner,
    puzzle_id: PuzzleId,
    page: Annotated[OffsetPage, Query()],
    found: Annotated[bool | None, Query(description="`false` lists the missing words.")] = None,
) -> Response:
    """The answers in their order, each with how often it occurs."""

    def work(_record: PuzzleRecord, solved: Solved) -> Response:
        counts = solved.found.counts()
        chosen = np.arange(len(counts)) if found is None else np.flatnonzero((counts > 0) == found)
        shown = chosen[page.part]
        pairs = zip(solved.puzzle.words.take(shown), counts[shown].tolist(), strict=True)
        words = [
            {"word": word, "label": solved.puzzle.label(word), "count": count}
            for word, count in pairs
        ]
        next_offset = page.next_offset(len(shown), len(chosen))
        return json_response({"words": words, "total": len(chosen), "next_offset": next_offset})

    return await puzzles.with_puzzle(services, owner, puzzle_id, work)


def _stored_object(record: PuzzleRecord, solved: Solved) -> dict[str, Any]:
    return {
        "id": record.id,
        "reference": record.reference,
        "created_at": record.created_at,
        "format": record.format,
        "puzzle": puzzle_object(solved.puzzle),
        "total": len(solved.found),
        "missing_count": len(solved.missing()),
    }
