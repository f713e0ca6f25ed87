"""Listing and searching an owner's puzzles. Temporary and replaced ones are left out."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import orjson
from sqlalchemy import ColumnElement, Connection, exists, false, func, select

from wordsearch.storage import puzzles, search_terms
from wordsearch.storage.paging import AnyQuery, Paging, cut_page, from_cursor
from wordsearch.storage.puzzles import PuzzleRecord
from wordsearch.storage.search_index import as_lines, long_word_lists, terms

_puzzle = puzzles.table.c
_IS_LISTED = (_puzzle.temporary == false()) & _puzzle.replaced_by.is_(None)
# Made once, since an alias takes longer to make than a query takes to run.
_other_terms = terms.alias("other_terms")
_others = puzzles.table.alias("others")
_IS_FIRST_OF_ITS_SET = ~exists().where(
    _others.c.set_id == _puzzle.set_id, _others.c.set_position < _puzzle.set_position
)


@dataclass(frozen=True, slots=True)
class Search:
    """A puzzle is found if it passes every filter that is given."""

    reference: str | None = None
    tags: tuple[str, ...] = ()
    language: str | None = None
    word: str | None = None  # as typed
    text: str | None = None  # a part of the title or of the reference
    collapse_sets: bool = False  # the first puzzle of a set stands for it


def search(
    connection: Connection, owner: str, wanted: Search, paging: Paging
) -> tuple[list[PuzzleRecord], str | None]:
    """One page, newest first, and the next page's cursor."""
    queries = _queries(connection, owner, wanted, paging)
    rows = {row.id: row for query in queries for row in connection.execute(query)}
    merged = sorted(rows.values(), key=lambda row: (row.created_at, row.id), reverse=True)
    page, next_cursor = cut_page(merged, paging)
    return [puzzles.record_of(row) for row in page], next_cursor


def tag_counts(connection: Connection, owner: str) -> list[tuple[str, int]]:
    """Each tag in its most common spelling, with how many puzzles have it: the most used first."""
    query = select(_puzzle.tags, func.count()).where(_puzzle.owner == owner, _IS_LISTED)
    typed: Counter[str] = Counter()
    for tags, count in connection.execute(query.group_by(_puzzle.tags)):
        typed.update(dict.fromkeys(orjson.loads(tags), count))
    spelling: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for tag, count in _most_used_first(typed):
        counts[spelling.setdefault(search_terms.caseless(tag), tag)] += count
    return _most_used_first(counts)


def ids_in_set(connection: Connection, owner: str, set_id: str) -> list[str]:
    query = select(_puzzle.id).where(_puzzle.set_id == set_id, _puzzle.owner == owner)
    return list(connection.scalars(query.order_by(_puzzle.set_position)))


def _queries(
    connection: Connection, owner: str, wanted: Search, paging: Paging
) -> Iterator[AnyQuery]:
    """Queries whose rows together hold the page. Each follows one index, in the list's order."""
    query = puzzles.RECORDS.where(_puzzle.owner == owner, *_column_filters(connection, wanted))
    required = [search_terms.tag_term(owner, tag) for tag in wanted.tags]
    if wanted.language:
        required.append(search_terms.language_terms(owner, wanted.language)[-1])

    def having_terms(first: int, *others: int) -> AnyQuery:
        joined = query.join(terms).where(terms.c.term == first, *map(_has_term, others))
        return from_cursor(joined, terms.c.created_at, terms.c.puzzle_id, paging)

    if wanted.word:
        for word in search_terms.spellings_of(wanted.word):
            yield having_terms(search_terms.word_term(owner, word), *required)
            in_long_list = exists().where(
                long_word_lists.c.puzzle_id == _puzzle.id,
                _contains(connection, long_word_lists.c.words, as_lines([word])),
            )
            yield having_terms(search_terms.long_list_term(owner), *required).where(in_long_list)
    elif required:
        yield having_terms(*required)
    else:
        yield from_cursor(query.where(_IS_LISTED), _puzzle.created_at, _puzzle.id, paging)


def _column_filters(connection: Connection, wanted: Search) -> Iterator[ColumnElement[bool]]:
    if wanted.reference is not None:
        yield puzzles.has_reference(wanted.reference)
    if wanted.text:
        yield _contains(connection, _puzzle.search_text, search_terms.folded(wanted.text))
    if wanted.collapse_sets:
        yield _IS_FIRST_OF_ITS_SET


def _has_term(term: int) -> ColumnElement[bool]:
    return exists().where(_other_terms.c.puzzle_id == _puzzle.id, _other_terms.c.term == term)


def _contains(connection: Connection, text: ColumnElement[str], part: str) -> ColumnElement[bool]:
    """Unlike LIKE, this has no wildcards, and treats case alike in both databases."""
    position = func.instr if connection.dialect.name == "sqlite" else func.strpos
    return position(text, part) > 0


def _most_used_first(counts: Counter[str]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0].casefold(), item[0]))
