"""A request for a new puzzle."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    Field,
    StringConstraints,
    ValidationError,
    ValidationInfo,
    field_validator,
)

from wordsearch.core.grid import DIRECTIONS
from wordsearch.core.letters import Accents
from wordsearch.errors import InvalidRequest
from wordsearch.findings import NOWHERE, quoted
from wordsearch.formats.lists.pasted import ListSetting, take_settings
from wordsearch.generator.recipe import (
    DEFAULT_DICTIONARY,
    HIGHEST_LEVEL,
    Difficulty,
    Filler,
    MessageDirectionChoice,
    OnNoFit,
    Overlap,
    Recipe,
)
from wordsearch.limits import (
    HIGHEST_MAX_AXIS,
    MAX_FILTER_VALUES,
    MAX_FORBIDDEN_WORDS,
    MAX_GENERATED_WORDS,
    MAX_MESSAGE_LENGTH,
    MAX_SEED,
    MAX_WORD_LIST_LENGTH,
)
from wordsearch.schemas.checking import validated
from wordsearch.schemas.fields import AnyCaseDirection, Language, RequestBody, ShortText, plain_text

_Message = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=MAX_MESSAGE_LENGTH),
    AfterValidator(plain_text),
]


class GenerateRequest(RequestBody):
    """What puzzle to make. Every field is optional, and all words are normalised like answers."""

    words: list[ShortText] | None = Field(
        default=None, min_length=1, max_length=MAX_GENERATED_WORDS
    )
    """The words to hide. Without them, words are drawn from `dictionary`."""
    word_list: str | None = Field(default=None, max_length=MAX_WORD_LIST_LENGTH)
    """In place of `words`: a list as people paste it, with numbers, bullets or commas. A line such
    as `owl - it hoots` gives a word and its clue, and `# shape: heart` sets that field."""
    clues: dict[ShortText, ShortText] = Field(default={}, max_length=MAX_GENERATED_WORDS)
    """By word: what is shown in its place. With no other source of words, these are the words."""
    secret_words: list[ShortText] = Field(default=[], max_length=MAX_GENERATED_WORDS)
    """Words that are hidden but not listed. They may be among the other words, or extra."""
    dictionary: ShortText = DEFAULT_DICTIONARY
    """A name from `GET /v1/dictionaries`."""
    exclude: list[ShortText] = Field(default=[], max_length=MAX_FORBIDDEN_WORDS)
    """Words never to pick, such as those of last week's puzzle."""
    level: int | None = Field(default=None, ge=1, le=HIGHEST_LEVEL)
    """From 1, for a child who is learning to read, to 5. It sets the size, count, directions and
    vocabulary, unless they are given with a value other than their default."""
    count: int | None = Field(default=None, ge=1, le=MAX_GENERATED_WORDS)
    """How many words to draw: by default all of `words`, or 15 from the dictionary.
    Secret words come on top of these."""
    difficulty: Difficulty = "mixed"
    """Which words to draw: `easy` are long, `hard` short, and `mixed` a third of each class."""
    width: int | None = Field(default=None, ge=1, le=HIGHEST_MAX_AXIS)
    """Kept exactly, up to the service's limit (256 unless raised). By default, enough."""
    height: int | None = Field(default=None, ge=1, le=HIGHEST_MAX_AXIS)
    """Like `width`."""
    shape: ShortText | None = None
    """A name from `GET /v1/shapes`. The shape is stretched to the grid."""
    mask: list[ShortText] | None = Field(default=None, min_length=1, max_length=HIGHEST_MAX_AXIS)
    """A shape of your own: rows of `#` for a cell and `.` for a blank. It sets the size."""
    directions: list[AnyCaseDirection] = Field(
        default=list(DIRECTIONS), min_length=1, max_length=MAX_FILTER_VALUES
    )
    """The directions that words may run in."""
    overlap: Overlap = "allow"
    """Whether words cross: where it happens, as often as they can, or never."""
    filler: Filler = "language"
    """The other letters: as frequent as in the language, all equally, or only the words' own."""
    hidden_message: _Message | None = None
    """For the first leftover cells to spell: up to 4,096 letters. Punctuation, symbols and
    digits take no cell, but stay in the puzzle's `message_label`."""
    message_direction: MessageDirectionChoice = "ltr"
    """The way that the message runs along each row. `auto` follows its script."""
    exact_message: bool = False
    """Whether the message takes every leftover cell, so that there is no filler."""
    forbidden: list[ShortText] = Field(default=[], max_length=MAX_FORBIDDEN_WORDS)
    """Words to keep out of the grid, besides the built-in offensive ones."""
    on_no_fit: OnNoFit = "error"
    """For words that find no room: refuse with `words_do_not_fit`, or list them in `unplaced`."""
    seed: int | None = Field(default=None, ge=0, le=MAX_SEED)
    """The same request and seed give the same puzzle, within one release."""
    title: ShortText | None = None
    """By default a theme's title, or none."""
    language: Language | None = None
    """A tag such as `de`. It decides accents, the filler and the offensive words."""
    accents: Accents = "auto"
    """`auto` follows the custom of the language's printed puzzles."""
    digits: bool = False
    """Whether digits count as letters, for a number search."""

    @field_validator("word_list")
    @classmethod
    def _comes_alone(cls, word_list: str | None, others: ValidationInfo) -> str | None:
        if word_list is not None and others.data.get("words") is not None:
            words, settings = take_settings(word_list, NOWHERE)
            if settings and not words.strip():
                return word_list
            raise ValueError("There are both words and a word_list; expected one of them")
        return word_list

    def recipe(self, pointer: str = "") -> Recipe:
        """The recipe of this request, which stands at `pointer` within a larger body.

        Raises InvalidRequest for a faulty setting in its `word_list`.
        """
        recipe = Recipe(**vars(self), pointer=pointer)
        words, settings = take_settings(self.word_list or "", recipe.place("word_list"))
        if not settings:
            return recipe
        fields = fields_set_by(settings)
        has_other_words = self.words or "dictionary" in fields
        fields["word_list"] = None if has_other_words and not words.strip() else words
        return replace(recipe, **fields, places={each.name: each.place for each in settings})

    def as_sent(self) -> dict[str, Any]:
        """The fields that differ from their defaults, as JSON."""
        return self.model_dump(mode="json", exclude_defaults=True)


def fields_set_by(settings: Iterable[ListSetting]) -> dict[str, Any]:
    """The fields of a request that a list's own settings stand for. Raises InvalidRequest."""
    fields: dict[str, Any] = {}
    for each in settings:
        try:
            GenerateRequest.model_validate({each.name: each.value})
        except ValidationError as invalid:
            is_level = each.name == "level"
            reason = f"Expected 1 to {HIGHEST_LEVEL}" if is_level else invalid.errors()[0]["msg"]
            message = f"The {each.name} {quoted(str(each.value))} is invalid: {reason}."
            raise InvalidRequest.at("invalid_value", message, each.place) from None
        fields |= {each.name: each.value} | ({"mask": None} if each.name == "shape" else {})
    return fields


def recipe_of(fields: object) -> Recipe:
    """The recipe that these fields ask for. Raises InvalidRequest."""
    return validated(GenerateRequest, fields, "body").recipe()
