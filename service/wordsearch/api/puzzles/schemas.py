"""What the routes of stored puzzles take and return."""

from datetime import datetime
from typing import Annotated, Any

from fastapi import Path
from pydantic import AfterValidator, ConfigDict, Field, StringConstraints

from wordsearch.api.fields import ResponseBody, open_string
from wordsearch.api.findings import Finding
from wordsearch.api.schemas import Puzzle
from wordsearch.application.catalogue import StoreOptions
from wordsearch.formats.table import FORMAT_NAMES
from wordsearch.limits import MAX_TAG_LENGTH, MAX_TAGS
from wordsearch.schemas.fields import Language, QueryGroup, RequestBody, ShortText, plain_text
from wordsearch.schemas.generating import GenerateRequest
from wordsearch.schemas.printing import PrintSettings
from wordsearch.storage import sample
from wordsearch.storage.catalogue import PuzzleSearch

PuzzleId = Annotated[
    str,
    Path(
        alias="id",
        description="A stored puzzle's id, or `sample` for the built-in one.",
        openapi_examples={"sample": {"summary": "The sample", "value": sample.ID}},
    ),
]
NonEmptyText = Annotated[ShortText, Field(min_length=1)]
Tag = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TAG_LENGTH),
    AfterValidator(plain_text),
]


class StoreQuery(QueryGroup):
    reference: NonEmptyText | None = None
    """Your own unique name for it."""
    tag: list[Tag] = Field(default_factory=list, max_length=MAX_TAGS)
    """A tag to find it by. Repeat it for more."""
    temporary: bool = False
    """Leave it unlisted, and let it be pruned once it has no games."""
    replaces: NonEmptyText | None = None
    """The id of a puzzle that this one corrects."""

    def options(self) -> StoreOptions:
        return StoreOptions(self.reference, tuple(self.tag), self.temporary, self.replaces)


class SearchQuery(QueryGroup):
    reference: NonEmptyText | None = None
    """Only the one so named."""
    tag: list[Tag] = Field(default_factory=list, max_length=MAX_TAGS)
    """Only those with this tag, in any case. If it is repeated, those with all of them."""
    language: Language | None = None
    """Only those in this language. `pt` also finds `pt-BR`."""
    word: ShortText | None = None
    """Only those with this word, spelled like an answer."""
    q: ShortText | None = None
    """Only those whose title, reference or book's title contains this, in any case."""
    collapse_sets: bool = False
    """Of each set, list only the first puzzle that passes the filters."""

    def search(self) -> PuzzleSearch:
        return PuzzleSearch(
            self.reference, tuple(self.tag), self.language, self.word, self.q, self.collapse_sets
        )


def _is_false(temporary: bool) -> bool:
    if temporary:
        raise ValueError("A puzzle can be temporary only from when it is stored; expected false")
    return temporary


class PuzzleChange(RequestBody):
    """A field that is left out stays as it is."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"tags": ["animals", "year 3"]}]})

    tags: list[Tag] | None = Field(default=None, max_length=MAX_TAGS)
    """These replace all of its tags."""
    temporary: Annotated[bool, AfterValidator(_is_false)] | None = None
    """`false` makes a temporary puzzle permanent. The reverse is not possible."""


class PuzzleRequest(RequestBody):
    """How a puzzle was made, and how it is printed."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"generate": {"words": ["cat", "dog"], "seed": 1}}]}
    )

    generate: GenerateRequest
    print: PrintSettings = PrintSettings()


class StoredRequest(ResponseBody):
    generate: dict[str, Any]
    """A body for `/v1/generate`."""
    print: dict[str, Any]
    is_stored: bool
    """If not, `generate` asks for a puzzle like this one, as far as the puzzle shows that."""


class CatalogueEntry(ResponseBody):
    id: str
    reference: str | None
    created_at: datetime
    tags: list[str]
    temporary: bool
    """Whether it is unlisted and may be pruned."""
    replaced_by: str | None
    """The id of the puzzle that corrects this one."""
    set_id: str | None
    """The set that it belongs to."""


class StoredPuzzle(CatalogueEntry):
    format: Annotated[str, open_string("What the puzzle was sent as.", FORMAT_NAMES)]
    puzzle: Puzzle
    total: int
    """How many occurrences it has."""
    missing_count: int
    """How many of its answers have none."""


class NewPuzzle(StoredPuzzle):
    warnings: list[Finding]


class PuzzleSummary(CatalogueEntry):
    title: str | None
    language: str | None
    width: int
    height: int
    word_count: int
    set_title: str | None
    """The title of the book that it belongs to."""
    set_size: int | None
    """How many puzzles its set has."""


class PuzzleList(ResponseBody):
    puzzles: list[PuzzleSummary]
    next_cursor: str | None
    """Null on the last page."""


class TagCount(ResponseBody):
    tag: str
    count: int
    """How many listed puzzles have it."""


class TagList(ResponseBody):
    tags: list[TagCount]


class WordCount(ResponseBody):
    word: str
    label: str
    """How to show the word: as it was typed, where more than case differs."""
    count: int


class WordCounts(ResponseBody):
    words: list[WordCount]
    total: int
    next_offset: int | None
