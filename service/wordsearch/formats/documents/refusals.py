"""The ways in which a document can fail to open, and the limits on what it holds."""

from wordsearch.errors import InvalidPuzzle, TooLarge
from wordsearch.findings import NOWHERE, Place
from wordsearch.formats.file import PuzzleFile
from wordsearch.limits import MAX_DOCUMENT_CELLS, MAX_DOCUMENT_PAGES, SMALL_DOCUMENT_BYTES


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


class DocumentTally:
    """Counts something in a document, and refuses the document once there is too much of it.

    A few bytes can unpack, or be marked as repeated, to take minutes. So with a `file`, the limit
    follows its size, at a rate that no real document comes near.
    """

    def __init__(self, things: str, file: PuzzleFile | None = None, per_byte: int = 3) -> None:
        self._things, self._most = things, MAX_DOCUMENT_CELLS
        if file:
            self._most = min(self._most, per_byte * max(len(file.data), SMALL_DOCUMENT_BYTES))
        self.count = 0

    def add_copies(self, size: int, copies: int) -> None:
        """Copies count double, since they cost the file nothing."""
        self.add(2 * size * max(copies, 0))

    def add(self, count: int) -> None:
        self.count += count
        if self.count > self._most:
            raise TooLarge(
                f"The file has more than {self._most:,} {self._things}; expected fewer. "
                "Save the puzzle in a file of its own."
            )
