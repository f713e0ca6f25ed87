"""The requests that stored puzzles were made from, and stored puzzles within new requests."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from wordsearch.application import puzzles
from wordsearch.application.services import Services
from wordsearch.core.puzzle import Puzzle
from wordsearch.errors import InvalidRequest, NotFound
from wordsearch.findings import Finding, Place, quoted
from wordsearch.generator.mending import Earlier, request_like
from wordsearch.generator.recipe import Recipe
from wordsearch.printing.preparing import PrintTally
from wordsearch.schemas.generating import recipe_of
from wordsearch.storage import puzzles as stored
from wordsearch.toolkit.books import MOST_FAULTY_ENTRIES, BookEntry, Given, Series, StoredId


def get(services: Services, owner: str, puzzle_id: str) -> dict[str, Any]:
    """The puzzle's stored request, or else one for a puzzle like it."""
    with services.reading() as connection:
        if request := stored.load_request(connection, owner, puzzle_id):
            return {"print": {}} | request | {"is_stored": True}
    solved = puzzles.solved(services, puzzles.find(services, owner, puzzle_id))
    return {"generate": request_like(solved.puzzle, solved.found), "print": {}, "is_stored": False}


def put(services: Services, owner: str, puzzle_id: str, request: Mapping[str, Any]) -> None:
    with services.writing(puzzle_id) as connection:
        puzzles.check_not_replaced(puzzles.lock(connection, owner, puzzle_id))
        stored.save_requests(connection, {puzzle_id: request})


def earlier(services: Services, owner: str, puzzle_id: str) -> Earlier:
    if puzzle := puzzles.load(services, owner, puzzle_id):
        return _earlier(services, owner, puzzle_id, puzzle)
    raise puzzles.not_found(puzzle_id)


def _earlier(services: Services, owner: str, puzzle_id: str, puzzle: Puzzle) -> Earlier:
    try:
        return Earlier(puzzle, recipe_of(get(services, owner, puzzle_id)["generate"]))
    except InvalidRequest:  # an uploaded puzzle may be past the generator's limits
        return Earlier(puzzle, Recipe(width=0))  # which no request equals


def with_stored_puzzles(
    services: Services, owner: str, entries: Sequence[BookEntry]
) -> list[BookEntry]:
    """The entries, with the owner's puzzle for each id. Loading stops at the limits of a book."""
    missing: list[Finding] = []
    tally = PrintTally()

    def load(puzzle_id: str, place: Place) -> Puzzle | None:
        if puzzle := puzzles.load(services, owner, puzzle_id):
            tally.add_puzzle(puzzle, place)
        else:
            message = f"There is no puzzle {quoted(puzzle_id)}; expected one that you stored."
            missing.append(Finding("invalid_value", message, place))
        return puzzle

    filled: list[BookEntry] = []
    for entry in entries:
        if isinstance(entry, StoredId) and (puzzle := load(entry.id, entry.place)):
            filled.append(Given(puzzle, entry.place))
        elif isinstance(entry, Series):
            loaded = ((each, load(each, entry.place)) for each in entry.based_on)
            bases = [_earlier(services, owner, each, puzzle) for each, puzzle in loaded if puzzle]
            filled.append(replace(entry, earlier=bases))
        else:
            filled.append(entry)
    if missing:
        raise NotFound.of(missing[:MOST_FAULTY_ENTRIES])
    return filled
