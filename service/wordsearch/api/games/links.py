"""Play links: what their owner does with them, and what anyone who holds one may ask."""

from datetime import datetime
from typing import Annotated, Any

from fastapi import Body, Path, Query, Request, Response
from pydantic import ConfigDict, Field

from wordsearch.api.fields import FILE, CursorPage, ResponseBody
from wordsearch.api.problems import problems
from wordsearch.api.puzzles.schemas import PuzzleId
from wordsearch.api.responses import json_response
from wordsearch.api.routing import AppServices, OpenRoute, Owner, api_router, public_path
from wordsearch.application import play_links
from wordsearch.errors import InvalidRequest
from wordsearch.findings import Place
from wordsearch.schemas.fields import RequestBody
from wordsearch.storage.play_links import LinkRecord

router = api_router("Playing")
open_router = api_router("Playing", OpenRoute)

PlayId = Annotated[str, Path(description="As returned when the link was made.")]

# What the contract has said since release 1.0.0. The newer fields take their own defaults.
_NO_BODY: dict[str, Any] = {"default": {"allow_reveal": True, "allow_hints": True}}
_SVG = "image/svg+xml"
_MAX_URL_LENGTH = 500  # a longer one makes a code too dense to scan across a room


class PlayLinkInput(RequestBody):
    model_config = ConfigDict(json_schema_extra={"examples": [{"ask_name": True, "max_hints": 3}]})

    allow_reveal: bool = True
    """Whether players may show the solution."""
    allow_hints: bool = True
    """Whether players may ask where a word starts."""
    max_hints: int | None = Field(default=None, ge=0, lt=2**31)
    """The most hints in one game. By default there is no limit."""
    ask_name: bool = False
    """Whether a game needs a `player` name."""


class LinkRules(ResponseBody):
    play_id: str
    """Starts games, without a key."""
    allow_reveal: bool
    allow_hints: bool
    max_hints: int | None
    ask_name: bool


class PlayLink(LinkRules):
    url: str
    """The page on which anyone can play."""
    created_at: datetime


class PlayLinkList(ResponseBody):
    links: list[PlayLink]
    next_cursor: str | None
    """Null on the last page."""


class LinkPreview(LinkRules):
    """What a player needs to know before starting a game."""

    title: str | None
    language: str | None


class Access(ResponseBody):
    keys_required: bool
    """If false, anyone who can reach the service can read every puzzle, solution and result."""


@router.post(
    "/puzzles/{id}/links",
    summary="Make a play link",
    status_code=201,
    response_model=PlayLink,
    responses=problems(409),
)
def create_play_link(
    request: Request,
    services: AppServices,
    owner: Owner,
    puzzle_id: PuzzleId,
    body: Annotated[PlayLinkInput, Body(default_factory=PlayLinkInput, json_schema_extra=_NO_BODY)],
) -> Response:
    """Anyone who opens the link gets a game of their own, and never learns the puzzle's id.

    A temporary puzzle becomes permanent.
    """
    link = play_links.create(services, owner, puzzle_id, **body.model_dump())
    location = public_path(request, f"/play/{link.id}")
    return json_response(_link_object(request, link), 201, {"Location": location})


@router.get(
    "/puzzles/{id}/links", summary="List a puzzle's play links", response_model=PlayLinkList
)
def list_play_links(
    request: Request,
    services: AppServices,
    owner: Owner,
    puzzle_id: PuzzleId,
    page: Annotated[CursorPage, Query()],
) -> Response:
    """Newest first."""
    links, next_cursor = play_links.listed(services, owner, puzzle_id, page.paging())
    objects = [_link_object(request, link) for link in links]
    return json_response({"links": objects, "next_cursor": next_cursor})


@router.delete("/puzzles/{id}/links/{play_id}", summary="End a play link", status_code=204)
def delete_play_link(
    services: AppServices, owner: Owner, puzzle_id: PuzzleId, play_id: PlayId
) -> None:
    """The games that were started from it go with it."""
    play_links.delete(services, owner, puzzle_id, play_id)


@open_router.get("/links/{play_id}", summary="Look at a play link", response_model=LinkPreview)
def preview_play_link(services: AppServices, play_id: PlayId) -> Response:
    """Needs no key. A 404 means that the link was ended, or its puzzle deleted."""
    link, board = play_links.open_link(services, play_id)
    return json_response(_rules_object(link) | {"title": board.title, "language": board.language})


@open_router.get(
    "/links/{play_id}/qr",
    summary="Get a play link as a QR code",
    response_class=Response,
    responses={200: {"content": {_SVG: {"schema": FILE}}}},
)
def get_play_link_qr(
    request: Request,
    services: AppServices,
    play_id: PlayId,
    url: Annotated[
        str | None,
        Query(
            description="The link as players reach it, if a proxy hides that from the service.",
            pattern=r"^https?://[!-~]+$",
            max_length=_MAX_URL_LENGTH,
        ),
    ] = None,
) -> Response:
    """Needs no key, so that it can be the source of an image. The SVG scales to any size."""
    address = url or _page_url(request, play_id)
    if not address.endswith(f"/play/{play_id}") or len(address) > _MAX_URL_LENGTH:
        message = (
            f"That is not this link's address; expected at most {_MAX_URL_LENGTH} characters "
            "that end with /play/ and its play_id."
        )
        raise InvalidRequest.at("invalid_value", message, Place(parameter="url"))
    return Response(play_links.qr_code(services, play_id, address), media_type=_SVG)


@open_router.get("/access", summary="Does the service need keys?")
async def get_access(services: AppServices) -> Access:
    """Needs no key. Without keys, a link's rules protect nothing."""
    return Access(keys_required=bool(services.settings.api_keys))


def _page_url(request: Request, play_id: str) -> str:
    return f"{request.base_url}play/{play_id}"


def _rules_object(link: LinkRecord) -> dict[str, Any]:
    return {"play_id": link.id} | {name: getattr(link, name) for name in PlayLinkInput.model_fields}


def _link_object(request: Request, link: LinkRecord) -> dict[str, Any]:
    return _rules_object(link) | {"url": _page_url(request, link.id), "created_at": link.created_at}
