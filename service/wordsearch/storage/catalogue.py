"""Listing and searching an owner's puzzles. Temporary and replaced ones are left out."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import orjson
from sqlalchemy import ColumnElement, Connection, FromClause, exists, false, func, select

from wordsearch.storage import puzzles, search_terms, sets
from wordsearch.storage.paging import AnyQuery, Paging, cut_page, from_cursor
from wordsearch.storage.puzzles import PuzzleRecord
from wordsearch.storage.schema import digest
from wordsearch.storage.search_index import as_lines, long_word_lists, terms

_puzzle = puzzles.table.c
_IS_LISTED = (_puzzle.temporary == false()) & _puzzle.replaced_by.is_(None)
# Made once, since an alias takes longer to make than a query takes to run.
_other_terms = terms.alias("other_terms")
_others = puzzles.table.alias("others")


@dataclass(frozen=True, slots=True)
class PuzzleSearch:
    """A puzzle is found if it passes every filter that is given."""

    reference: str | None = None
    tags: tuple[str, ...] = ()
    language: str | None = None
    word: str | None = None  # as typed
    text: str | None = None  # a part of the title, of the reference, or of the set's title
    collapse_sets: bool = False  # of a set, only the first puzzle that passes


def search(
    connection: Connection, owner: str, wanted: PuzzleSearch, paging: Paging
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


def _queries(
    connection: Connection, owner: str, wanted: PuzzleSearch, paging: Paging
) -> Iterator[AnyQuery]:
    """Queries whose rows together hold the page. Each follows one index, in the list's order."""
    required = [search_terms.tag_term(owner, tag) for tag in wanted.tags]
    if wanted.language:
        required.append(search_terms.language_terms(owner, wanted.language)[-1])
    words = search_terms.spellings_of(wanted.word) if wanted.word else []

    def ways_to_pass(puzzle: FromClause) -> Iterator[tuple[list[int], list[ColumnElement[bool]]]]:
        """For each way: the terms that a puzzle must have, and what else must hold of it."""
        conditions = list(_column_filters(connection, owner, puzzle, wanted))
        if not wanted.word:
            yield required, conditions
        for word in words:
            yield [search_terms.word_term(owner, word), *required], conditions
            in_long_list = exists().where(
                long_word_lists.c.puzzle_id == puzzle.c.id,
                _contains(connection, long_word_lists.c.words, as_lines([word])),
            )
            yield [search_terms.long_list_term(owner), *required], [*conditions, in_long_list]

    query = puzzles.RECORDS.where(_puzzle.owner == owner)
    if wanted.collapse_sets:
        for needed, conditions in ways_to_pass(_others):
            is_earlier = (_others.c.set_id == _puzzle.set_id) & (
                _others.c.set_position < _puzzle.set_position
            )
            query = query.where(~exists().where(is_earlier, *conditions, *_having(_others, needed)))
    for needed, conditions in ways_to_pass(puzzles.table):
        if needed:
            first, others = terms.c.term == needed[0], _having(puzzles.table, needed[1:])
            joined = query.join(terms).where(first, *others, *conditions)
            yield from_cursor(joined, terms.c.created_at, terms.c.puzzle_id, paging)
        else:
            listed = query.where(_IS_LISTED, *conditions)
            yield from_cursor(listed, _puzzle.created_at, _puzzle.id, paging)


def _column_filters(
    connection: Connection, owner: str, puzzle: FromClause, wanted: PuzzleSearch
) -> Iterator[ColumnElement[bool]]:
    if wanted.reference is not None:
        yield puzzle.c.reference_digest == digest(wanted.reference)
    if wanted.text:
        part, book = search_terms.folded(wanted.text), sets.table.c
        books = select(book.id).where(
            book.owner == owner, _contains(connection, book.search_text, part)
        )
        yield _contains(connection, puzzle.c.search_text, part) | puzzle.c.set_id.in_(books)


def _having(puzzle: FromClause, needed: list[int]) -> list[ColumnElement[bool]]:
    is_its_own = _other_terms.c.puzzle_id == puzzle.c.id
    return [exists().where(is_its_own, _other_terms.c.term == term) for term in needed]


def _contains(connection: Connection, text: ColumnElement[str], part: str) -> ColumnElement[bool]:
    """Unlike LIKE, this has no wildcards, and treats case alike in both databases."""
    position = func.instr if connection.dialect.name == "sqlite" else func.strpos
    return position(text, part) > 0


def _most_used_first(counts: Counter[str]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0].casefold(), item[0]))
