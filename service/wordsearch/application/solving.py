"""Solving and validating an upload."""

from wordsearch.application import lanes, uploads
from wordsearch.application.services import Services
from wordsearch.application.uploads import Upload
from wordsearch.errors import InvalidPuzzle, InvalidRequest
from wordsearch.formats.reader import Files, Reader, Reading
from wordsearch.toolkit import solving
from wordsearch.toolkit.exporting import Exported
from wordsearch.toolkit.overlay import check_is_picture, overlay, upright
from wordsearch.toolkit.solving import Question, Solved, Validation


def solve(services: Services, upload: Upload[Files], question: Question) -> bytes:
    """The solution as JSON."""
    return _solution(services, uploads.read(services, upload, question), question)


def solve_at_once(services: Services, upload: Upload[Files], question: Question) -> bytes | None:
    """The same, if that costs less than handing it to a thread. Otherwise None."""
    if lanes.is_quick_solve(upload.size, question) and (reader := Reader(upload.open())).is_quick:
        return _solution(services, reader.read(), question)
    return None


def validate(services: Services, upload: Upload[Files]) -> bytes:
    """The validation as JSON. A faulty puzzle or form is an answer here, not a refusal."""
    try:
        return solving.validate(services.toolkit, uploads.read(services, upload)).json()
    except (InvalidPuzzle, InvalidRequest) as refusal:
        return Validation.of_refusal(refusal).json()


def draw_overlay(services: Services, upload: Upload[Files], has_marks: bool) -> Exported:
    services.lanes.enter_for_bytes(upload.size)
    reader = Reader(upload.open())
    check_is_picture(reader)
    return uploads.in_child(services, reader, overlay if has_marks else upright)


def _solution(services: Services, reading: Reading, question: Question) -> bytes:
    solved = Solved.of(reading.puzzle)
    return solving.answer(services.toolkit, solved, question, reading.warnings).json()
