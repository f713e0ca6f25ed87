"""The results of a link's games, for the puzzle's owner."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from wordsearch.application import play_links, puzzles
from wordsearch.application.boards import board_of
from wordsearch.application.lanes import Lane, Result
from wordsearch.application.services import Services
from wordsearch.game.board import Board
from wordsearch.game.results import GameResult, Progress, WordResults, word_results
from wordsearch.storage import games
from wordsearch.storage.paging import Paging
from wordsearch.storage.play_links import LinkRecord
from wordsearch.storage.play_links import find as find_link

_FEW_WORDS = 50_000  # in all of a link's games together; more are read in the heavy lane


@dataclass(frozen=True, slots=True)
class _OpenLink:
    """What reading the results needs, got beforehand since a board may take another lane."""

    board: Board  # the one that new games get
    boards: dict[str, Board]  # by puzzle id: that one, and those of games from before a correction
    lane: Lane

    def known(self, all_games: Iterable[Progress]) -> Iterator[Progress]:
        """Leaves out a game on a correction that came just now. The next request has it."""
        return (game for game in all_games if game.puzzle_id in self.boards)

    def results(self, all_games: Iterable[Progress]) -> Iterator[GameResult]:
        return (GameResult.of(self.boards[each.puzzle_id], each) for each in self.known(all_games))


async def page_of_games(
    services: Services,
    owner: str,
    puzzle_id: str,
    play_id: str,
    paging: Paging,
    present: Callable[[list[GameResult], str | None], Result],
) -> Result:
    """`present` is given a page of results, newest first, and the next page's cursor."""
    link = await _open(services, owner, puzzle_id, play_id)

    def work() -> Result:
        with services.database.reading() as connection:
            page, next_cursor = games.page_from_link(connection, play_id, paging)
        return present(list(link.results(page)), next_cursor)

    return await link.lane(work)


async def all_games(
    services: Services,
    owner: str,
    puzzle_id: str,
    play_id: str,
    present: Callable[[Iterable[GameResult], str | None], Result],
) -> Result:
    """`present` is given every result, newest first, and the puzzle's title."""
    link = await _open(services, owner, puzzle_id, play_id)

    def work() -> Result:
        with services.database.reading() as connection:
            return present(link.results(games.all_from_link(connection, play_id)), link.board.title)

    return await link.lane(work)


async def by_word(services: Services, owner: str, puzzle_id: str, play_id: str) -> WordResults:
    link = await _open(services, owner, puzzle_id, play_id)

    def work() -> WordResults:
        with services.database.reading() as connection:
            played = link.known(games.all_from_link(connection, play_id))
            return word_results(link.board, played, link.boards)

    return await link.lane(work)


async def _open(services: Services, owner: str, puzzle_id: str, play_id: str) -> _OpenLink:
    def look_up() -> tuple[LinkRecord, dict[str, int]]:
        link = _owned_link(services, owner, puzzle_id, play_id)
        with services.database.reading() as connection:
            return link, games.puzzles_played_from_link(connection, play_id)

    link, game_counts = await services.pool.storage(look_up)
    boards = {it: await board_of(services, owner, it) for it in {link.puzzle_id, *game_counts}}
    words = sum(count * len(boards[it].entries) for it, count in game_counts.items())
    lane = services.pool.storage if words <= _FEW_WORDS else services.pool.heavy
    return _OpenLink(boards[link.puzzle_id], boards, lane)


def _owned_link(services: Services, owner: str, puzzle_id: str, play_id: str) -> LinkRecord:
    """The link of this puzzle or of a correction of it, so that an open results page goes on."""
    with services.database.reading() as connection:
        link = find_link(connection, play_id)
    record = puzzles.find(services, owner, puzzle_id)
    while link and link.puzzle_id != record.id and record.replaced_by:
        record = puzzles.find(services, owner, record.replaced_by)
    if link is None or (link.owner, link.puzzle_id) != (owner, record.id):
        raise play_links.not_found()
    return link
