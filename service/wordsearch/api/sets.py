"""Sets of generated puzzles, stored so that they can be printed again and corrected."""

import json
from itertools import count
from typing import Annotated, Any

from fastapi import Path, Query, Request, Response
from pydantic import ConfigDict, Field

from wordsearch.api.exports.books import BOOK_ANSWER
from wordsearch.api.exports.files import file_response
from wordsearch.api.fields import ResponseBody
from wordsearch.api.findings import Finding
from wordsearch.api.problems import problems
from wordsearch.api.puzzles.schemas import NonEmptyText, Tag
from wordsearch.api.responses import json_response
from wordsearch.api.routing import AppServices, Owner, api_router, public_path
from wordsearch.application import exporting, sets
from wordsearch.application.sets import SetRequest
from wordsearch.findings import Place
from wordsearch.limits import MAX_BOOK_PUZZLES, MAX_TAGS
from wordsearch.schemas.books import BookFront, BookSeries
from wordsearch.schemas.fields import QueryGroup
from wordsearch.schemas.printing import PrintSettings, SetQuery
from wordsearch.storage.sets import SetRecord
from wordsearch.toolkit.books import Book, StoredId

router = api_router("Stored puzzles")

SetId = Annotated[str, Path(alias="id", description="As returned when the set was made.")]


class SetStoreQuery(QueryGroup):
    reference: NonEmptyText | None = None
    """Your own unique name for it."""
    replaces: NonEmptyText | None = None
    """The id of a set to correct. It keeps that id."""
    version: NonEmptyText | None = None
    """With `replaces`: refuse the correction unless the set still has this `version`."""


class PuzzleSetInput(BookFront):
    """Puzzles to generate, within the limits of a book, and what makes them a book."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"puzzles": [{"generate": {"dictionary": "animals"}, "copies": 3}]}]
        }
    )

    puzzles: list[BookSeries] = Field(min_length=1, max_length=MAX_BOOK_PUZZLES)
    tags: list[Tag] = Field(default=[], max_length=MAX_TAGS)
    """For each of the puzzles."""
    print: PrintSettings = PrintSettings()

    def request(self, query: SetStoreQuery) -> SetRequest:
        # Without defaults, the text stays the same once a later release has added fields.
        settings = self.model_dump(mode="json", exclude={"tags"}, exclude_defaults=True)
        text = json.dumps([settings, self.tags] if query.replaces else settings, sort_keys=True)
        del settings["puzzles"]
        settings["print"] = self.print.model_dump(exclude_unset=True)
        series = [each.series(f"/puzzles/{at}") for at, each in enumerate(self.puzzles)]
        return SetRequest(series, self.tags, settings, text, **query.model_dump())


class PuzzleSet(ResponseBody):
    id: str
    puzzle_ids: list[str]
    """In their order. A book of these ids prints the set, with the same grids every time."""
    numbers: list[int]
    """The number that each of them is printed with. A deleted puzzle leaves a gap."""
    reference: str | None
    title: str | None
    version: str
    """Changes whenever the set does."""
    warnings: list[Finding]
    """From when it was made, such as the words that `on_no_fit` left out."""


class StoredSetRequest(ResponseBody):
    """A body for `POST /v1/sets`. It also has those fields of the front matter that are set."""

    model_config = ConfigDict(extra="allow")

    puzzles: list[dict[str, Any]]
    """Each is `based_on` its stored puzzles."""
    print: dict[str, Any]


@router.post(
    "/sets",
    summary="Generate and store a set, or correct one",
    status_code=201,
    response_model=PuzzleSet,
    responses={200: {"model": PuzzleSet, "description": "Stored before"}, **problems(404, 409)},
)
def create_set(
    request: Request,
    services: AppServices,
    owner: Owner,
    body: PuzzleSetInput,
    query: Annotated[SetStoreQuery, Query()],
) -> Response:
    """A book, or a different sheet for each pupil. All of the puzzles are stored, or none.

    With a `reference` or `replaces`, a retry is safe: the same request again is a 200. In a
    correction, each puzzle that changes takes over the tags and links of the one it is `based_on`.
    """
    made, is_new = sets.store(services, owner, body.request(query))
    location = public_path(request, f"/v1/sets/{made.id}")
    return json_response(_set_object(made), 201 if is_new else 200, {"Location": location})


@router.get("/sets/{id}", summary="Get a set", response_model=PuzzleSet)
def get_set(services: AppServices, owner: Owner, set_id: SetId) -> Response:
    return json_response(_set_object(sets.get(services, owner, set_id)))


@router.get("/sets/{id}/request", summary="Get a set's request", response_model=StoredSetRequest)
def get_set_request(services: AppServices, owner: Owner, set_id: SetId) -> Response:
    """The body that makes the set as it is. To correct the set, change it and post it with
    `replaces`.
    """
    record = sets.get(services, owner, set_id)
    puzzles = sets.series_of(services, owner, record)
    return json_response({"print": {}, **record.settings, "puzzles": puzzles})


@router.get(
    "/sets/{id}/export",
    summary="Print a set",
    response_class=Response,
    responses=BOOK_ANSWER,
)
def export_set(
    request: Request,
    services: AppServices,
    owner: Owner,
    set_id: SetId,
    query: Annotated[SetQuery, Query()],
) -> Response:
    """The whole book, with its front matter. An option that is left out is as it was stored."""
    record = sets.get(services, owner, set_id)
    front = dict(record.settings)
    kept = front.pop("print", {})
    query = query.model_copy(update={k: kept[k] for k in kept.keys() - request.query_params.keys()})
    places = (Place(pointer=f"/puzzles/{index}") for index in count())
    entries = list(map(StoredId, record.numbers, places))
    book = Book(BookFront(**front).front_matter(), entries)
    return file_response(exporting.print_entries(services, owner, book, query.to, query.options()))


@router.delete("/sets/{id}", summary="Delete a set", status_code=204)
def delete_set(services: AppServices, owner: Owner, set_id: SetId) -> None:
    """Its puzzles go with it, and so do their play links and games."""
    sets.delete(services, owner, set_id)


def _set_object(record: SetRecord) -> dict[str, Any]:
    return {
        "id": record.id,
        "puzzle_ids": list(record.numbers),
        "numbers": list(record.numbers.values()),
        "reference": record.reference,
        "title": record.settings.get("title"),
        "version": record.version,
        "warnings": record.warnings,
    }
