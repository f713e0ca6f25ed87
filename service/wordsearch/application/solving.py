"""Solving and validating an upload."""

from wordsearch.application.reading import Upload, in_child, with_reading
from wordsearch.application.services import Services
from wordsearch.errors import InvalidPuzzle, InvalidRequest
from wordsearch.formats.reader import Reader, Reading
from wordsearch.toolkit import solving
from wordsearch.toolkit.overlay import Overlay, check_is_picture, overlay
from wordsearch.toolkit.solving import Question, Solved, Validation


async def solve(services: Services, upload: Upload, question: Question) -> bytes:
    """The solution as JSON."""

    def work(reading: Reading) -> bytes:
        solved = Solved.of(reading.puzzle)
        return solving.answer(services.toolkit, solved, question, reading.warnings).json()

    return await with_reading(services, upload, work, "little" if question.is_cheap else "heavy")


async def validate(services: Services, upload: Upload) -> bytes:
    """The validation as JSON. A faulty puzzle or form is an answer here, not a refusal."""

    def work(reading: Reading) -> bytes:
        return solving.validate(services.toolkit, reading).json()

    try:
        return await with_reading(services, upload, work, "light")
    except (InvalidPuzzle, InvalidRequest) as refusal:
        return Validation.of_refusal(refusal).json()


async def draw_overlay(services: Services, upload: Upload) -> Overlay:
    reader = await services.pool.lane_for(upload.size)(lambda: Reader(upload.files()))
    check_is_picture(reader)
    return await in_child(services, reader, overlay)
