"""Word lists by name: those that come with the service, and the operator's own."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from types import MappingProxyType
from typing import Literal

import numpy as np

from wordsearch.core.answers import Answers, spell_answers
from wordsearch.core.entries import TypedWords
from wordsearch.core.letters import LANGUAGE_TAG, Spelling
from wordsearch.core.wordlist import WordList
from wordsearch.errors import InvalidPuzzle
from wordsearch.findings import Report, quoted
from wordsearch.formats.encoding import decode
from wordsearch.limits import MAX_DICTIONARY_WORDS, MAX_TEXT_LENGTH, MIB

DictionaryKind = Literal["general", "theme", "custom"]

DATA = Path(__file__).parent / "data"

_MAX_FILE_BYTES = 128 * MIB
_MAX_THEME_WORDS = 1000
_SEPARATORS = ',;\t"'  # besides line breaks; they cover what a spreadsheet saves
_COMMENT = re.compile(r"^#.*", re.MULTILINE)
_HEADER = re.compile(r"#\s*(title|language|keep)\s*:(.*)", re.IGNORECASE)
_NAMED_FOR_A_LANGUAGE = re.compile(r"[a-z]{2}([-_][A-Z]{2})?")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_LIGATURES = frozenset("ẞŒÆ")


class UnusableDictionary(ValueError):
    """A file or folder of the operator's that can't serve as a dictionary."""


@dataclass(frozen=True)
class Dictionary:
    """A named word list. It is kept as typed, since each puzzle spells it by its own rules."""

    name: str
    title: str
    kind: DictionaryKind
    language: str | None
    text: str = field(repr=False)
    key_words: str = ""  # those that make the theme what it is, which no level leaves out

    def spelled(self, spelling: Spelling) -> Answers:
        """The distinct words under these rules. Entries that are not words are skipped."""
        return spell_answers(TypedWords(self.text, separators=_SEPARATORS), spelling)

    def spelled_key_words(self, spelling: Spelling) -> WordList:
        return replace(self, text=self.key_words).spelled(spelling).words

    @property
    def word_count(self) -> int:
        return self._summary[0]

    @property
    def is_theme(self) -> bool:
        """Whether the words are on one subject. An operator's list counts as one if it is short."""
        if self.kind == "custom":
            return self.word_count <= _MAX_THEME_WORDS
        return self.kind == "theme"

    @property
    def theme_title(self) -> str | None:
        """The title for a puzzle of these words. A list without a `# title:` line gives none."""
        return self.title if self.is_theme and self.title != self.name else None

    def relevant(self, spelling: Spelling) -> Spelling:
        """The rules without those that change none of these words, so puzzles share an index."""
        letters = self._summary[1]
        dotted_i = spelling.dotted_i and "I" in letters
        accented = {each for each in letters if not each.isascii()} | ({"İ"} if dotted_i else set())
        return replace(
            spelling,
            digits=spelling.digits and any(map(str.isdecimal, letters)),
            dotted_i=dotted_i,
            folds=spelling.folds if accented else "all",
            kept=spelling.kept & accented,
        )

    @cached_property
    def _summary(self) -> tuple[int, frozenset[str]]:
        """The number of words, and their letters, with nothing folded."""
        words = self.spelled(Spelling(digits=True, folds="none", kept=_LIGATURES)).words
        # Numbers are words only in a list of nothing else; beside words they are ranks or counts.
        is_digit = np.array([letter.isdecimal() for letter in words.alphabet])
        numbers = np.count_nonzero(np.logical_or.reduceat(is_digit[words.codes], words.starts[:-1]))
        return int(len(words) - numbers or numbers), frozenset(words.alphabet)


@cache
def built_in() -> Mapping[str, Dictionary]:
    """The general dictionaries and then the themes, by name."""
    folders: dict[DictionaryKind, str] = {"general": "general", "theme": "themes"}
    return MappingProxyType(
        {
            path.stem: _dictionary(path, kind, path.read_text("utf-8"))
            for kind, folder in folders.items()
            for path in sorted((DATA / folder).glob("*.txt"), key=lambda path: path.stem)
        }
    )


def familiar_english() -> list[str]:
    """Words that a child who is learning to read is likely to know."""
    return _COMMENT.sub("", (DATA / "familiar.txt").read_text("utf-8")).split()


def in_folder(folder: Path) -> Mapping[str, Dictionary]:
    """Each NAME.txt of the folder, by name. Raises UnusableDictionary, naming the file."""
    try:
        paths = [path for path in sorted(folder.iterdir()) if _is_word_list(path)]
        return {path.stem: _custom(path) for path in paths}
    except OSError as error:
        raise UnusableDictionary(f"{error.filename} can't be read: {error.strerror}.") from error


def _is_word_list(path: Path) -> bool:
    # macOS leaves a hidden "._NAME.txt" beside each file that it copies.
    return path.suffix.lower() == ".txt" and not path.name.startswith(".") and not path.is_dir()


def _custom(path: Path) -> Dictionary:
    if path.stat().st_size > _MAX_FILE_BYTES:
        raise UnusableDictionary(
            f"{path} is too large; expected {_MAX_FILE_BYTES // MIB} MiB at most."
        )
    text = _text_of(path)
    dictionary = _dictionary(path, "custom", text.replace("\r\n", "\n").replace("\r", "\n"))
    try:
        count = dictionary.word_count
    except InvalidPuzzle as error:
        raise UnusableDictionary(f"{path}: {error.detail}") from error
    if not 1 <= count <= MAX_DICTIONARY_WORDS:
        raise UnusableDictionary(
            f"{path} has {count:,} words; expected 1 to {MAX_DICTIONARY_WORDS:,}, one to a line."
        )
    return dictionary


def _text_of(path: Path) -> str:
    with suppress(InvalidPuzzle):
        text = decode(path.read_bytes(), None, Report()).rstrip("\0")
        if "\0" not in text:  # UTF-16 without its byte order mark passes for UTF-8
            return text
    raise UnusableDictionary(f"{path} is in an unknown encoding; save it as UTF-8.")


def _dictionary(path: Path, kind: DictionaryKind, text: str) -> Dictionary:
    """Lines that begin with # are comments, or headers such as `# title: Animals`."""
    headers = filter(None, map(_HEADER.match, _COMMENT.findall(text)))
    given = {header[1].lower(): header[2].strip() for header in headers}
    implied = path.stem if _NAMED_FOR_A_LANGUAGE.fullmatch(path.stem) else None
    language = given.get("language") or implied
    if language and not re.match(LANGUAGE_TAG, language):
        raise UnusableDictionary(
            f"{path} gives the language {quoted(language)}; expected a tag such as fr or pt-BR."
        )
    title = (
        " ".join(_CONTROL.sub(" ", given.get("title", "")).split())[:MAX_TEXT_LENGTH] or path.stem
    )
    words = _COMMENT.sub("", text)
    return Dictionary(path.stem, title, kind, language, words, key_words=given.get("keep", ""))
