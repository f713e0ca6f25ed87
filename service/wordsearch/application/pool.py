"""The process's one work pool, which keeps slow work off the event loop and refuses too much."""

from collections.abc import Callable

from wordsearch.application.lanes import Lane, Result
from wordsearch.application.processes import Allowance, ProcessLane
from wordsearch.limits import MIB

INLINE_BYTES = 2048  # one pass over this little costs less than handing it to a thread
_LIGHT_BYTES = 32_768
_CHILD_BYTES = 2048 * MIB


class WorkPool:
    """Each kind of work has its own lane, so that short jobs never wait behind long ones."""

    def __init__(self) -> None:
        self.storage = Lane("storage", threads=8, queue=1024)  # a few statements
        self.light = Lane("light", threads=2, queue=256)  # milliseconds of computing
        self.heavy = Lane("heavy", threads=2, queue=32, is_slow=True)  # up to a few seconds
        self.rover = Lane("rover", threads=2, queue=256)  # edits and replays of small maps
        # Drawing holds the GIL, and the parsers of documents and pictures can crash or hang.
        self.sheets = ProcessLane("sheets", 2, 32, Allowance(60, _CHILD_BYTES))
        self.books = ProcessLane("books", 1, 16, Allowance(300, _CHILD_BYTES, niceness=15))
        self.documents = ProcessLane("documents", 2, 32, Allowance(60, _CHILD_BYTES))
        self.pictures = ProcessLane("pictures", 1, 32, Allowance(60, _CHILD_BYTES, niceness=10))
        self.lanes = (
            *(self.storage, self.light, self.heavy, self.rover),
            *(self.sheets, self.books, self.documents, self.pictures),
        )

    def lane_for(self, input_bytes: int) -> Lane:
        """The threads for work that uses no database, and whose cost follows its input's size."""
        return self.light if input_bytes <= _LIGHT_BYTES else self.heavy

    async def by_size(self, input_bytes: int, work: Callable[[], Result]) -> Result:
        """Do work that is one pass over its input: on the event loop, if that is small."""
        return work() if input_bytes <= INLINE_BYTES else await self.lane_for(input_bytes)(work)

    def close(self) -> None:
        for lane in self.lanes:
            lane.close()
