"""How the players of a link have done, for the puzzle's owner."""

import codecs
import csv
import io
import re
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
from wordsearch.game.results import GameResult
from wordsearch.game.rules import GameStatus
from wordsearch.toolkit.exporting import Exported

router = api_router("Playing")

# What a spreadsheet would not keep as text, although it starts with a letter: "TRUE", "May 5".
_TRUTH_OR_DATE = re.compile(
    r"true|false|(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
    r"|sept?(ember)?|oct(ober)?|nov(ember)?|dec(ember)?)[\d ,./-]*\d",
    re.IGNORECASE,
)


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
    text = io.StringIO()
    csv.writer(text).writerow(columns)
    # Every name is quoted, since some spreadsheets split at semicolons too.
    rows = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    rows.writerows([_cell(getattr(game, name)) for name in columns] for game in games)
    # Without a byte order mark, Excel does not take the file for UTF-8.
    content = codecs.BOM_UTF8 + text.getvalue().encode()
    return file_response(Exported(content, "csv", f"{title or ''} results"))


def _cell(value: object) -> object:
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%dT%H:%M:%SZ}"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str) and (not value[0].isalpha() or _TRUTH_OR_DATE.fullmatch(value)):
        return f"'{value}"  # so that it is no formula, number or date
    return value
