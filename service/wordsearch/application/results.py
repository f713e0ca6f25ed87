"""The results of a link's games, for the puzzle's owner."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from wordsearch.application import play_links, puzzles
from wordsearch.application.services import Services
from wordsearch.game.board import Board
from wordsearch.game.results import GameProgress, GameResult, WordResults, word_results
from wordsearch.storage import games
from wordsearch.storage.paging import Paging
from wordsearch.storage.play_links import LinkRecord
from wordsearch.storage.play_links import find as find_link

_BYTES_OF_A_RESULT = 80  # in a spreadsheet


@dataclass(frozen=True, slots=True)
class _OpenLink:
    """The boards that results need, got beforehand since making one takes another lane."""

    board: Board  # the one that new games get
    boards: dict[str, Board]  # by puzzle id: that one, and those of games from before a correction

    def known(self, all_games: Iterable[GameProgress]) -> Iterator[GameProgress]:
        """Leaves out a game on a correction that came just now. The next request has it."""
        return (game for game in all_games if game.puzzle_id in self.boards)

    def results(self, all_games: Iterable[GameProgress]) -> Iterator[GameResult]:
        return (GameResult.of(self.boards[each.puzzle_id], each) for each in self.known(all_games))


def page_of_games(
    services: Services, owner: str, puzzle_id: str, play_id: str, paging: Paging
) -> tuple[list[GameResult], str | None]:
    """A page of results, newest first, and the next page's cursor."""
    link = _open(services, owner, puzzle_id, play_id)
    with services.reading() as connection:
        page, next_cursor = games.page_from_link(connection, play_id, paging)
    return list(link.results(page)), next_cursor


def all_games(
    services: Services, owner: str, puzzle_id: str, play_id: str
) -> tuple[list[GameResult], str | None]:
    """Every result, newest first, and the puzzle's title."""
    link = _open(services, owner, puzzle_id, play_id)
    with _all_from_link(services, play_id) as played:
        results = list(link.results(played))
    services.lanes.enter_for_one_pass(_BYTES_OF_A_RESULT * len(results))
    return results, link.board.title


def by_word(services: Services, owner: str, puzzle_id: str, play_id: str) -> WordResults:
    link = _open(services, owner, puzzle_id, play_id)
    with _all_from_link(services, play_id) as played:
        return word_results(link.board, link.known(played), link.boards)


@contextmanager
def _all_from_link(services: Services, play_id: str) -> Iterator[Iterable[GameProgress]]:
    """A full link takes seconds to read, so it gets only one place in the database's lane."""
    with services.lanes.alone_with(("results", play_id)), services.reading() as connection:
        yield games.all_from_link(connection, play_id)


def _open(services: Services, owner: str, puzzle_id: str, play_id: str) -> _OpenLink:
    link = _owned_link(services, owner, puzzle_id, play_id)
    with services.reading() as connection:
        played = {link.puzzle_id, *games.puzzles_played_from_link(connection, play_id)}
    boards = {each: puzzles.board_of(services, owner, each) for each in played}
    return _OpenLink(boards[link.puzzle_id], boards)


def _owned_link(services: Services, owner: str, puzzle_id: str, play_id: str) -> LinkRecord:
    """The link of this puzzle or of a correction of it, so that an open results page goes on."""
    with services.reading() as connection:
        link = find_link(connection, play_id)
    record = puzzles.find(services, owner, puzzle_id)
    while link and link.puzzle_id != record.id and record.replaced_by:
        record = puzzles.find(services, owner, record.replaced_by)
    if link is None or (link.owner, link.puzzle_id) != (owner, record.id):
        raise play_links.not_found()
    return link
