"""From bytes in any format to a puzzle: unwrap the file, find its format, and let that read it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

from wordsearch.core.draft import Draft, build_puzzle
from wordsearch.core.keys import AnswerKey
from wordsearch.core.picture_map import PictureMap
from wordsearch.core.puzzle import Puzzle
from wordsearch.errors import InvalidPuzzle, InvalidRequest, TooLarge
from wordsearch.findings import NOWHERE, Finding, Place, Report
from wordsearch.formats.assembly.puzzles import ReadPuzzle
from wordsearch.formats.encoding import encoding_of
from wordsearch.formats.envelope import largest_envelope, unwrap
from wordsearch.formats.exact.json import read_object
from wordsearch.formats.file import HEAD_BYTES, PuzzleFile
from wordsearch.formats.lists.separate import SeparateList, separate_list, with_separate_lists
from wordsearch.formats.options import DEFAULT_OPTIONS, ReadingOptions
from wordsearch.formats.source import SEPARATE_LIST
from wordsearch.formats.table import FORMATS, Format

_IN_THREAD = [each for each in FORMATS if not each.needs_child]
_IN_CHILD = [each for each in FORMATS if each.needs_child]


@dataclass(frozen=True, slots=True)
class Reading:
    format: str
    puzzle: Puzzle
    warnings: tuple[Finding, ...]
    puzzle_count: int = 1  # in the whole file
    picture: PictureMap | None = None


@dataclass(frozen=True, slots=True)
class Proof:
    """A puzzle as a proofreader gets it: with its key, and the way back to its file."""

    reading: Reading
    key: AnswerKey = field(default_factory=AnswerKey)
    place: Place = NOWHERE  # of its first cell, if the format can hold several puzzles
    locate_cell: Callable[[int, int], Place] = lambda _row, _col: NOWHERE


class UnreadablePuzzle(InvalidPuzzle):
    """A refusal that also tells how far reading got."""

    format: str | None = None
    warnings: tuple[Finding, ...] = ()


@dataclass(frozen=True, slots=True)
class Files:
    """What a caller sends: a puzzle, and perhaps a separate word list with its own charset."""

    data: bytes
    options: ReadingOptions = DEFAULT_OPTIONS
    words: bytes | None = None
    words_charset: str | None = None  # `options.charset` is that of the puzzle alone
    name: str | None = None


def read(
    data: bytes, options: ReadingOptions = DEFAULT_OPTIONS, words: bytes | None = None
) -> Reading:
    """The puzzle in a file or an envelope, with the separate list `words` after its own answers.

    Raises TooLarge or UnreadablePuzzle, and nothing else.
    """
    return read_files(Files(data, options, words, options.charset))


def read_files(files: Files) -> Reading:
    return Reader(files).read()


class Reader:
    """Reads in two steps, so that the service can choose in between where the second one runs.

    Making a Reader only checks sizes and unwraps an envelope.
    """

    def __init__(self, files: Files) -> None:
        self.files = files
        options, report = files.options, Report()
        self._words: PuzzleFile | None = None
        try:
            encoding_of(options.charset)
            if files.words:
                as_list = replace(options, format=None, strict=False, charset=files.words_charset)
                self._words = PuzzleFile(files.words, as_list, report, origin=SEPARATE_LIST)
            file = PuzzleFile(files.data, options, report)
            if len(file.data) > options.max_file_bytes:
                _check_length(file.data, size_limit(file.data, options), "file")
            self._file = unwrap(file)
        except (InvalidPuzzle, InvalidRequest) as error:
            raise _refusal(report, error.findings, options.format) from None
        # The format that the first bytes suggest, if it is one that needs a child process.
        self._document = _document_format(self._file.data, self._file.options)
        self._list_document = self._words and _document_format(
            self._words.data, self._words.options
        )

    @property
    def data(self) -> bytes:
        """The puzzle's file, without any envelope."""
        return self._file.data

    @property
    def needs_child(self) -> bool:
        """Whether a parser that can crash or hang reads the puzzle or its list."""
        return bool(self._document or self._list_document)

    @property
    def likely_format(self) -> str | None:
        """The format of a document or picture, if its first bytes tell."""
        return self._document.name if self._document else None

    @property
    def is_quick(self) -> bool:
        """Whether one pass over the file reads it. Typed lists and `plain` need trial and error."""
        if self._words or self._file.lists or self._document:
            return False
        try:
            return self._format.is_quick(self._file)
        except (InvalidPuzzle, InvalidRequest):
            return False

    @cached_property
    def _format(self) -> Format:
        return _format_of(self._file, FORMATS if self._document else _IN_THREAD)

    def read(self) -> Reading:
        """The puzzle that the options pick, or else the first."""
        name, puzzles = self._puzzles()
        file = self._file
        try:
            index = _picked(len(puzzles), file.options, file.report)
            return _finish(name, puzzles[index](file.report), file, file.report, len(puzzles))
        except (InvalidPuzzle, InvalidRequest) as error:
            raise _refusal(file.report, error.findings, name) from None

    def read_all(self) -> Iterator[Proof | UnreadablePuzzle]:
        """Each puzzle in turn, or why it can't be read. The file is parsed once."""
        name, puzzles = self._puzzles()
        for read_puzzle in puzzles:
            report = Report()
            report.add_all(self._file.report)
            try:
                draft = read_puzzle(report)
                reading = _finish(name, draft, self._file, report, len(puzzles))
                of_key = Report()
                key = draft.read_key(of_key)
            except (InvalidPuzzle, InvalidRequest) as error:
                yield _refusal(report, error.findings, name)
            else:
                reading = replace(reading, warnings=reading.warnings + of_key.warnings.listed())
                yield Proof(reading, key, draft.place, draft.locate_cell)

    def _puzzles(self) -> tuple[str, Sequence[ReadPuzzle]]:
        """The format's name, and a way to read each puzzle."""
        file = self._file
        name = file.options.format
        try:
            if self._words:
                lists = (*file.lists, self._read_words(self._words))
                file = self._file = replace(file, lists=lists)
            found = self._format
            _check_length(file.data, found.max_bytes(file.options), "file")
            if file.options.strict and not found.is_strict:
                message = (
                    "Strict mode reads only the text and legacy formats; "
                    "expected a file in one of them."
                )
                raise InvalidPuzzle.at("unknown_format", message)
            if not file.data:
                raise InvalidPuzzle.at("empty_input", "The file is empty; expected a puzzle.")
            name = found.name
            read = found.read(file)
            return name or "", [partial(_exact, read, file)] if isinstance(read, Draft) else read
        except (InvalidPuzzle, InvalidRequest) as error:
            is_unknown = any(each.code == "unknown_format" for each in error.findings)
            name = file.options.format if is_unknown else name
            raise _refusal(file.report, error.findings, name) from None

    def _read_words(self, words: PuzzleFile) -> SeparateList:
        if self._list_document:
            found = _format_of(words, FORMATS)
            if found.read_words:
                _check_length(words.data, found.max_bytes(words.options), "word list")
                return found.read_words(words)
        _check_length(words.data, words.options.max_file_bytes, "word list")
        return separate_list(words.text, words.report)


def read_json_value(value: Any, options: ReadingOptions = DEFAULT_OPTIONS, at: str = "") -> Reading:
    """Read parsed JSON that stands at the pointer `at` in a larger document."""
    file = PuzzleFile(b"", options)
    try:
        draft = _exact(read_object(value, file, at), file, file.report)
        return _finish("json", draft, file, file.report)
    except InvalidPuzzle as error:
        raise _refusal(file.report, error.findings, "json") from None


def largest_file(options: ReadingOptions) -> int:
    """The most bytes that a file of any format may have."""
    return largest_envelope(b'"base64"', options)


def size_limit(head: bytes, options: ReadingOptions) -> int:
    """The most bytes that a file may have if it begins so."""
    if PuzzleFile(head, options).head.lstrip()[:1] in ("{", ""):
        return largest_envelope(head[:HEAD_BYTES], options)
    document = _document_format(head, options)
    return document.max_bytes(options) if document else options.max_file_bytes


def _document_format(data: bytes, options: ReadingOptions) -> Format | None:
    if options.format:
        return next((each for each in _IN_CHILD if each.name == options.format), None)
    head = PuzzleFile(data[:HEAD_BYTES], options)
    return next((each for each in _IN_CHILD if each.detect(head)), None)


def _format_of(file: PuzzleFile, formats: Sequence[Format]) -> Format:
    if wanted := file.options.format:
        return next((each for each in formats if each.name == wanted), formats[-1])
    return next(each for each in formats if each.detect(file))


def _picked(count: int, options: ReadingOptions, report: Report) -> int:
    """The index that the caller asked for, or else 0, with a warning if there are more."""
    index = options.puzzle_index
    if index is None and count > 1:
        message = (
            f"The file has {count:,} puzzles, and the first was read; "
            f"puzzle_index picks one, from 0 to {count - 1}."
        )
        report.warnings.add("several_puzzles", message)
    if index is not None and index >= count:
        raise no_such_puzzle(index, count)
    return index or 0


def no_such_puzzle(index: int, count: int) -> InvalidPuzzle:
    message = (
        f"There is no puzzle with the index {index}; "
        f"the file has {count:,}, and the first has the index 0."
    )
    return InvalidPuzzle.at("invalid_value", message, Place(parameter="puzzle_index"))


def _exact(draft: Draft, file: PuzzleFile, report: Report) -> Draft:
    """An exact format's draft with the separate lists. The others add those before their check."""
    options = file.options
    draft = draft if options.digits is None else replace(draft, digits=options.digits)
    return with_separate_lists(draft, file.lists, report, strict=options.strict)


def _finish(name: str, draft: Draft, file: PuzzleFile, report: Report, count: int = 1) -> Reading:
    """The last step of every format: the caller's options apply, and the core judges the draft."""
    options = file.options
    if options.language or options.accents:
        language, accents = options.language or draft.language, options.accents or draft.accents
        draft = replace(draft, language=language, accents=accents)
    puzzle = build_puzzle(draft, report, strict=options.strict, max_axis=options.axis_limit)
    warnings = _naming_the_list(report.warnings.listed())
    return Reading(name, puzzle, warnings, count, draft.picture)


def _refusal(report: Report, last: Sequence[Finding], name: str | None) -> UnreadablePuzzle:
    """All errors so far, and the `last` ones, which ended the reading."""
    errors = dict.fromkeys((*report.errors.listed(), *last))
    refusal = UnreadablePuzzle.of(_naming_the_list(errors))
    refusal.format = name
    refusal.warnings = _naming_the_list(report.warnings.listed())
    return refusal


def _naming_the_list(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(
        replace(finding, message=f"Separate word list: {finding.message}")
        if finding.place.parameter == SEPARATE_LIST.parameter
        else finding
        for finding in findings
    )


def _check_length(data: bytes, limit: int, what: str) -> None:
    if len(data) > limit:
        raise TooLarge(f"The {what} has {len(data):,} bytes; expected at most {limit:,}.")
