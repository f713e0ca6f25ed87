"""The outcome of reading a puzzle, and the last step towards it, which all formats share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from wordsearch.core.draft import Draft, build_puzzle
from wordsearch.core.puzzle import Puzzle
from wordsearch.errors import InvalidPuzzle
from wordsearch.findings import Finding, Report
from wordsearch.formats.options import Format, ReadingOptions
from wordsearch.formats.source import SEPARATE_LIST
from wordsearch.formats.word_list import SeparateList, with_separate_lists


@dataclass(frozen=True, slots=True)
class Reading:
    format: Format
    puzzle: Puzzle
    warnings: tuple[Finding, ...]


class UnreadablePuzzle(InvalidPuzzle):
    """A refusal that also tells how far reading got."""

    format: Format | None = None
    warnings: tuple[Finding, ...] = ()


@dataclass(slots=True)
class Attempt:
    """What is known so far about one input."""

    options: ReadingOptions
    format: Format | None = None
    report: Report = field(default_factory=Report)
    lists: list[SeparateList] = field(default_factory=list)

    def finish(self, format_: Format, draft: Draft) -> Reading:
        options = self.options
        if options.language or options.accents or options.digits is not None:
            draft = replace(
                draft,
                language=options.language or draft.language,
                accents=options.accents or draft.accents,
                digits=draft.digits if options.digits is None else options.digits,
            )
        draft = with_separate_lists(draft, self.lists, self.report, strict=options.strict)
        puzzle = build_puzzle(
            draft, self.report, strict=options.strict, max_axis=options.axis_limit
        )
        return Reading(format_, puzzle, _naming_the_list(self.report.warnings.listed()))

    def refusal(self, last: Sequence[Finding]) -> UnreadablePuzzle:
        """All errors so far, and the `last` ones, which ended the attempt."""
        errors = dict.fromkeys((*self.report.errors.listed(), *last))
        refusal = UnreadablePuzzle.of(_naming_the_list(errors))
        is_known = all(error.code != "unknown_format" for error in errors)
        refusal.format = self.format if is_known else self.options.format
        refusal.warnings = _naming_the_list(self.report.warnings.listed())
        return refusal


def _naming_the_list(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(
        replace(finding, message=f"Separate word list: {finding.message}")
        if finding.place.parameter == SEPARATE_LIST.parameter
        else finding
        for finding in findings
    )
