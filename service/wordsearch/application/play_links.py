"""Making, listing and ending the links that let anyone play a puzzle."""

from collections.abc import Callable

from wordsearch.application import puzzles
from wordsearch.application.boards import board_of, owned_board
from wordsearch.application.lanes import Result
from wordsearch.application.services import Services
from wordsearch.errors import NotFound
from wordsearch.game.board import Board
from wordsearch.storage import play_links, sample
from wordsearch.storage.paging import Paging
from wordsearch.storage.play_links import LinkRecord
from wordsearch.storage.puzzles import make_permanent
from wordsearch.storage.schema import new_id, now


async def create(
    services: Services,
    owner: str,
    puzzle_id: str,
    *,
    allow_reveal: bool,
    allow_hints: bool,
    ask_name: bool,
    max_hints: int | None,
) -> LinkRecord:
    """Sharing a temporary puzzle makes it permanent."""
    # A puzzle that can't be played is refused to its owner now, and not to each player later.
    await owned_board(services, owner, puzzle_id)
    link = LinkRecord(
        new_id(), owner, puzzle_id, now(), allow_reveal, allow_hints, ask_name, max_hints
    )

    def work() -> LinkRecord:
        with services.database.writing() as connection:
            if puzzle_id != sample.ID:
                record = puzzles.lock(connection, owner, puzzle_id)
                puzzles.check_not_replaced(record)
                make_permanent(connection, record)
            play_links.add(connection, link)
        return link

    return await services.pool.storage(work)


async def open_link(services: Services, play_id: str) -> tuple[LinkRecord, Board]:
    """Whoever holds a link's id may do this."""
    link = await services.pool.storage(find, services, play_id)
    return link, await board_of(services, link.owner, link.puzzle_id)


async def draw(services: Services, play_id: str, drawing: Callable[[], Result]) -> Result:
    """Make a picture of a link, such as its QR code, if the link exists."""
    await services.pool.storage(find, services, play_id)
    return await services.pool.light(drawing)


async def listed(
    services: Services,
    owner: str,
    puzzle_id: str,
    paging: Paging,
    present: Callable[[list[LinkRecord], str | None], Result],
) -> Result:
    """`present` is given a page of links and the next page's cursor."""

    def work() -> Result:
        puzzles.find(services, owner, puzzle_id)
        with services.database.reading() as connection:
            links, next_cursor = play_links.listed(connection, owner, puzzle_id, paging)
        return present(links, next_cursor)

    return await services.pool.storage(work)


async def delete(services: Services, owner: str, puzzle_id: str, play_id: str) -> None:
    def work() -> None:
        with services.database.writing() as connection:
            if not play_links.delete(connection, owner, puzzle_id, play_id):
                raise not_found()

    await services.pool.storage(work)


def find(services: Services, play_id: str) -> LinkRecord:
    with services.database.reading() as connection:
        link = play_links.find(connection, play_id)
    if link is None:
        raise not_found()
    return link


def not_found() -> NotFound:
    message = "There is no such play link. Its owner may have ended it, or deleted its puzzle."
    return NotFound.at("no_such_link", message)
