"""Making, listing and ending the links that let anyone play a puzzle."""

from wordsearch.application import puzzles
from wordsearch.application.boards import owned_board
from wordsearch.application.services import Services
from wordsearch.errors import NotFound
from wordsearch.findings import quoted
from wordsearch.storage import play_links
from wordsearch.storage.paging import Paging
from wordsearch.storage.play_links import LinkRecord
from wordsearch.storage.schema import new_id, now


async def create(
    services: Services, owner: str, puzzle_id: str, *, allow_reveal: bool, allow_hints: bool
) -> LinkRecord:
    # A puzzle that can't be played is refused to its owner now, and not to each player later.
    await owned_board(services, owner, puzzle_id)
    link = LinkRecord(new_id(), owner, puzzle_id, now(), allow_reveal, allow_hints)

    def store() -> LinkRecord:
        with services.database.writing() as connection:
            if not play_links.add(connection, link):
                raise NotFound("The puzzle has just been deleted.")
        return link

    return await services.pool.storage(store)


def find(services: Services, play_id: str) -> LinkRecord:
    with services.database.reading() as connection:
        link = play_links.find(connection, play_id)
    if link is None:
        raise _not_found(play_id)
    return link


async def listed(
    services: Services, owner: str, puzzle_id: str, paging: Paging
) -> tuple[list[LinkRecord], str | None]:
    def work() -> tuple[list[LinkRecord], str | None]:
        puzzles.find(services, owner, puzzle_id)
        with services.database.reading() as connection:
            return play_links.listed(connection, owner, puzzle_id, paging)

    return await services.pool.storage(work)


async def delete(services: Services, owner: str, puzzle_id: str, play_id: str) -> None:
    def work() -> None:
        with services.database.writing() as connection:
            if not play_links.delete(connection, owner, puzzle_id, play_id):
                raise _not_found(play_id)

    await services.pool.storage(work)


def _not_found(play_id: str) -> NotFound:
    return NotFound(f"There is no play link {quoted(play_id)}; it may have been ended.")
