"""Sets of generated puzzles, stored so that they can be printed again."""

import json
from typing import Annotated

from fastapi import Path, Query, Request, Response
from pydantic import ConfigDict, Field

from wordsearch.api.fields import ResponseBody
from wordsearch.api.findings import Finding
from wordsearch.api.problems import problems
from wordsearch.api.puzzles.schemas import NonEmptyText, Tag
from wordsearch.api.responses import json_response
from wordsearch.api.routing import AppServices, Owner, api_router, public_path
from wordsearch.application import sets
from wordsearch.limits import MAX_BOOK_PUZZLES, MAX_TAGS
from wordsearch.schemas.books import BookSeries
from wordsearch.schemas.fields import RequestBody
from wordsearch.toolkit.books import Series

router = api_router("Stored puzzles")

SetId = Annotated[str, Path(alias="id", description="As returned when the set was made.")]


class PuzzleSetInput(RequestBody):
    """Puzzles to generate, within the limits of a book."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"puzzles": [{"generate": {"dictionary": "animals"}, "copies": 3}]}]
        }
    )

    puzzles: list[BookSeries] = Field(min_length=1, max_length=MAX_BOOK_PUZZLES)
    tags: list[Tag] = Field(default=[], max_length=MAX_TAGS)
    """For each of the puzzles."""

    def series(self) -> list[Series]:
        return [entry.series(f"/puzzles/{index}") for index, entry in enumerate(self.puzzles)]

    def as_text(self) -> str:
        """The same text for the same `puzzles`, also once a later release has added fields."""
        asked = self.model_dump(include={"puzzles"}, exclude_defaults=True)
        return json.dumps(asked, sort_keys=True)


class PuzzleSet(ResponseBody):
    id: str
    puzzle_ids: list[str]
    """In their order. A book of these ids prints the set, with the same grids every time."""
    reference: str | None
    warnings: list[Finding]
    """From when it was made, such as the words that `on_no_fit` left out."""


@router.post(
    "/sets",
    summary="Generate and store a set",
    status_code=201,
    response_model=PuzzleSet,
    responses={200: {"model": PuzzleSet, "description": "Stored before"}, **problems(409)},
)
def create_set(
    request: Request,
    services: AppServices,
    owner: Owner,
    body: PuzzleSetInput,
    reference: Annotated[
        NonEmptyText | None, Query(description="Your own unique name for it.")
    ] = None,
) -> Response:
    """For example, a different sheet for each pupil. All of the puzzles are stored, or none.

    With a `reference`, a retry is safe: the same `puzzles` again are a 200, and others a 409.
    """
    made, is_new = sets.create(services, owner, body.series(), body.tags, reference, body.as_text())
    location = public_path(request, f"/v1/sets/{made.id}")
    return json_response(made, 201 if is_new else 200, {"Location": location})


@router.get("/sets/{id}", summary="Get a set", response_model=PuzzleSet)
def get_set(services: AppServices, owner: Owner, set_id: SetId) -> Response:
    return json_response(sets.get(services, owner, set_id))


@router.delete("/sets/{id}", summary="Delete a set", status_code=204)
def delete_set(services: AppServices, owner: Owner, set_id: SetId) -> None:
    """Its puzzles go with it, and so do their play links and games."""
    sets.delete(services, owner, set_id)
