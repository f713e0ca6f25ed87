"""The result of a check: gathering its entries, and writing it as JSON, CSV or PDF."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import orjson

from wordsearch.core.proofreading import for_people
from wordsearch.errors import InvalidRequest, TooLarge
from wordsearch.findings import SEVERITIES, Finding, Severity, finding_objects, quoted
from wordsearch.formats.exact.json import puzzle_object
from wordsearch.formats.writing.tables import as_csv
from wordsearch.limits import MAX_CHECKED_PUZZLES, MAX_REPORT_CELLS, MAX_REPORT_FINDINGS
from wordsearch.toolkit.checking import CheckedPuzzle, Rules

ReportFormat = Literal["json", "csv", "pdf"]

_ENTRY_COLUMNS = ("file", "puzzle", "title", "page_number")
_FINDING_COLUMNS = ("severity", "code", "message", "word", "row", "col")
_PLACE_COLUMNS = ("line", "column", "offset", "pointer", "sheet", "cell")
_LEAST_CELLS = 1000  # what a kept puzzle counts as


@dataclass
class CheckReport:
    """What was found in every puzzle, in the order of the files."""

    rules: Rules = field(default_factory=Rules)
    puzzles: list[CheckedPuzzle] = field(default_factory=list)
    counts: dict[Severity, int] = field(default_factory=lambda: dict.fromkeys(SEVERITIES, 0))
    _first_with: dict[bytes, CheckedPuzzle] = field(default_factory=dict, repr=False)
    _kept_cells: int = field(default=0, repr=False)

    @property
    def puzzle_count(self) -> int:
        return len(self.puzzles)

    @property
    def passed(self) -> bool:
        failing = SEVERITIES[: SEVERITIES.index(self.rules.fail_on) + 1]
        return not any(self.counts[each] for each in failing)

    def add_all(self, entries: Iterable[CheckedPuzzle]) -> "CheckReport":
        """This report, with the entries at its end. Raises TooLarge."""
        for entry in entries:
            if len(self.puzzles) == MAX_CHECKED_PUZZLES:
                message = f"There are too many puzzles; expected at most {MAX_CHECKED_PUZZLES:,}."
                raise TooLarge.at("too_large", message)
            self._add(entry)
        return self

    def is_faulty(self, entry: CheckedPuzzle) -> bool:
        """True if it has more than notes, or if notes fail the check."""
        return any(self.rules.fail_on == "note" or e.severity != "note" for e in entry.findings)

    def summary(self) -> list[str]:
        """The verdict with its counts, and then each thing that was not checked."""
        counts = (_counted(self.counts[each], each) for each in SEVERITIES)
        verdict = f"{'Passed' if self.passed else 'Failed'}: {', '.join(counts)}"
        unchecked = Counter(
            each.message for _, each in self.findings() if each.code == "not_checked"
        )
        return [f"{verdict} in {_counted(self.puzzle_count, 'puzzle')}."] + [
            text + (f" ({count:,} puzzles)" if count > 1 else "")
            for text, count in unchecked.most_common(10)
        ]

    def findings(self) -> Iterator[tuple[CheckedPuzzle, Finding]]:
        return ((entry, finding) for entry in self.puzzles for finding in entry.findings)

    def json(self, extras: Iterable[dict[str, Any]] = ()) -> bytes:
        """`extras` has more fields for each entry in turn."""
        more = iter(extras)
        # Entry by entry, so that other threads get their turns and few objects exist at once.
        entries = (orjson.dumps(_entry_object(each) | next(more, {})) for each in self.puzzles)
        content = {"passed": self.passed, "puzzle_count": self.puzzle_count, "counts": self.counts}
        return orjson.dumps(content | {"puzzles": orjson.Fragment(b"[%b]" % b",".join(entries))})

    def export(self, to: ReportFormat = "pdf", font_folder: Path | None = None) -> bytes:
        """The report as a file."""
        if to == "json":
            return self.json()
        if to == "csv":
            columns = _ENTRY_COLUMNS + _FINDING_COLUMNS + _PLACE_COLUMNS
            rows = (_row(*pair) for pair in self.findings())
            return as_csv(columns, rows, opening='"')  # many messages begin with a quoted word
        if to != "pdf":
            raise InvalidRequest.at("invalid_value", "Expected a report as pdf, csv or json.")
        from wordsearch.printing.report import FaultyPuzzle, render_report  # takes a second

        faulty = [
            FaultyPuzzle(each.name(), each.title, each.puzzle, each.findings)
            for each in filter(self.is_faulty, self.puzzles)
        ]
        return render_report(self.summary(), faulty, font_folder)

    def sources(self) -> Iterator[dict[str, Any]]:
        """For each entry, a body that /v1/validate takes, if it is faulty and was kept."""
        for entry in self.puzzles:
            text = None if entry.text is None else {"text": entry.text}
            yield {"source": puzzle_object(entry.puzzle) if entry.puzzle else text}

    def _add(self, entry: CheckedPuzzle) -> None:
        if entry.fingerprint:
            first = self._first_with.setdefault(entry.fingerprint, entry)
            if first is not entry:
                entry.findings.append(_duplicate(entry, first))
        findings = [each for each in entry.findings if each.code not in self.rules.ignore]
        findings.sort(key=lambda each: SEVERITIES.index(each.severity or "error"))
        is_full = sum(self.counts.values()) >= MAX_REPORT_FINDINGS
        for each in findings:
            self.counts[each.severity or "error"] += 1
        entry.findings = findings[:1] if is_full else findings
        if self.is_faulty(entry):
            puzzle = entry.puzzle
            size = puzzle.grid.codes.size + puzzle.words.codes.size if puzzle else 0
            self._kept_cells += max(size, len(entry.text or ""), _LEAST_CELLS)
        if self._kept_cells > MAX_REPORT_CELLS or not self.is_faulty(entry):
            entry.reading = entry.text = None
        self.puzzles.append(entry)


def _duplicate(entry: CheckedPuzzle, first: CheckedPuzzle) -> Finding:
    title = f" ({quoted(first.title)})" if first.title else ""
    message = f"The grid and its words are those of {first.name()}{title}; expected a new puzzle."
    return Finding("duplicate_puzzle", message, entry.place).graded("warning")


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _entry_object(entry: CheckedPuzzle) -> dict[str, Any]:
    fields = {name: getattr(entry, name) for name in ("file", "puzzle_index", "title")}
    return fields | {"page_number": entry.page_number, "findings": finding_objects(entry.findings)}


def _row(entry: CheckedPuzzle, finding: Finding) -> list[object]:
    """The puzzle's number and its first marked cell count from 1, as the message does."""
    number = None if entry.puzzle_index is None else entry.puzzle_index + 1
    cell = [at + 1 for at in finding.cells[0]] if finding.cells else [None, None]
    return [
        *(entry.file, number, entry.title, entry.page_number, finding.severity, finding.code),
        *(for_people(finding), finding.word, *cell),
        *(getattr(finding.place, name) for name in _PLACE_COLUMNS),
    ]
