"""Queries on one stored puzzle: its occurrences, and how often each word occurs."""

from typing import Annotated

import numpy as np
from fastapi import Query, Request, Response

from wordsearch.api.fields import OffsetPage
from wordsearch.api.occurrences import Solution, SolutionQuery
from wordsearch.api.puzzles.schemas import PuzzleId, WordCounts
from wordsearch.api.responses import json_response, written_json
from wordsearch.api.routing import AppServices, DirectRoute, Owner, api_router, services_of
from wordsearch.api.threads import in_thread
from wordsearch.application import puzzles

direct = api_router("Stored puzzles", DirectRoute)
router = api_router("Stored puzzles")


@direct.get(
    "/puzzles/{id}/occurrences", summary="Query a puzzle's occurrences", response_model=Solution
)
async def list_occurrences(
    request: Request, puzzle_id: PuzzleId, query: Annotated[SolutionQuery, Query()]
) -> Response:
    """The same filters and answer as `/v1/solve`."""
    asked = services_of(request), request.state.owner, puzzle_id, query.question
    return written_json(
        puzzles.query_at_once(*asked) or await in_thread(request, puzzles.query, *asked)
    )


@router.get("/puzzles/{id}/words", summary="Count a puzzle's words", response_model=WordCounts)
def list_words(
    services: AppServices,
    owner: Owner,
    puzzle_id: PuzzleId,
    page: Annotated[OffsetPage, Query()],
    found: Annotated[bool | None, Query(description="`false` lists the missing words.")] = None,
) -> Response:
    """The answers in their order, each with how often it occurs."""
    solved = puzzles.solved(services, puzzles.find(services, owner, puzzle_id))
    counts = solved.found.counts()
    chosen = np.arange(len(counts)) if found is None else np.flatnonzero((counts > 0) == found)
    shown = chosen[page.part]
    pairs = zip(solved.puzzle.words.take(shown), counts[shown].tolist(), strict=True)
    words = [
        {"word": word, "label": solved.puzzle.label(word), "count": count} for word, count in pairs
    ]
    next_offset = page.next_offset(len(shown), len(chosen))
    return json_response({"words": words, "total": len(chosen), "next_offset": next_offset})
