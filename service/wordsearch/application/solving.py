"""Solving and validating an upload."""

from wordsearch.application.reading import Upload, with_reading
from wordsearch.application.services import Services
from wordsearch.errors import InvalidPuzzle, InvalidRequest
from wordsearch.formats.reader import Reading
from wordsearch.toolkit import solving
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
