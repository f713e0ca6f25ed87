"""Storing every readable puzzle of an upload, each under a reference made of its file's name."""

import hashlib
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

from sqlalchemy import Connection

from wordsearch.application import catalogue, puzzles
from wordsearch.application.checking import checked_batches
from wordsearch.application.services import Services
from wordsearch.application.turns import Caller
from wordsearch.application.uploads import Upload
from wordsearch.core.puzzle import Puzzle
from wordsearch.errors import Conflict
from wordsearch.findings import Finding
from wordsearch.formats.reader import Files
from wordsearch.formats.source import CONTROL
from wordsearch.storage import puzzles as stored
from wordsearch.storage.puzzles import PuzzleRecord
from wordsearch.storage.schema import new_id, now
from wordsearch.toolkit.check_report import CheckReport
from wordsearch.toolkit.checking import CheckedPuzzle, Rules

ImportStatus = Literal["created", "existing", "conflict", "invalid"]

_MOST_IN_A_TRANSACTION = 250  # others wait to write meanwhile

_Outcome = dict[str, str | None]  # an entry's further fields
_New = tuple[PuzzleRecord, Puzzle]


def import_all(
    services: Services,
    owner: str,
    upload: Upload[Files],
    rules: Rules,
    tags: Iterable[str],
    prefix: str,
) -> bytes:
    """The report as JSON. Puzzles are committed as they come, so a repeat finishes the rest."""
    services.lanes.enter_for_bytes(upload.size)
    files, shared_tags = upload.open(), catalogue.distinct_tags(tags)
    # A body with no name is known by its content, or two of them would be in conflict.
    unnamed = "" if prefix else hashlib.sha256(files.data).hexdigest()[:16]
    report = CheckReport(rules)
    outcomes: list[_Outcome] = []

    def as_new(entry: CheckedPuzzle) -> _New | None:
        if not (entry.reading and entry.fingerprint):
            return None
        puzzle, reference = entry.reading.puzzle, prefix + _reference(entry, unnamed)
        record = PuzzleRecord.of(puzzle, new_id(), owner, now(), entry.reading.format)
        return replace(record, reference=reference, tags=shared_tags), puzzle

    def store(batch: Sequence[CheckedPuzzle]) -> None:
        for start in range(0, len(batch), _MOST_IN_A_TRANSACTION):
            entries = batch[start : start + _MOST_IN_A_TRANSACTION]
            new = list(map(as_new, entries))
            with puzzles.changing_catalogue(services, owner) as connection:
                outcomes.extend(_store(connection, entries, new))
            report.add_all(replace(each, reading=None, text=None) for each in entries)

    Caller.current().pipe(checked_batches(services, files, rules, keeps_puzzles=True), store)
    services.lanes.enter_for_bytes(upload.size)
    return report.json(outcomes)


def _reference(entry: CheckedPuzzle, unnamed: str) -> str:
    """Such as "week 1/birds.txt", or "book.pdf#0" for the first of several."""
    name = CONTROL.sub("\ufffd", unicodedata.normalize("NFC", entry.file or unnamed))
    return f"{name}#{entry.puzzle_index}" if entry.is_one_of_several else name


def _store(
    connection: Connection, entries: Sequence[CheckedPuzzle], new: Sequence[_New | None]
) -> list[_Outcome]:
    """All at once if every reference is free, and else one by one."""
    are_all_new = stored.add_all(connection, list(filter(None, new)))
    outcomes: list[_Outcome] = []
    for entry, each in zip(entries, new, strict=True):
        status: ImportStatus = "invalid"
        puzzle_id = None
        try:
            if each:
                puzzle_id = each[0].id if are_all_new else catalogue.add(connection, *each).id
                status = "created" if puzzle_id == each[0].id else "existing"
        except Conflict as taken:
            status = "conflict"
            finding = Finding("reference_taken", taken.detail, entry.place)
            entry.findings.append(finding.graded("error"))
        outcomes.append(
            {"id": puzzle_id, "status": status, "reference": each and each[0].reference}
        )
    return outcomes
