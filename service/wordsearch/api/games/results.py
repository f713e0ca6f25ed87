"""How the players of a link have done, for the puzzle's owner."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, Literal

from fastapi import Query, Response

from wordsearch.api.exports.files import file_response
from wordsearch.api.fields import FILE, CursorPage, ResponseBody
from wordsearch.api.games.links import PlayId
from wordsearch.api.puzzles.schemas import PuzzleId
from wordsearch.api.responses import json_response
from wordsearch.api.routing import AppServices, Owner, api_router
from wordsearch.application import results
from wordsearch.formats.writing.tables import as_csv
from wordsearch.game.results import GameResult
from wordsearch.game.rules import GameStatus
from wordsearch.toolkit.exporting import Exported

router = api_router("Playing")


class PlayerResult(ResponseBody):
    """One game from the link."""

    player: str | None
    found_count: int
    word_count: int
    """How many words finish the game."""
    hints_used: int
    revealed: bool
    """Whether the solution has ever been shown."""
    status: GameStatus
    started_at: datetime
    completed_at: datetime | None


class PlayerResultList(ResponseBody):
    games: list[PlayerResult]
    next_cursor: str | None
    """Null on the last page."""


class WordResult(ResponseBody):
    word: str
    label: str
    clue: str | None
    """What the players see in its place."""
    secret: bool
    found_count: int
    """In how many games it has been found."""
    game_count: int
    """How many games have had it: fewer than all, if a correction added it."""


class WordResultList(ResponseBody):
    game_count: int
    words: list[WordResult]


@router.get(
    "/puzzles/{id}/links/{play_id}/games",
    summary="List a link's results",
    response_model=PlayerResultList,
    responses={200: {"content": {"text/csv": {"schema": FILE}}}},
)
def list_link_games(
    services: AppServices,
    owner: Owner,
    puzzle_id: PuzzleId,
    play_id: PlayId,
    page: Annotated[CursorPage, Query()],
    to: Annotated[
        Literal["json", "csv"], Query(description="`csv` is a spreadsheet of all games, unpaged.")
    ] = "json",
) -> Response:
    """Newest first. Games from before the puzzle was corrected are among them."""
    if to == "csv":
        return _spreadsheet(*results.all_games(services, owner, puzzle_id, play_id))
    games, next_cursor = results.page_of_games(services, owner, puzzle_id, play_id, page.paging())
    return json_response({"games": games, "next_cursor": next_cursor})


@router.get(
    "/puzzles/{id}/links/{play_id}/words",
    summary="List the words that a link's players found",
    response_model=WordResultList,
)
def list_link_words(
    services: AppServices, owner: Owner, puzzle_id: PuzzleId, play_id: PlayId
) -> Response:
    """The word that the smallest share of players has found comes first."""
    return json_response(results.by_word(services, owner, puzzle_id, play_id))


def _spreadsheet(games: Iterable[GameResult], title: str | None) -> Response:
    columns = list(PlayerResult.model_fields)
    rows = ([getattr(game, name) for name in columns] for game in games)
    return file_response(Exported(as_csv(columns, rows), "csv", f"{title or ''} results"))
