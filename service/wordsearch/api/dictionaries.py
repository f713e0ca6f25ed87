"""Dictionaries."""

from typing import Annotated, get_args

from fastapi import Query

from wordsearch.api.fields import OffsetPage, ResponseBody, open_string
from wordsearch.api.routing import AppServices, api_router
from wordsearch.application import generating
from wordsearch.words.dictionaries import DictionaryKind

router = api_router("Dictionaries")


class Dictionary(ResponseBody):
    name: str
    """What to send as `dictionary`."""
    title: str
    kind: Annotated[
        str, open_string("`custom` ones are the operator's own.", get_args(DictionaryKind))
    ]
    language: str | None
    word_count: int
    is_theme: bool
    """Whether it suits a themed puzzle: a built-in theme, or the operator's list of up to 1,000."""


class DictionaryList(ResponseBody):
    dictionaries: list[Dictionary]
    total: int
    next_offset: int | None


@router.get("/dictionaries", summary="List the dictionaries")
def list_dictionaries(
    services: AppServices, page: Annotated[OffsetPage, Query()]
) -> DictionaryList:
    """The word lists that a grid can be searched for, and that a new puzzle can draw from."""
    every = generating.dictionaries(services)
    shown = every[page.part]
    return DictionaryList(
        dictionaries=[Dictionary.model_validate(each) for each in shown],
        total=len(every),
        next_offset=page.next_offset(len(shown), len(every)),
    )
