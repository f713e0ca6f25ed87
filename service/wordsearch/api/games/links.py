"""Play links, which a puzzle's owner hands out."""

from datetime import datetime
from typing import Annotated, Any

from fastapi import Path, Query, Request, Response

from wordsearch.api.fields import CursorPage, RequestBody, ResponseBody
from wordsearch.api.puzzles import PuzzleId
from wordsearch.api.responses import json_response
from wordsearch.api.routing import AppServices, Owner, api_router, public_path
from wordsearch.application import play_links
from wordsearch.storage.play_links import LinkRecord

router = api_router("Playing")


class PlayLinkInput(RequestBody):
    allow_reveal: bool = True
    """Whether players may show the solution."""
    allow_hints: bool = True
    """Whether players may ask where a word starts."""


class PlayLink(ResponseBody):
    play_id: str
    """Starts games, without a key."""
    url: str
    """The page on which anyone can play."""
    allow_reveal: bool
    allow_hints: bool
    created_at: datetime


class PlayLinkList(ResponseBody):
    links: list[PlayLink]
    next_cursor: str | None
    """Null on the last page."""


@router.post(
    "/puzzles/{id}/links", summary="Make a play link", status_code=201, response_model=PlayLink
)
async def create_play_link(
    request: Request,
    services: AppServices,
    owner: Owner,
    puzzle_id: PuzzleId,
    body: PlayLinkInput = PlayLinkInput(),  # noqa: B008
) -> Response:
    """Anyone who opens the link gets a game of their own, and never learns the puzzle's id."""
    link = await play_links.create(services, owner, puzzle_id, **body.model_dump())
    location = public_path(request, f"/play/{link.id}")
    return json_response(_link_object(request, link), 201, {"Location": location})


@router.get(
    "/puzzles/{id}/links", summary="List a puzzle's play links", response_model=PlayLinkList
)
async def list_play_links(
    request: Request,
    services: AppServices,
    owner: Owner,
    puzzle_id: PuzzleId,
    page: Annotated[CursorPage, Query()],
) -> Response:
    """Newest first."""
    links, next_cursor = await play_links.listed(services, owner, puzzle_id, page.paging())
    objects = [_link_object(request, link) for link in links]
    return json_response({"links": objects, "next_cursor": next_cursor})


@router.delete("/puzzles/{id}/links/{play_id}", summary="End a play link", status_code=204)
async def delete_play_link(
    services: AppServices,
    owner: Owner,
    puzzle_id: PuzzleId,
    play_id: Annotated[str, Path(description="As returned when the link was made.")],
) -> None:
    """The games that were started from it go with it."""
    await play_links.delete(services, owner, puzzle_id, play_id)


def _link_object(request: Request, link: LinkRecord) -> dict[str, Any]:
    return {
        "play_id": link.id,
        "url": f"{request.base_url}play/{link.id}",
        "allow_reveal": link.allow_reveal,
        "allow_hints": link.allow_hints,
        "created_at": link.created_at,
    }
