"""The query and the answer of the two routes that return occurrences."""

from functools import cached_property
from typing import Annotated

from pydantic import Field, StringConstraints

from wordsearch.api.fields import OffsetPage, ResponseBody
from wordsearch.api.findings import Finding
from wordsearch.api.schemas import Occurrence
from wordsearch.core.grid import Cell
from wordsearch.limits import HIGHEST_MAX_AXIS, MAX_FILTER_VALUES
from wordsearch.schemas.fields import AnyCaseDirection, ShortText
from wordsearch.toolkit import solving

RowCommaCol = Annotated[str, StringConstraints(pattern=r"^[0-9]{1,9}, ?[0-9]{1,9}$")]


class SolutionQuery(OffsetPage):
    word: list[ShortText] = Field(default_factory=list, max_length=MAX_FILTER_VALUES)
    """Only these words, spelled like answers."""
    direction: list[AnyCaseDirection] = Field(default_factory=list, max_length=MAX_FILTER_VALUES)
    """Only these directions."""
    start: list[Annotated[RowCommaCol, Field(examples=["1,5"])]] = Field(
        default_factory=list, max_length=MAX_FILTER_VALUES
    )
    """Only those that start at one of these cells, each as `row,col`."""
    endpoint: list[Annotated[RowCommaCol, Field(examples=["1,0"])]] = Field(
        default_factory=list, max_length=MAX_FILTER_VALUES
    )
    """Only those that end at one of these cells."""
    cell: list[Annotated[RowCommaCol, Field(examples=["1,3"])]] = Field(
        default_factory=list, max_length=MAX_FILTER_VALUES
    )
    """Only those that pass through one of these cells."""
    include_leftover: bool = False
    """Add `leftover`, for puzzles with a hidden message."""
    dictionary: ShortText | None = None
    """Also find every word of this dictionary, after the answers."""
    min_length: int = Field(default=3, ge=1, le=HIGHEST_MAX_AXIS)
    """The fewest letters of a word from the dictionary."""

    @cached_property
    def question(self) -> solving.Question:
        fields = self.model_dump()
        fields |= {name: _cells(fields[name]) for name in ("start", "endpoint", "cell")}
        return solving.Question(**fields)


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


def _cells(values: list[str]) -> list[Cell]:
    return [Cell(*map(int, value.split(","))) for value in values]
