"""Making, listing and ending the links that let anyone play a puzzle."""

import io

import segno

from wordsearch.application import puzzles
from wordsearch.application.services import Services
from wordsearch.application.turns import Caller
from wordsearch.errors import NotFound
from wordsearch.game.board import Board
from wordsearch.storage import play_links, sample
from wordsearch.storage.paging import Paging
from wordsearch.storage.play_links import LinkRecord
from wordsearch.storage.puzzles import make_permanent
from wordsearch.storage.schema import new_id, now


def create(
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
    puzzles.board_of(services, owner, puzzles.find(services, owner, puzzle_id).id)
    link = LinkRecord(
        new_id(), owner, puzzle_id, now(), allow_reveal, allow_hints, ask_name, max_hints
    )
    with services.writing(puzzle_id) as connection:
        if puzzle_id != sample.ID:
            record = puzzles.lock(connection, owner, puzzle_id)
            puzzles.check_not_replaced(record)
            make_permanent(connection, record)
        play_links.add(connection, link)
    return link


def follow(services: Services, play_id: str) -> LinkRecord:
    """The link, for whoever holds its id. The rest of the request counts under it."""
    with services.reading() as connection:
        link = play_links.find(connection, play_id)
    if link is None:
        raise not_found()
    Caller.current().share = link.id
    return link


def open_link(services: Services, play_id: str) -> tuple[LinkRecord, Board]:
    link = follow(services, play_id)
    return link, puzzles.board_of(services, link.owner, link.puzzle_id)


def qr_code(services: Services, play_id: str, address: str) -> bytes:
    """The link's address as an SVG, if the link exists."""
    follow(services, play_id)
    services.lanes.enter_for_bytes(len(address))
    svg = io.BytesIO()
    segno.make_qr(address, error="m").save(svg, kind="svg", light="white", omitsize=True)
    return svg.getvalue()


def listed(
    services: Services, owner: str, puzzle_id: str, paging: Paging
) -> tuple[list[LinkRecord], str | None]:
    """A page of links, and the next page's cursor."""
    puzzles.find(services, owner, puzzle_id)
    with services.reading() as connection:
        return play_links.listed(connection, owner, puzzle_id, paging)


def delete(services: Services, owner: str, puzzle_id: str, play_id: str) -> None:
    with puzzles.changing_catalogue(services, owner) as connection:
        if not play_links.delete(connection, owner, puzzle_id, play_id):
            raise not_found()


def not_found() -> NotFound:
    message = "There is no such play link. Its owner may have ended it, or deleted its puzzle."
    return NotFound.at("no_such_link", message)
