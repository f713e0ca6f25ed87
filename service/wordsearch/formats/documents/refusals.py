"""The ways in which a document can fail to open, and the limits on what it holds."""

from wordsearch.errors import InvalidPuzzle, TooLarge
from wordsearch.findings import NOWHERE, Place
from wordsearch.limits import MAX_DOCUMENT_CELLS, MAX_DOCUMENT_PAGES


def damaged(kind: str, place: Place = NOWHERE) -> InvalidPuzzle:
    message = (
        f"The {kind} is damaged or incomplete; expected one that opens. Save or download it again."
    )
    return InvalidPuzzle.at("damaged_file", message, place)


def locked(kind: str, place: Place = NOWHERE) -> InvalidPuzzle:
    message = f"The {kind} needs a password; expected a copy that is saved without one."
    return InvalidPuzzle.at("password_protected", message, place)


def check_page_count(count: int, things: str = "pages") -> None:
    if count > MAX_DOCUMENT_PAGES:
        raise TooLarge(f"The file has {count:,} {things}; expected at most {MAX_DOCUMENT_PAGES:,}.")


class Tally:
    """Counts something in a document, and refuses the document once there is too much of it."""

    def __init__(self, things: str) -> None:
        self._things = things
        self._count = 0

    def add(self, count: int) -> None:
        self._count += count
        if self._count > MAX_DOCUMENT_CELLS:
            raise TooLarge(
                f"The file has more than {MAX_DOCUMENT_CELLS:,} {self._things}; expected fewer. "
                "Save the puzzle in a file of its own."
            )
