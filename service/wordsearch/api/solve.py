"""Solving and validating a puzzle, without storing it."""

from typing import Annotated

from fastapi import Query, Request, Response

from wordsearch.api.fields import ResponseBody, open_string
from wordsearch.api.findings import Finding
from wordsearch.api.occurrences import Solution, SolutionQuery
from wordsearch.api.responses import written_json
from wordsearch.api.routing import DirectRoute, api_router, services_of
from wordsearch.api.schemas import Puzzle
from wordsearch.api.threads import in_thread
from wordsearch.api.uploads import PUZZLE_BODY, receive_puzzle
from wordsearch.application import solving
from wordsearch.formats.table import FORMAT_NAMES
from wordsearch.schemas.puzzles import ReadingQuery

router = api_router("Solving", DirectRoute)


class PicturePoint(ResponseBody):
    """Pixels from the top left of the picture, once it is turned as its EXIF data says."""

    x: float
    y: float


class PictureCell(ResponseBody):
    center: PicturePoint
    corners: list[PicturePoint]
    """Four, clockwise from the top left of the letter."""
    confidence: float
    """How sure the reading is, from 0 to 1."""
    alternatives: list[str]
    """The other readings of a doubtful cell, the likeliest first."""


class PictureMap(ResponseBody):
    """Where the grid's cells are in the picture that it was read from."""

    width: int
    height: int
    cells: list[list[PictureCell]]
    """By row and column, like `grid`."""


class Validation(ResponseBody):
    valid: bool
    """True exactly when `/v1/solve` would accept the body."""
    format: Annotated[str | None, open_string("What the body was read as.", FORMAT_NAMES)]
    errors: list[Finding]
    warnings: list[Finding]
    puzzle: Puzzle | None
    """How the body was read, if it could be."""
    puzzle_count: int | None
    """How many puzzles the file holds, if it could be read. `puzzle_index` picks one."""
    picture: PictureMap | None
    """Null unless the grid was read from a picture."""


@router.post("/solve", summary="Solve a puzzle", response_model=Solution, openapi_extra=PUZZLE_BODY)
async def solve_puzzle(
    request: Request,
    query: Annotated[SolutionQuery, Query()],
    options: Annotated[ReadingQuery, Query()],
) -> Response:
    """Find every occurrence of every answer, in all eight directions. Nothing is stored.

    A filter may be repeated, and then matches any of its values. Different filters all apply.
    """
    upload = await receive_puzzle(request, options)
    asked = services_of(request), upload, query.question
    return written_json(
        solving.solve_at_once(*asked) or await in_thread(request, solving.solve, *asked)
    )


@router.post(
    "/validate",
    summary="Validate and proofread a puzzle",
    response_model=Validation,
    openapi_extra=PUZZLE_BODY,
)
async def validate_puzzle(request: Request, options: Annotated[ReadingQuery, Query()]) -> Response:
    """List a file's faults, each with its place, and what an editor should know before printing:
    missing words with their likely typo, and words that are repeated, nested or offensive.

    A faulty puzzle is a 200 too, with `valid` false.
    """
    upload = await receive_puzzle(request, options)
    return written_json(await in_thread(request, solving.validate, services_of(request), upload))
