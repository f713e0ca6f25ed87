"""What a caller can ask of a check."""

from typing import Annotated

from pydantic import AfterValidator, Field

from wordsearch.findings import FINDING_CODES, Severity, quoted
from wordsearch.limits import MAX_FORBIDDEN_WORDS
from wordsearch.schemas.fields import QueryGroup, ShortText
from wordsearch.toolkit.checking import Rules


def _between_commas(texts: list[str]) -> list[str]:
    return [item for text in texts for part in text.split(",") if (item := part.strip())]


def _known_codes(codes: list[str]) -> list[str]:
    if unknown := next((code for code in codes if code not in FINDING_CODES), None):
        raise ValueError(f"{quoted(unknown)} is no finding's code; expected one like word_repeated")
    return codes


Items = Annotated[list[ShortText], AfterValidator(_between_commas)]


class RulesQuery(QueryGroup):
    fail_on: Severity = "error"
    """The mildest severity that makes `passed` false."""
    ignore: Annotated[Items, AfterValidator(_known_codes)] = Field(default_factory=list)
    """A finding code to leave out. Repeat it, or use commas, for more."""
    allow: Items = Field(default_factory=list, max_length=MAX_FORBIDDEN_WORDS)
    """A word that may be rude, repeated or inside another. Repeat it, or use commas, for more."""

    def rules(self) -> Rules:
        return Rules(self.fail_on, frozenset(self.ignore), tuple(self.allow))
