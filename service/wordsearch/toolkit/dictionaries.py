"""The service's word lists, spelled and indexed once for all the requests that use them."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from wordsearch.core.answers import Answers, spell_answers
from wordsearch.core.entries import TypedWords
from wordsearch.core.graphemes import graphemes
from wordsearch.core.letters import Spelling
from wordsearch.core.puzzle import Puzzle
from wordsearch.core.trie import Index
from wordsearch.errors import InvalidRequest
from wordsearch.findings import Place, quoted
from wordsearch.toolkit.cache import Cache
from wordsearch.words.dictionaries import Dictionary, built_in, in_folder
from wordsearch.words.offensive import offensive_words


@dataclass(frozen=True, slots=True)
class IndexedWords:
    answers: Answers
    index: Index


class Dictionaries:
    def __init__(self, folder: Path | None, cache: Cache) -> None:
        self.by_name: Mapping[str, Dictionary] = {
            **built_in(),
            **(in_folder(folder) if folder else {}),
        }
        self._cache = cache
        self._building = {name: threading.Lock() for name in self.by_name}

    def named(self, name: str, place: Place) -> Dictionary:
        """The dictionary of that name. `place` is where the caller asked for it."""
        if name not in self.by_name:
            message = f"There is no dictionary {quoted(name)}; GET /v1/dictionaries lists them."
            raise InvalidRequest.at("unknown_dictionary", message, place)
        return self.by_name[name]

    def indexed(self, dictionary: Dictionary, spelling: Spelling) -> IndexedWords:
        """One index serves all spellings that differ only in letters that the dictionary lacks."""
        rules = dictionary.relevant(spelling)
        key = ("dictionary", dictionary.name, rules)

        def make() -> IndexedWords:
            answers = dictionary.spelled(rules)
            labels = dict(answers.labels)  # made now, so that the cache counts them
            return IndexedWords(replace(answers, labels=labels), Index.of(answers.words))

        indexed: IndexedWords | None = self._cache.get(key)
        if indexed:
            return indexed
        with self._building[dictionary.name]:  # requests that come at once share one build
            return self._cache.get_or_make(key, make)

    def offensive(self, puzzle: Puzzle) -> Index | None:
        """The offensive words of the puzzle's language or script, if any are known."""
        typed, spelling = offensive_words(puzzle.language, puzzle.grid.alphabet), puzzle.spelling
        if spelling.kept:  # a grid can have thousands, and the cache doesn't weigh its keys
            letters = filter(None, map(spelling.letter, set(graphemes(" ".join(typed)))))
            spelling = replace(spelling, kept=spelling.kept & {each.upper for each in letters})

        def make() -> Index:
            return Index.of(spell_answers(TypedWords.of(typed), spelling).words)

        return self._cache.get_or_make(("offensive", typed, spelling), make) if typed else None
