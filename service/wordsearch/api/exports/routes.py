"""Converting a puzzle, exporting a stored one, and printing a book."""

from typing import Annotated, Any, get_args

from fastapi import Query, Request, Response

from wordsearch.api.exports.books import BOOK_BODY, receive_book
from wordsearch.api.exports.files import (
    ConvertFormat,
    file_answer,
    file_response,
    overlay_response,
    with_warnings,
)
from wordsearch.api.problems import problems
from wordsearch.api.puzzles import PuzzleId
from wordsearch.api.routing import AppServices, Owner, api_router
from wordsearch.api.threads import in_thread
from wordsearch.api.uploads import PUZZLE_BODY, receive_puzzle
from wordsearch.application import exporting, solving
from wordsearch.printing.options import (
    BookFormat,
)
from wordsearch.schemas.printing import BookQuery, PrintQuery
from wordsearch.schemas.puzzles import ReadingQuery
from wordsearch.toolkit.exporting import ExportFormat

router = api_router("Exporting")

_TARGET = "The format to write. Only `svg`, `png` and `pdf` heed the print options."
_OVERLAY = "`overlay` takes a picture, and gives it back as JPEG or PNG with its words marked."
_EXAMPLES: dict[str, Any] = {"svg": {"summary": "A picture", "value": "svg"}}


@router.post(
    "/convert",
    summary="Convert or print a puzzle",
    response_class=Response,
    responses=file_answer("The file", *get_args(ConvertFormat), has_warnings=True),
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
    if to == "overlay":
        marked = await in_thread(request, solving.draw_overlay, services, upload)
        picture = overlay_response(marked.content, marked.media_type, marked.title)
        return with_warnings(picture, marked.warnings)
    file = await in_thread(request, exporting.convert, services, upload, to, printing.options())
    return with_warnings(
        file_response(file.content, to, file.title, file.page_count), file.warnings
    )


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
    """The same options as `/v1/convert`, and its formats other than `overlay`."""
    file = exporting.export_stored(services, owner, puzzle_id, to, printing.options())
    return file_response(file.content, to, file.title, file.page_count)


@router.post(
    "/books",
    summary="Print a book",
    response_class=Response,
    responses=file_answer("The book", *get_args(BookFormat), has_warnings=True) | problems(404),
    openapi_extra=BOOK_BODY,
)
async def print_book(
    request: Request, services: AppServices, owner: Owner, query: Annotated[BookQuery, Query()]
) -> Response:
    """One PDF of puzzles that are given, stored, or generated in this call from requests or from
    the columns of a spreadsheet. Nothing is stored.

    Pages are numbered and have a margin for binding. `solution=true` puts the answers at the back.
    """
    options, upload = query.options(), await receive_book(request, query.charset)
    file = await in_thread(
        request, exporting.print_book, services, owner, upload, query.to, options
    )
    book = file_response(file.content, query.to, file.title, file.page_count)
    return with_warnings(book, file.warnings)
