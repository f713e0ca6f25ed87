"""Games. One that was started from a play link needs no key."""

from typing import Annotated, Any

from fastapi import Path, Request, Response
from orjson import Fragment

from wordsearch.api.games.schemas import Game, GameChange, GameInput, GuessInput, GuessResult, Hint
from wordsearch.api.problems import problems
from wordsearch.api.responses import json_response
from wordsearch.api.routing import (
    AppServices,
    OpenRoute,
    OwnerIfKeyed,
    api_router,
    key_wanted,
    public_path,
)
from wordsearch.application import games
from wordsearch.application.games import OpenGame
from wordsearch.formats.writing.occurrences import occurrence_objects, occurrences_json
from wordsearch.game import rules

router = api_router("Playing", OpenRoute)

GameId = Annotated[
    str,
    Path(
        alias="id",
        description="A game's id, or `sample` for a game on the sample that keeps no moves.",
        openapi_examples={"sample": {"summary": "The sample", "value": games.SAMPLE_GAME_ID}},
    ),
]

_NEVER_CACHED = {"Cache-Control": "no-store"}


@router.post(
    "/games",
    summary="Start a game",
    status_code=201,
    response_model=Game,
    responses=problems(404, 409),
)
def create_game(
    request: Request, services: AppServices, owner: OwnerIfKeyed, body: GameInput
) -> Response:
    """A game is stored, so its id is all that a player needs to go on later."""
    if body.play_id is not None:
        opened = games.start_from_link(services, body.play_id, body.player)
    elif owner is None:
        raise key_wanted()
    else:
        opened = games.start_on_puzzle(services, owner, body.puzzle_id or "", body.player)
    location = {"Location": public_path(request, f"/v1/games/{opened.id}")}
    return json_response(_game_object(opened), 201, _NEVER_CACHED | location)


@router.get("/games/{id}", summary="Get a game", response_model=Game)
def get_game(services: AppServices, owner: OwnerIfKeyed, game_id: GameId) -> Response:
    return _game_response(games.get(services, owner, game_id))


@router.post("/games/{id}/guesses", summary="Guess a word", response_model=GuessResult)
def guess_word(
    services: AppServices, owner: OwnerIfKeyed, game_id: GameId, body: GuessInput
) -> Response:
    """Any occurrence of a word counts. A guess credits one word: an unfound one read from `start`
    to `endpoint`, else one read the other way. Cells that are not in a straight line are a 422.
    """
    line = body.start.cell(), body.endpoint.cell()
    opened, outcome = games.guess(services, owner, game_id, *line)
    credited = outcome.occurrence
    occurrence = credited and Fragment(occurrences_json(opened.board.in_columns([credited])))
    return json_response(
        {"result": outcome.result, "occurrence": occurrence, "status": opened.game.status}
    )


@router.post("/games/{id}/hints", summary="Get a hint", responses=problems(409))
def take_hint(services: AppServices, owner: OwnerIfKeyed, game_id: GameId) -> Hint:
    """Where a word that is not yet found starts. Asking again goes on to another word."""
    return Hint.model_validate(games.hint(services, owner, game_id))


@router.patch("/games/{id}", summary="Show or hide the solution", response_model=Game)
def update_game(
    services: AppServices, owner: OwnerIfKeyed, game_id: GameId, body: GameChange
) -> Response:
    return _game_response(games.set_reveal(services, owner, game_id, reveal=body.reveal))


@router.delete("/games/{id}", summary="Delete a game", status_code=204)
def delete_game(services: AppServices, owner: OwnerIfKeyed, game_id: GameId) -> None:
    """Unless the caller is its owner, a game from a link stays in the owner's results."""
    games.delete(services, owner, game_id)


def _game_response(opened: OpenGame) -> Response:
    return json_response(_game_object(opened), headers=_NEVER_CACHED)


def _game_object(opened: OpenGame) -> dict[str, Any]:
    board, game = opened.board, opened.game
    solution, message = rules.solution(board, game), rules.visible_message(board, game)
    hint = rules.last_hint(board, game)
    return {
        "id": opened.id,
        "player": game.player,
        "title": board.title,
        "language": board.language,
        "grid": board.grid.rows(),
        "words": rules.word_list(board, game),
        "found": occurrence_objects(board.in_columns(game.found)),
        "found_count": len(board.required & game.found_words),
        "word_count": len(board.required),
        "secret_count": sum(entry.secret for entry in board.entries.values()),
        "status": game.status,
        "started_at": game.started_at,
        "completed_at": game.completed_at,
        "hints_used": game.hints_used,
        "last_hint": hint and Hint.model_validate(hint).model_dump(),
        "allow_reveal": game.allow_reveal,
        "allow_hints": game.allow_hints,
        "max_hints": game.max_hints,
        "reveal": game.reveal,
        "revealed": game.revealed,
        "solution": None if solution is None else occurrence_objects(board.in_columns(solution)),
        "has_message": board.message is not None,
        "message_direction": board.message_direction,
        "message_label": message and message.label,
        "message_cells": message and [cell._asdict() for cell in message.cells],
    }
