"""Checking and importing all the puzzles of an upload, a few files at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from wordsearch.application import puzzles
from wordsearch.application.children import renew_cpu_seconds
from wordsearch.application.lanes import is_light
from wordsearch.application.services import Services
from wordsearch.application.turns import Caller, CallerGone
from wordsearch.application.uploads import Upload
from wordsearch.errors import TooLarge, WordsearchError
from wordsearch.formats.archive import NamedFile, files_in
from wordsearch.formats.picture import is_picture
from wordsearch.formats.reader import Files, Reader, UnreadablePuzzle
from wordsearch.printing.preparing import PrintTally
from wordsearch.toolkit import Toolkit
from wordsearch.toolkit.check_report import CheckReport, ReportFormat
from wordsearch.toolkit.checking import (
    CheckedPuzzle,
    Loaded,
    Rules,
    check_file,
    check_puzzle,
    loaded,
    refused,
)
from wordsearch.toolkit.exporting import Exported

_BATCH_BYTES = 65_536  # a tenth of a second of small files
_LEAST_FILE_BYTES = 256  # what a file counts as, since even an empty one takes time


def check(
    services: Services, upload: Upload[Files], rules: Rules, *, keeps_puzzles: bool
) -> CheckReport:
    """`keeps_puzzles` is for a report that shows the faulty ones."""
    report = CheckReport(rules)
    services.lanes.enter_for_bytes(upload.size)
    for entries in checked_batches(services, upload.open(), rules, keeps_puzzles=keeps_puzzles):
        report.add_all(entries)
    services.lanes.enter_for_bytes(upload.size)  # for writing the report
    return report


def check_stored(services: Services, owner: str, puzzle_id: str, rules: Rules) -> CheckReport:
    solved = puzzles.solved(services, puzzles.find(services, owner, puzzle_id))
    return CheckReport(rules).add_all([check_puzzle(services.toolkit, solved, rules)])


def export(services: Services, report: CheckReport, to: ReportFormat) -> Exported:
    job = partial(report.export, to, services.toolkit.font_folder)
    if to == "pdf":
        size = PrintTally(puzzles=max(sum(map(report.is_faulty, report.puzzles)), 1))
        job = partial(services.lanes.print_in_child, job, size)
    return Exported(job(), to, "Check report")


def checked_batches(
    services: Services, sent: Files, rules: Rules, *, keeps_puzzles: bool
) -> Iterator[list[CheckedPuzzle]]:
    """The entries of a few files at a time. Others take their turns in between.

    A file in a zip that is past a limit gets an entry. By itself it is refused, as on any route.
    """
    files = files_in(sent)
    sizes = [max(each.size, _LEAST_FILE_BYTES) + len(sent.words or b"") for each in files]
    whole, job = sum(sizes), _Job(services.toolkit, rules, keeps_puzzles)
    for batch in _batches(files, sizes):
        if Caller.current().gone.done():
            raise CallerGone
        entries = _run(services, job, list(map(loaded, batch)), whole)
        too_large = [each for each in entries[0].findings if each.code == TooLarge.code]
        if too_large and not batch[0].is_in_zip:
            raise TooLarge.of(replace(each, severity=None) for each in too_large)
        yield entries


@dataclass(frozen=True, slots=True)
class _Job:
    toolkit: Toolkit
    rules: Rules
    keeps_puzzles: bool

    def __call__(self, batch: Sequence[Loaded]) -> list[CheckedPuzzle]:
        entries = [
            entry
            for file in batch
            for entry in check_file(self.toolkit, file, self.rules, renew_cpu_seconds)
        ]
        for entry in () if self.keeps_puzzles else entries:  # sending them back takes time
            entry.reading = entry.text = None
        return entries


def _run(services: Services, job: _Job, batch: list[Loaded], whole: int) -> list[CheckedPuzzle]:
    """The batch's entries, from the lane for an upload whose files have `whole` bytes."""
    files = [each for _, each in batch if isinstance(each, Files)]
    if is_light(whole) and not any(map(_needs_child, files)):
        services.lanes.enter_for_bytes(whole)
        return job(batch)
    size = sum(len(each.data) + len(each.words or b"") for each in files)
    is_photo = size == whole and len(files) == 1 and is_picture(files[0].data)
    try:
        kind = "picture" if is_photo else None
        return services.lanes.read_in_child(partial(job, batch), size, kind, checked_bytes=whole)
    except UnreadablePuzzle as refusal:  # a file has ended the child
        if len(batch) == 1:
            return [refused(batch[0][0], refusal)]
        return [entry for file in batch for entry in _run(services, job, [file], whole)]


def _needs_child(files: Files) -> bool:
    try:
        return Reader(files).needs_child
    except WordsearchError:  # checking it ends the same way, before anything is parsed
        return False


def _batches(files: Sequence[NamedFile], sizes: Sequence[int]) -> Iterator[Sequence[NamedFile]]:
    start = held = 0
    for at, size in enumerate(sizes):
        if held and held + size > _BATCH_BYTES:
            yield files[start:at]
            start, held = at, 0
        held += size
    yield files[start:]
