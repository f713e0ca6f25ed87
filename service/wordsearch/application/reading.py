"""Reading an upload in the lane that its format and its size call for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from wordsearch.application.lanes import Result
from wordsearch.application.pool import INLINE_BYTES
from wordsearch.application.processes import JobFailed, JobTooCostly, within_cpu_seconds
from wordsearch.application.services import Services
from wordsearch.formats.reader import Files, Reader, Reading, UnreadablePuzzle, read_files
from wordsearch.limits import SMALL_DOCUMENT_BYTES, SMALL_DOCUMENT_CPU_SECONDS

# What is done with the puzzle: about as much as solving it, some more, or much more.
Effort = Literal["little", "light", "heavy"]


@dataclass(frozen=True, slots=True)
class Upload:
    """A body that has arrived whole. Taking a form apart is work too, so `files` does that."""

    size: int
    files: Callable[[], Files]


async def with_reading(
    services: Services,
    upload: Upload,
    work: Callable[[Reading], Result],
    effort: Effort = "little",
) -> Result:
    """Read the upload, and do work on the puzzle that needs no database."""
    pool = services.pool
    if effort == "little" and upload.size <= INLINE_BYTES:
        reader = Reader(upload.files())
        if reader.is_quick:
            return work(reader.read())

    def in_thread() -> Result | Reader:
        reader = Reader(upload.files())
        return work(reader.read()) if reader.lane == "thread" else reader

    lane = pool.heavy if effort == "heavy" else pool.lane_for(upload.size)
    outcome = await lane(in_thread)
    if not isinstance(outcome, Reader):
        return outcome
    reading = await in_child(services, outcome, read_files)
    size = reading.puzzle.grid.codes.nbytes + reading.puzzle.words.nbytes
    return await (pool.heavy if effort == "heavy" else pool.lane_for(size))(work, reading)


async def in_child(services: Services, reader: Reader, job: Callable[[Files], Result]) -> Result:
    """Run a job on a document or picture. Whatever the file does to its parser is one refusal."""
    lane = services.pool.pictures if reader.lane == "pictures" else services.pool.documents
    work: Callable[[], Result] = partial(job, reader.files)
    if len(reader.files.data) + len(reader.files.words or b"") < SMALL_DOCUMENT_BYTES:
        work = partial(within_cpu_seconds, SMALL_DOCUMENT_CPU_SECONDS, work)
    try:
        return await lane(work)
    except JobTooCostly as excess:
        message = f"Reading the file takes {excess}; expected a smaller or simpler file."
        refusal = UnreadablePuzzle.at("too_complex", message)
    except JobFailed:
        message = "The file could not be read, and may be damaged; save it again and send that."
        refusal = UnreadablePuzzle.at("damaged_file", message)
    refusal.format = reader.likely_format
    raise refusal
