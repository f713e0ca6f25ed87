"""Checking every puzzle of a file: its words, its key and its hidden message."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from wordsearch.core.alphabet import decode
from wordsearch.core.hidden_message import message_faults
from wordsearch.core.keys import AnswerKey, key_faults
from wordsearch.core.occurrences import Occurrences
from wordsearch.core.puzzle import Puzzle
from wordsearch.core.scan import solve
from wordsearch.errors import InvalidPuzzle, WordsearchError
from wordsearch.findings import NOWHERE, Finding, Findings, Place, Severity
from wordsearch.formats.archive import NamedFile
from wordsearch.formats.encoding import text_of
from wordsearch.formats.reader import (
    Files,
    Proof,
    Reader,
    Reading,
    UnreadablePuzzle,
    no_such_puzzle,
)
from wordsearch.toolkit import Toolkit
from wordsearch.toolkit.severities import graded_proofreading, severity_of
from wordsearch.toolkit.solving import Solved

_SHORT_TEXT = 32_768  # bytes


@dataclass(frozen=True, slots=True)
class Rules:
    """What a caller wants to hear of."""

    fail_on: Severity = "error"
    ignore: frozenset[str] = frozenset()  # codes
    allow: tuple[str, ...] = ()  # words, as typed


@dataclass(slots=True)
class CheckedPuzzle:
    """One puzzle, or a file in which none could be found."""

    file: str | None
    puzzle_index: int | None = None
    title: str | None = None
    findings: list[Finding] = field(default_factory=list)
    is_one_of_several: bool = False
    place: Place = NOWHERE  # of its first cell; only a page if it can't be read
    fingerprint: bytes | None = None  # the same for all copies; None if it can't be solved
    reading: Reading | None = None  # kept only while it is needed
    text: str | None = None  # of a short file that can't be read, kept likewise

    @property
    def page_number(self) -> int | None:
        return self.place.page_number

    @property
    def puzzle(self) -> Puzzle | None:
        return self.reading.puzzle if self.reading else None

    def name(self) -> str:
        """Such as "book.pdf, puzzle 3, page 7". People count from 1."""
        number = (self.puzzle_index or 0) + 1
        parts = (
            self.file,
            (self.is_one_of_several or not self.file) and f"puzzle {number}",
            self.page_number and f"page {self.page_number}",
        )
        return ", ".join(part for part in parts if isinstance(part, str) and part)


Loaded = tuple[str | None, Files | WordsearchError]  # a file's name, with it or its refusal


def loaded(file: NamedFile) -> Loaded:
    try:
        return file.name, file.load()
    except WordsearchError as refusal:
        return file.name, refusal


def check_file(
    toolkit: Toolkit, file: Loaded, rules: Rules, on_puzzle: Callable[[], object] = lambda: None
) -> list[CheckedPuzzle]:
    """An entry for each puzzle, and at least one. Nothing in the file can make this fail."""
    name, files = file
    if isinstance(files, WordsearchError):
        return [refused(name, files)]
    entries: list[CheckedPuzzle] = []
    keys: list[tuple[CheckedPuzzle, AnswerKey]] = []
    try:
        for index, proof in enumerate(Reader(files).read_all()):
            if isinstance(proof, Proof):
                entry = check_proof(toolkit, proof, rules)
                keys.append((entry, proof.key))
            else:
                entry = refused(name, proof)
                if proof.format in ("text", "plain", "json") and len(files.data) <= _SHORT_TEXT:
                    entry.text = text_of(files.data, files.options.charset)
            entry.file, entry.puzzle_index = name, index
            entries.append(entry)
            on_puzzle()
    except WordsearchError as refusal:
        return [refused(name, refusal)]
    _add_missing_keys(keys)
    key_lines = {each.place.line for _, key in keys for each in key.positions} - {None}
    for entry in entries:
        entry.is_one_of_several = len(entries) > 1
        entry.findings = [  # reading has no use for a key's lines, but a check has
            each
            for each in entry.findings
            if each.code != "ignored_line" or each.place.line not in key_lines
        ]
    if (wanted := files.options.puzzle_index) is None:
        return entries
    return entries[wanted : wanted + 1] or [refused(name, no_such_puzzle(wanted, len(entries)))]


def check_puzzle(toolkit: Toolkit, solved: Solved, rules: Rules) -> CheckedPuzzle:
    """The entry for a puzzle that comes from no file."""
    return check_proof(toolkit, Proof(Reading("json", solved.puzzle, ())), rules, solved.found)


def check_proof(
    toolkit: Toolkit, proof: Proof, rules: Rules, found: Occurrences | None = None
) -> CheckedPuzzle:
    """The entry for a puzzle that could be read. It is solved here unless `found` is given."""
    reading, key, puzzle = proof.reading, proof.key, proof.reading.puzzle
    entry = CheckedPuzzle(None, 0, puzzle.title, place=proof.place, reading=reading)
    warnings = Findings()
    warnings.add_all(reading.warnings)
    if not (len(puzzle.words) or warnings.has("no_word_list")):
        warnings.add("no_word_list", "The puzzle has no words; expected a list of them.")
    try:
        found = solve(puzzle) if found is None else found
        entry.fingerprint = _fingerprint(found)
        findings = graded_proofreading(toolkit, puzzle, found, rules.allow)
        warnings.add_all(chain(key_faults(puzzle, found, key), message_faults(puzzle, found, key)))
    except InvalidPuzzle as refusal:
        findings = [each.graded("error") for each in refusal.findings]
    findings += (each.graded(severity_of(each, reading.format)) for each in warnings.listed())
    entry.findings = [_placed(each, proof) for each in findings]
    return entry


def refused(name: str | None, refusal: WordsearchError) -> CheckedPuzzle:
    """The entry for a file or a puzzle that can't be read."""
    errors = refusal.findings or [Finding(refusal.code, refusal.detail)]
    findings = [each.graded("error") for each in errors]
    if isinstance(refusal, UnreadablePuzzle):
        findings += (each.graded(severity_of(each, refusal.format)) for each in refusal.warnings)
    page = next(filter(None, (each.place.page_number for each in findings)), None)
    return CheckedPuzzle(name, findings=findings, place=Place(page_number=page))


def _placed(finding: Finding, proof: Proof) -> Finding:
    """The finding with a place in the file: its own, or that of its first cell or of the grid."""
    if finding.place != NOWHERE:
        return finding
    return replace(finding, place=proof.locate_cell(*next(iter(finding.cells), (0, 0))))


def _add_missing_keys(keys: Sequence[tuple[CheckedPuzzle, AnswerKey]]) -> None:
    """Positions alone will do, unless most of the file's puzzles have a solved grid."""
    has_keys = any(key.rows or key.positions for _, key in keys)
    has_grids = 2 * sum(bool(key.rows) for _, key in keys) >= len(keys)
    for entry, key in keys:
        if has_keys and not (key.rows or key.positions):
            message = "The puzzle has no answer key; expected one, as others in the file have."
        elif has_grids and not key.rows:
            message = "The puzzle has no solved grid; expected one, as others in the file have."
        else:
            continue
        entry.findings.append(Finding("key_missing", message, entry.place).graded("warning"))


def _fingerprint(found: Occurrences) -> bytes:
    """A hash of the grid and of the words in it, whatever their order."""
    grid, words = found.grid, found.words.take(found.counts().nonzero()[0])
    parts = [str(grid.width), decode(grid.codes, grid.alphabet, "."), *sorted(words)]
    return hashlib.blake2b("\n".join(parts).encode(), digest_size=16).digest()


def check_files(
    toolkit: Toolkit,
    files: Iterable[NamedFile],
    rules: Rules,
    on_puzzle: Callable[[], object] = lambda: None,
) -> Iterator[CheckedPuzzle]:
    """The entries of one file after another, with only one file in memory."""
    for file in files:
        yield from check_file(toolkit, loaded(file), rules, on_puzzle)
