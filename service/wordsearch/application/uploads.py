"""Reading an uploaded puzzle."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Generic

from wordsearch.application.services import Services
from wordsearch.application.turns import T
from wordsearch.formats.reader import Files, Reader, Reading, read_files
from wordsearch.toolkit.solving import Question


@dataclass(frozen=True, slots=True)
class Upload(Generic[T]):
    """A body that has arrived whole. Parsing it is work, so `open` is called in a lane."""

    size: int
    open: Callable[[], T]


def read(services: Services, upload: Upload[Files], question: Question | None = None) -> Reading:
    """The puzzle in the upload. The request is then in the lane for work on that puzzle."""
    services.lanes.enter_for_bytes(upload.size, question)
    reader = Reader(upload.open())
    if not reader.needs_child:
        return reader.read()
    reading = in_child(services, reader, read_files)
    services.lanes.enter_for_puzzle(reading.puzzle, question)
    return reading


def in_child(services: Services, reader: Reader, job: Callable[[Files], T]) -> T:
    """The result of a job on the reader's files."""
    files = reader.files
    size = len(files.data) + len(files.words or b"")
    return services.lanes.read_in_child(partial(job, files), size, reader.likely_format)
