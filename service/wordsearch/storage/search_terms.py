"""What a search compares, worked out in Python so that both databases give the same results.

The results of `folded` and of the `*_term` functions are stored. Changing one of them takes a
migration that indexes every puzzle again.
"""

import hashlib
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import regex

from wordsearch.core.answers import spell_answers
from wordsearch.core.entries import TypedWords
from wordsearch.core.graphemes import graphemes
from wordsearch.core.letters import Spelling
from wordsearch.errors import InvalidRequest
from wordsearch.findings import Place, Report
from wordsearch.limits import HIGHEST_MAX_AXIS

# Capitals are often written without their accents, as in Greek and French. In other scripts a mark
# is a vowel or makes another letter, so it stays.
_ACCENTS = regex.compile(r"(?<=[\p{Latin}\p{Greek}])\p{Mn}+")
_MOST_LETTERS_TO_COMBINE = 4


def caseless(text: str) -> str:
    """The same for texts that differ only in case, in spacing or in their Unicode form."""
    lower = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", text).casefold())
    # Turkish pairs I with a dotless i, and a dotted capital with i, so all four count as one.
    return " ".join(lower.replace("i\u0307", "i").replace("\u0131", "i").split())


def folded(text: str) -> str:
    """The text as `q` compares it: caseless, and without Latin or Greek accents."""
    apart = unicodedata.normalize("NFD", caseless(text))
    return unicodedata.normalize("NFC", _ACCENTS.sub("", apart))


def searchable_text(title: str | None, reference: str | None) -> str:
    """What `q` is looked for in. No query has a line break, so none matches across the two."""
    return f"{folded(title or '')}\n{folded(reference or '')}"


def tag_term(owner: str, tag: str) -> int:
    return _term(owner, "tag", caseless(tag))


def word_term(owner: str, word: str) -> int:
    return _term(owner, "word", word)


def long_list_term(owner: str) -> int:
    """Stands for all the words of a puzzle that has too many to index one by one."""
    return _term(owner, "long list", "")


def language_terms(owner: str, language: str) -> list[int]:
    """From the broadest tag to the whole one: `pt-BR` is found as `pt` and as `pt-br`."""
    parts = language.lower().replace("_", "-").split("-")
    return [_term(owner, "language", "-".join(parts[: last + 1])) for last in range(len(parts))]


def spellings_of(typed: str) -> list[str]:
    """The answers that a typed word may have become. Raises InvalidRequest if it is no word.

    That depends on the puzzle: "año" is AÑO in a grid that has an Ñ, and ANO in any other.
    """
    word = TypedWords.of([typed], lambda _index: Place(parameter="word"))
    answers: set[str] = set()
    for spelling in _possible_rules(typed):
        report = Report()
        answers.update(spell_answers(word, spelling, report, HIGHEST_MAX_AXIS).words)
        if report.errors:
            raise InvalidRequest.of(report.errors.listed())
    return sorted(answers)


def _possible_rules(typed: str) -> Iterator[Spelling]:
    """Rules that keep each subset of the word's accented letters; if it has many, all or none."""
    for dotted_i in (False, True) if "i" in typed else (False,):
        rules = Spelling(digits=True, dotted_i=dotted_i)
        letters = filter(None, map(rules.letter, graphemes(typed)))
        accented = {each.upper for each in letters if rules.in_answer(each) != (each.upper,)}
        count = len(accented)
        for size in range(count + 1) if count <= _MOST_LETTERS_TO_COMBINE else (0, count):
            for kept in combinations(accented, size):
                yield replace(rules, kept=frozenset(kept))


def _term(owner: str, kind: str, text: str) -> int:
    """A 64-bit hash: it keeps the index small, and a word can be too long for PostgreSQL's."""
    digest = hashlib.blake2b(f"{owner}\n{kind}\n{text}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)
