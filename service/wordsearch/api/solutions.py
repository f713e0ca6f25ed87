"""The query and the answer of the two routes that return occurrences."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated

from fastapi import Response
from pydantic import Field, StringConstraints

from wordsearch import findings
from wordsearch.api.fields import OffsetPage, ResponseBody, Text
from wordsearch.api.findings import Finding, finding_objects
from wordsearch.api.schemas import AnyCaseDirection, Occurrence
from wordsearch.api.writing import json_response, occurrence_objects
from wordsearch.application import solving
from wordsearch.application.services import Services
from wordsearch.core.grid import Cell
from wordsearch.limits import DEFAULT_PAGE_SIZE, HIGHEST_MAX_AXIS, MAX_FILTER_VALUES

RowCommaCol = Annotated[str, StringConstraints(pattern=r"^[0-9]{1,9}, ?[0-9]{1,9}$")]


class SolutionQuery(OffsetPage):
    word: list[Text] = Field(default_factory=list, max_length=MAX_FILTER_VALUES)
    """Only these words, spelled like answers."""
    direction: list[AnyCaseDirection] = Field(default_factory=list, max_length=MAX_FILTER_VALUES)
    """Only these directions."""
    start: list[RowCommaCol] = Field(default_factory=list, max_length=MAX_FILTER_VALUES)
    """Only those that start at one of these cells, each as `row,col`."""
    endpoint: list[RowCommaCol] = Field(default_factory=list, max_length=MAX_FILTER_VALUES)
    """Only those that end at one of these cells."""
    cell: list[RowCommaCol] = Field(default_factory=list, max_length=MAX_FILTER_VALUES)
    """Only those that pass through one of these cells."""
    include_leftover: bool = False
    """Add `leftover`, for puzzles with a hidden message."""
    dictionary: Text | None = None
    """Also find every word of this dictionary, after the answers."""
    min_length: int = Field(default=3, ge=1, le=HIGHEST_MAX_AXIS)
    """The fewest letters of a word from the dictionary."""

    @property
    def is_cheap(self) -> bool:
        """Whether answering adds little to the work of solving."""
        return self.dictionary is None and self.limit <= DEFAULT_PAGE_SIZE and len(self.cell) <= 4

    @cached_property
    def question(self) -> solving.Question:
        return solving.Question(
            offset=self.offset,
            limit=self.limit,
            word=self.word,
            direction=self.direction,
            start=_cells(self.start),
            endpoint=_cells(self.endpoint),
            cell=_cells(self.cell),
            include_leftover=self.include_leftover,
            dictionary=self.dictionary,
            min_length=self.min_length,
        )


class Solution(ResponseBody):
    """One page of a puzzle's occurrences."""

    width: int
    height: int
    total: int
    """How many occurrences pass the filters."""
    occurrences: list[Occurrence]
    """By the word's place in the list, then start row, start column and direction."""
    next_offset: int | None
    """Null on the last page."""
    missing: list[str]
    """The first 1,000 answers with no occurrence, whatever the filters."""
    missing_count: int
    warnings: list[Finding]
    leftover: str | None = None
    """With `include_leftover`: the letters that no answer covers, in reading order."""


def solution_response(
    services: Services,
    solved: solving.Solved,
    query: SolutionQuery,
    warnings: Iterable[findings.Finding] = (),
) -> Response:
    solution = solving.answer(services, solved, query.question)
    content = {
        "width": solved.puzzle.grid.width,
        "height": solved.puzzle.grid.height,
        "total": solution.total,
        "occurrences": occurrence_objects(solution.page),
        "next_offset": query.next_offset(len(solution.page), solution.total),
        "missing": solution.missing,
        "missing_count": solution.missing_count,
        "warnings": finding_objects(warnings),
    }
    if solution.leftover is not None:
        content["leftover"] = solution.leftover
    return json_response(content)


def _cells(values: list[str]) -> list[Cell]:
    return [Cell(*map(int, value.split(","))) for value in values]
