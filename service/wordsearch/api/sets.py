"""Sets of generated puzzles, stored so that they can be printed again."""

from typing import Annotated

from fastapi import Path, Request, Response
from pydantic import ConfigDict, Field

from wordsearch.api.fields import ResponseBody
from wordsearch.api.puzzles.schemas import Tag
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


class PuzzleSet(ResponseBody):
    id: str
    puzzle_ids: list[str]
    """In their order. A book of these ids prints the set, with the same grids every time."""


@router.post("/sets", summary="Generate and store a set", status_code=201, response_model=PuzzleSet)
def create_set(
    request: Request, services: AppServices, owner: Owner, body: PuzzleSetInput
) -> Response:
    """For example, a different sheet for each pupil. All of the puzzles are stored, or none."""
    made = sets.create(services, owner, body.series(), body.tags)
    return json_response(made, 201, {"Location": public_path(request, f"/v1/sets/{made.id}")})


@router.get("/sets/{id}", summary="Get a set", response_model=PuzzleSet)
def get_set(services: AppServices, owner: Owner, set_id: SetId) -> Response:
    return json_response(sets.get(services, owner, set_id))


@router.delete("/sets/{id}", summary="Delete a set", status_code=204)
def delete_set(services: AppServices, owner: Owner, set_id: SetId) -> None:
    """Its puzzles go with it, and so do their play links and games."""
    sets.delete(services, owner, set_id)
