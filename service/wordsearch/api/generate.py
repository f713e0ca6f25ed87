"""Generating a puzzle, and the shapes that one can have."""

from typing import Annotated, Any

from fastapi import Body, Query, Response

from wordsearch.api.fields import ResponseBody
from wordsearch.api.findings import Finding
from wordsearch.api.problems import problems
from wordsearch.api.puzzles.schemas import NonEmptyText
from wordsearch.api.responses import written_json
from wordsearch.api.routing import AppServices, Owner, api_router
from wordsearch.api.schemas import Occurrence, Puzzle
from wordsearch.application import generating
from wordsearch.generator.recipe import WordClass
from wordsearch.generator.shapes import SHAPES, rows_of, shape_mask
from wordsearch.schemas.generating import GenerateRequest

router = api_router("Generating")

_PREVIEW_SIDE = 15
_BASED_ON = (
    "The id of a stored puzzle. Its grid is kept if this request differs from the puzzle's own "
    "only in its title or clues."
)


class GeneratedPuzzle(ResponseBody):
    puzzle: Puzzle
    occurrences: list[Occurrence]
    """What solving the puzzle gives."""
    seed: int
    """Send it with the same request to get this puzzle again."""
    unplaced: list[str]
    """The words left out, with `on_no_fit` set to `omit`."""
    word_classes: dict[str, WordClass]
    """The class of each word that was drawn."""
    warnings: list[Finding]


class Shape(ResponseBody):
    name: str
    mask: list[str]
    """A preview, 15 cells each way: rows of `#` for a cell and `.` for a blank."""


class ShapeList(ResponseBody):
    shapes: list[Shape]


_EXAMPLES: dict[str, Any] = {
    "own": {
        "summary": "Your own words",
        "value": {"title": "Fruit", "words": ["apple", "cherry", "passion fruit", "plum"]},
    },
    "classic": {"summary": "The classic game", "value": {}},
    "clues": {
        "summary": "A pasted list with clues, for beginners",
        "value": {
            "word_list": "1. owl - it hoots\n2. cow - it moos\n3. cat - it purrs",
            "level": 1,
        },
    },
    "themed": {
        "summary": "A shaped puzzle for children, with a message",
        "value": {
            "dictionary": "animals",
            "count": 10,
            "shape": "heart",
            "directions": ["E", "S"],
            "hidden_message": "Well done!",
        },
    },
}


@router.post(
    "/generate",
    summary="Generate a puzzle",
    response_model=GeneratedPuzzle,
    responses=problems(404),
)
def generate_puzzle(
    services: AppServices,
    owner: Owner,
    body: Annotated[GenerateRequest, Body(openapi_examples=_EXAMPLES)],
    based_on: Annotated[NonEmptyText | None, Query(description=_BASED_ON)] = None,
) -> Response:
    """Make a puzzle in which each word occurs once, and no forbidden or offensive word at all,
    other than inside one of your words. Nothing is stored.
    """
    return written_json(generating.generate(services, owner, body.recipe(), based_on))


@router.get("/shapes", summary="List the shapes")
async def list_shapes() -> ShapeList:
    """The names that `shape` takes when generating, each with a preview."""
    masks = {name: shape_mask(name, _PREVIEW_SIDE, _PREVIEW_SIDE) for name in SHAPES}
    return ShapeList(shapes=[Shape(name=name, mask=rows_of(mask)) for name, mask in masks.items()])
