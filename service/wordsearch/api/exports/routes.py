"""Converting a puzzle, exporting a stored one, and printing a book."""

from typing import Annotated, Any, Literal, get_args

from fastapi import Query, Request, Response

from wordsearch.api.exports.books import BOOK_ANSWER, BOOK_BODY, receive_book
from wordsearch.api.exports.files import file_answer, file_response
from wordsearch.api.problems import problems
from wordsearch.api.puzzles.schemas import PuzzleId
from wordsearch.api.routing import AppServices, Owner, api_router
from wordsearch.api.threads import in_thread
from wordsearch.api.uploads import PUZZLE_BODY, receive_puzzle
from wordsearch.application import exporting, solving
from wordsearch.schemas.printing import BookQuery, PrintQuery
from wordsearch.schemas.puzzles import ReadingQuery
from wordsearch.toolkit.exporting import ExportFormat

router = api_router("Exporting")

ConvertFormat = Literal[ExportFormat, "overlay", "upright"]  # these need the picture that was sent

_TARGET = "The format to write. Only `svg`, `png` and `pdf` heed the print options."
_OVERLAY = (
    "`overlay` takes a picture, and gives it back as JPEG or PNG with its words marked; "
    "`upright` does so without the marks."
)
_EXAMPLES: dict[str, Any] = {"svg": {"summary": "A picture", "value": "svg"}}


@router.post(
    "/convert",
    summary="Convert or print a puzzle",
    response_class=Response,
    responses=file_answer("The file", *get_args(ExportFormat), "jpeg"),
    openapi_extra=PUZZLE_BODY,
)
async def convert_puzzle(
    request: Request,
    services: AppServices,
    to: Annotated[
        ConvertFormat, Query(description=f"{_TARGET} {_OVERLAY}", openapi_examples=_EXAMPLES)
    ],
    reading: Annotated[ReadingQuery, Query()],
    printing: Annotated[PrintQuery, Query()],
) -> Response:
    """Takes what `/v1/solve` takes, and stores nothing.

    What a format can't hold is `cannot_export`, never a damaged file.
    """
    upload = await receive_puzzle(request, reading)
    if to in ("overlay", "upright"):
        asked = services, upload, to == "overlay"
        return file_response(await in_thread(request, solving.draw_overlay, *asked))
    options = printing.options()
    return file_response(await in_thread(request, exporting.convert, services, upload, to, options))


@router.get(
    "/puzzles/{id}/export",
    summary="Export or print a stored puzzle",
    response_class=Response,
    responses=file_answer("The file", *get_args(ExportFormat)),
)
def export_puzzle(
    services: AppServices,
    owner: Owner,
    puzzle_id: PuzzleId,
    to: Annotated[ExportFormat, Query(description=_TARGET, openapi_examples=_EXAMPLES)],
    printing: Annotated[PrintQuery, Query()],
) -> Response:
    """The same options as `/v1/convert`, and its formats other than `overlay` and `upright`."""
    return file_response(
        exporting.export_stored(services, owner, puzzle_id, to, printing.options())
    )


@router.post(
    "/books",
    summary="Print a book",
    response_class=Response,
    responses=BOOK_ANSWER | problems(404),
    openapi_extra=BOOK_BODY,
)
async def print_book(
    request: Request, services: AppServices, owner: Owner, query: Annotated[BookQuery, Query()]
) -> Response:
    """One PDF of puzzles that are given, stored, or generated in this call from requests or from
    the columns of a spreadsheet. Nothing is stored; `/v1/sets` keeps a book.

    Pages are numbered and have a margin for binding. `solution=true` puts the answers at the back.
    """
    upload = await receive_book(request, query.charset)
    asked = services, owner, upload, query.to, query.options()
    return file_response(await in_thread(request, exporting.print_book, *asked))
