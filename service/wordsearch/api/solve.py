"""Solving and validating a puzzle, without storing it."""

from typing import Annotated

from fastapi import Query, Request, Response

from wordsearch.api.fields import ResponseBody, open_string
from wordsearch.api.findings import Finding, finding_objects
from wordsearch.api.routing import DirectRoute, api_router, services_of
from wordsearch.api.schemas import Puzzle
from wordsearch.api.solutions import Solution, SolutionQuery, solution_response
from wordsearch.api.uploads import PUZZLE_BODY, ReadingQuery, Upload, receive_puzzle
from wordsearch.api.writing import json_response
from wordsearch.application import solving
from wordsearch.application.services import Services
from wordsearch.errors import InvalidRequest
from wordsearch.formats.json import puzzle_object
from wordsearch.formats.reader import UnreadablePuzzle
from wordsearch.formats.table import FORMAT_NAMES

router = api_router("Solving", DirectRoute)


class Validation(ResponseBody):
    valid: bool
    """True exactly when `/v1/solve` would accept the body."""
    format: Annotated[str | None, open_string("What the body was read as.", FORMAT_NAMES)]
    errors: list[Finding]
    warnings: list[Finding]
    puzzle: Puzzle | None
    """How the body was read, if it could be."""


@router.post("/solve", summary="Solve a puzzle", response_model=Solution, openapi_extra=PUZZLE_BODY)
async def solve_puzzle(
    request: Request,
    query: Annotated[SolutionQuery, Query()],
    options: Annotated[ReadingQuery, Query()],
) -> Response:
    """Find every occurrence of every answer, in all eight directions. Nothing is stored.

    A filter may be repeated, and then matches any of its values. Different filters all apply.
    """
    services = services_of(request)
    upload = await receive_puzzle(request, options)

    def work() -> Response:
        reading = upload.read()
        solved = solving.Solved.of(reading.puzzle)
        return solution_response(services, solved, query, reading.warnings)

    if query.is_cheap:
        return await services.pool.by_size(len(upload.body), work)
    return await services.pool.heavy(work)


@router.post(
    "/validate",
    summary="Check and proofread a puzzle",
    response_model=Validation,
    openapi_extra=PUZZLE_BODY,
)
async def validate_puzzle(request: Request, options: Annotated[ReadingQuery, Query()]) -> Response:
    """List a file's faults, each with its place, and what an editor should know before printing:
    missing words with their likely typo, and words that are repeated, nested or offensive.

    A faulty puzzle is a 200 too, with `valid` false.
    """
    services = services_of(request)
    upload = await receive_puzzle(request, options)

    def work() -> Response:
        verdict = _verdict(services, upload)
        return json_response(
            {
                "valid": not verdict.errors,
                "format": verdict.format,
                "errors": finding_objects(verdict.errors),
                "warnings": finding_objects(verdict.warnings),
                "puzzle": verdict.puzzle and puzzle_object(verdict.puzzle),
            }
        )

    return await services.pool.by_size(len(upload.body), work)


def _verdict(services: Services, upload: Upload) -> solving.Verdict:
    try:
        return solving.validate(services, upload.read())
    except UnreadablePuzzle as refusal:
        return solving.Verdict(refusal.format, refusal.findings, tuple(refusal.warnings))
    except InvalidRequest as bad_form:
        return solving.Verdict(None, bad_form.findings, ())
