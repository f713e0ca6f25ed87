"""The few words that a page adds to a puzzle. headings.toml has them for each language."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from wordsearch.printing.marks import TextStyle
from wordsearch.printing.typesetter import Typesetter

_SAME_AS = {"no": "nb", "zh-tw": "zh-hant", "zh-hk": "zh-hant", "zh-mo": "zh-hant"}


class Headings(NamedTuple):
    """An empty heading is left out. `{}` stands for a number, or for a list."""

    language: str = ""
    word_search: str = ""
    name: str = ""
    answers: str = ""
    find_words: str = ""
    solve_clues: str = ""
    directions: str = ""
    not_in_grid: str = ""
    words_to_find: str = ""
    secret_words: str = ""
    hidden_message: str = ""
    from_the_left: str = ""  # how to read the hidden message
    from_the_right: str = ""
    contents: str = ""
    how_to_play: str = ""
    instructions: str = ""

    @property
    def plain(self) -> TextStyle:
        return TextStyle(self.language)

    @property
    def bold(self) -> TextStyle:
        return TextStyle(self.language, bold=True)


@cache
def all_headings() -> dict[str, Headings]:
    tables = tomllib.loads(files(__package__).joinpath("headings.toml").read_text("utf-8"))
    return {language: Headings(language, **texts) for language, texts in tables.items()}


def headings_for(typesetter: Typesetter, *languages: str | None) -> Headings:
    """Those of the first language that has headings and a font for them, or else empty ones."""
    for language in filter(None, languages):
        parts = language.lower().replace("_", "-").split("-")
        for tag in ("-".join(parts[:2]), parts[0]):
            headings = all_headings().get(_SAME_AS.get(tag, tag))
            if headings and not typesetter.undrawable(" ".join(headings)):
                return headings
    return Headings()
