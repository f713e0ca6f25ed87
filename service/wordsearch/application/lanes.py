"""Which lane each kind and size of work takes, and what a child's failure means to a caller.

Short work never waits behind long work, and computing never waits behind the database.
"""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from weakref import WeakValueDictionary

from wordsearch.application.children import (
    Allowance,
    ChildLane,
    JobFailed,
    JobTooCostly,
    within_cpu_seconds,
)
from wordsearch.application.turns import Caller, Lane, T
from wordsearch.core.puzzle import Puzzle
from wordsearch.errors import Busy, CannotExport
from wordsearch.formats.reader import UnreadablePuzzle
from wordsearch.limits import DEFAULT_PAGE_SIZE, SMALL_DOCUMENT_BYTES, SMALL_DOCUMENT_CPU_SECONDS
from wordsearch.printing.preparing import PrintTally
from wordsearch.toolkit.solving import Question, Solved

_TINY_BYTES = 2048  # one pass over this little costs less than waiting for a lane
_LIGHT_BYTES = 32_768
_QUICK_PUZZLE_BYTES, _QUICK_OCCURRENCES, _QUICK_FILTER_CHARACTERS = 8192, 200, 100
_CHEAP_CELL_FILTERS = 4
_SMALL_MAP_TILES = 1024 * 1024  # an edit or a replay on such a map takes well under a second
_SHORT_BOOK_PUZZLES, _SHORT_BOOK_WORDS = 40, 1000  # a class set
_IDLE_CHILD_SECONDS = 120.0


class Lanes:
    """A method whose name starts with `enter` waits for a turn, as `Caller.enter` does."""

    def __init__(self) -> None:
        self.storage = Lane("storage", 8, queue=1024)
        self.light = Lane("light", 2, queue=256)  # milliseconds of computing
        self.heavy = Lane("heavy", 2, queue=32, is_slow=True)  # up to a few seconds
        self.rover = Lane("rover", 2, queue=256)
        # Drawing holds the GIL, and the parsers of documents and pictures can crash or hang.
        self.sheets = ChildLane("sheets", 2, 32, Allowance(60))
        self.books = ChildLane("books", 1, 16, Allowance(300, niceness=15))
        self.documents = ChildLane("documents", 2, 32, Allowance(60))
        self.pictures = ChildLane("pictures", 1, 32, Allowance(60, niceness=10))
        self.checks = ChildLane("checks", 2, 32, Allowance(300, niceness=15))
        # Short books are drawn in `sheets`, one at a time, which leaves a child for single pages.
        self.short_books = Lane("short_books", 1, queue=32, is_slow=True)
        self.all = [each for each in vars(self).values() if isinstance(each, Lane)]
        self._with_children = [each for each in self.all if isinstance(each, ChildLane)]
        self._by_resource: WeakValueDictionary[Hashable, Lane] = WeakValueDictionary()
        self._lock = threading.Lock()

    def enter_for_database(self) -> None:
        Caller.current().enter(self.storage)

    def enter_for_generating(self) -> None:
        Caller.current().enter(self.heavy)

    def enter_for_bytes(self, size: int, question: Question | None = None) -> None:
        """For work whose cost follows the size of its input, and any question about it."""
        is_cheap = is_light(size) and (question is None or _is_cheap(question))
        Caller.current().enter(self.light if is_cheap else self.heavy)

    def enter_for_one_pass(self, size: int) -> None:
        """The same for work that looks at each byte once, which needs no lane if they are few."""
        if size > _TINY_BYTES:
            self.enter_for_bytes(size)

    def enter_for_puzzle(self, puzzle: Puzzle, question: Question | None = None) -> None:
        self.enter_for_bytes(_file_size(puzzle), question)

    def enter_for_map(self, width: int, height: int) -> None:
        Caller.current().enter(self.rover if width * height <= _SMALL_MAP_TILES else self.heavy)

    @contextmanager
    def alone_with(self, resource: Hashable) -> Iterator[None]:
        """Enter the block once no other request is in one for this resource.

        Those who wait are in no lane, so a resource that is slow or locked holds up only its own.
        """
        caller = Caller.current()
        caller.leave()
        with self._lock:
            lane = self._by_resource.setdefault(resource, Lane("resource", 1, queue=1024))
        with lane.turn(caller):
            yield

    def read_in_child(
        self,
        job: Callable[[], T],
        size: int,
        file_format: str | None = None,
        checked_bytes: int = 0,
    ) -> T:
        """The result of a job on that many bytes of documents or pictures.

        `checked_bytes` is the size of the whole check that the job is a part of.
        """
        if size < SMALL_DOCUMENT_BYTES:
            job = partial(within_cpu_seconds, SMALL_DOCUMENT_CPU_SECONDS, job)
        lane = self.documents if checked_bytes < SMALL_DOCUMENT_BYTES else self.checks
        try:
            return (self.pictures if file_format == "picture" else lane).run(job)
        except JobTooCostly as excess:
            message = f"Reading the file takes {excess}; expected a smaller or simpler file."
            refusal = UnreadablePuzzle.at("too_complex", message)
        except JobFailed:
            message = "The file could not be read, and may be damaged; save it again and send that."
            refusal = UnreadablePuzzle.at("damaged_file", message)
        refusal.format = file_format
        raise refusal

    def print_in_child(self, job: Callable[[], T], size: PrintTally) -> T:
        """The result of a job that makes or draws that many puzzles."""
        is_single = size.puzzles == 1
        is_short = size.puzzles <= _SHORT_BOOK_PUZZLES and size.words <= _SHORT_BOOK_WORDS
        caller = Caller.current()
        caller.leave()
        try:
            with self.short_books.turn(caller) if is_short and not is_single else nullcontext():
                return (self.sheets if is_single or is_short else self.books).run(job)
        except JobTooCostly as excess:
            message = f"Printing this takes {excess}; expected fewer or smaller puzzles."
            raise CannotExport.at("too_complex", message) from None
        except JobFailed as failure:
            raise Busy("The process that prints has ended. Try again soon.") from failure

    def end_idle_children(self) -> None:
        for lane in self._with_children:
            lane.end_idle_children(_IDLE_CHILD_SECONDS)

    def close(self) -> None:
        for lane in self._with_children:
            lane.close()


def is_light(size: int) -> bool:
    return size <= _LIGHT_BYTES


def is_quick_solve(size: int, question: Question) -> bool:
    """Whether a file that one pass reads can be solved on the event loop."""
    return size <= _TINY_BYTES and _is_cheap(question)


def is_quick_query(solved: Solved, question: Question) -> bool:
    """Whether a question about a solved puzzle can be answered on the event loop."""
    return (
        _is_cheap(question)
        and _file_size(solved.puzzle) <= _QUICK_PUZZLE_BYTES
        and len(solved.found) <= _QUICK_OCCURRENCES
        and sum(map(len, question.word)) <= _QUICK_FILTER_CHARACTERS
    )


def _is_cheap(question: Question) -> bool:
    """Whether answering adds little to the work of solving."""
    is_small_page = question.limit is not None and question.limit <= DEFAULT_PAGE_SIZE
    has_few_cells = len(question.cell) <= _CHEAP_CELL_FILTERS
    return question.dictionary is None and is_small_page and has_few_cells


def _file_size(puzzle: Puzzle) -> int:
    """About how many bytes the puzzle has as a file."""
    return puzzle.grid.codes.size + puzzle.words.codes.size
