"""The index by which listed puzzles are found: a row for each tag, language and word of each.

A term's rows are in the order of the list, so one page of a search reads about one page of rows,
however large the catalogue is.
"""

from collections.abc import Collection, Iterable
from datetime import datetime

from sqlalchemy import BigInteger, Column, Connection, ForeignKey, Index, Table, Text

from wordsearch.storage.schema import Id, Moment, metadata

# Indexing 200,000 words one by one would hold up other writers for seconds. A longer list than
# this is kept as one text instead, which a search by word reads through.
MAX_INDEXED_WORDS = 1000

terms = Table(
    "puzzle_terms",
    metadata,
    Column("puzzle_id", Id, ForeignKey("puzzles.id", ondelete="CASCADE"), primary_key=True),
    Column("term", BigInteger, primary_key=True),  # from search_terms.py
    Column("created_at", Moment, nullable=False),  # the puzzle's
    Index(None, "term", "created_at", "puzzle_id"),
    sqlite_with_rowid=False,
)

long_word_lists = Table(
    "long_word_lists",
    metadata,
    Column("puzzle_id", Id, ForeignKey("puzzles.id", ondelete="CASCADE"), primary_key=True),
    Column("words", Text, nullable=False),  # from `as_lines`
)


def as_lines(words: Iterable[str]) -> str:
    """A line break on both sides of each word, so that part of a word can't match."""
    return "\n".join(["", *words, ""])


def add_terms(connection: Connection, added: Iterable[tuple[str, datetime, Iterable[int]]]) -> None:
    """`added` has the id of each puzzle, when it was created, and its new terms."""
    rows = [
        {"puzzle_id": puzzle_id, "term": term, "created_at": created_at}
        for puzzle_id, created_at, its_terms in added
        for term in set(its_terms)
    ]
    if rows:
        connection.execute(terms.insert(), rows)


def remove_terms(connection: Connection, puzzle_id: str, removed: Collection[int]) -> None:
    if removed:
        rows = (terms.c.puzzle_id == puzzle_id) & terms.c.term.in_(removed)
        connection.execute(terms.delete().where(rows))


def add_long_list(connection: Connection, puzzle_id: str, words: Iterable[str]) -> None:
    connection.execute(long_word_lists.insert(), {"puzzle_id": puzzle_id, "words": as_lines(words)})


def remove_puzzle(connection: Connection, puzzle_id: str) -> None:
    for table in (terms, long_word_lists):
        connection.execute(table.delete().where(table.c.puzzle_id == puzzle_id))
