"""Converting a puzzle, exporting a stored one, and printing a book."""

from functools import partial
from typing import Annotated, get_args

from fastapi import Query, Request, Response

from wordsearch.api.bodies import read_body
from wordsearch.api.exports.books import BOOK_BODY, read_book
from wordsearch.api.exports.files import file_answer, file_response
from wordsearch.api.fields import QueryGroup
from wordsearch.api.puzzles import PuzzleId
from wordsearch.api.routing import AppServices, Owner, api_router
from wordsearch.api.uploads import PUZZLE_BODY, ReadingQuery, receive_puzzle
from wordsearch.application import exporting
from wordsearch.limits import MAX_BOOK_BYTES
from wordsearch.printing.options import LetterCase, PageSize, PrintOptions
from wordsearch.toolkit.exporting import ExportFormat

router = api_router("Exporting")

Target = Annotated[
    ExportFormat,
    Query(
        description="The format to write. Only `svg` and `pdf` heed the options for pictures.",
        openapi_examples={"svg": {"summary": "A picture", "value": "svg"}},
    ),
]
_ANY_FILE = file_answer("The file", *get_args(ExportFormat))


class PrintQuery(QueryGroup):
    page: PageSize = "a4"
    """The paper: A4, US Letter, or 6 × 9 inches."""
    letter_case: LetterCase = "upper"
    """`lower` prints the grid and the word list in small letters."""
    large_print: bool = False
    """Letters that fill their cells, and a word list in 16 points or more."""
    solution: bool = False
    """Mark the answers in an SVG; add them at the end of a PDF."""

    def options(self) -> PrintOptions:
        return PrintOptions(**dict(self))


@router.post(
    "/convert",
    summary="Convert or print a puzzle",
    response_class=Response,
    responses=_ANY_FILE,
    openapi_extra=PUZZLE_BODY,
)
async def convert_puzzle(
    request: Request,
    services: AppServices,
    to: Target,
    reading: Annotated[ReadingQuery, Query()],
    printing: Annotated[PrintQuery, Query()],
) -> Response:
    """Takes what `/v1/solve` takes, and stores nothing.

    What a format can't hold is `cannot_export`, never a damaged file.
    """
    upload = await receive_puzzle(request, reading)
    file = await exporting.convert(services, upload, to, printing.options())
    return file_response(file.content, to, file.title)


@router.get(
    "/puzzles/{id}/export",
    summary="Export or print a stored puzzle",
    response_class=Response,
    responses=_ANY_FILE,
)
async def export_puzzle(
    services: AppServices,
    owner: Owner,
    puzzle_id: PuzzleId,
    to: Target,
    printing: Annotated[PrintQuery, Query()],
) -> Response:
    """The same formats and options as `/v1/convert`."""
    file = await exporting.export_stored(services, owner, puzzle_id, to, printing.options())
    return file_response(file.content, to, file.title)


@router.post(
    "/books",
    summary="Print a book",
    response_class=Response,
    responses=file_answer("The book", "pdf"),
    openapi_extra=BOOK_BODY,
)
async def print_book(
    request: Request, services: AppServices, printing: Annotated[PrintQuery, Query()]
) -> Response:
    """One PDF of puzzles that are given, or generated in this call. Nothing is stored.

    Pages are numbered and have a margin for binding. `solution=true` puts the answers at the back.
    """
    body = await read_body(request, MAX_BOOK_BYTES)
    read = partial(read_book, body, services.settings.max_axis)
    file = await exporting.print_book(services, len(body), read, printing.options())
    return file_response(file.content, "pdf", file.title)
