"""The functions of the Python API that need a toolkit. They all share one."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from wordsearch.core.puzzle import Puzzle
from wordsearch.errors import InvalidRequest
from wordsearch.findings import Finding, Severity
from wordsearch.formats.options import DEFAULT_OPTIONS, ReadingOptions
from wordsearch.formats.reader import Files
from wordsearch.generator.recipe import Generated
from wordsearch.schemas.checking import validated
from wordsearch.schemas.generating import recipe_of
from wordsearch.schemas.printing import export_arguments
from wordsearch.schemas.reports import RulesQuery
from wordsearch.toolkit import exporting, generating, shared_toolkit, solving
from wordsearch.toolkit.check_report import CheckReport
from wordsearch.toolkit.checking import check_files
from wordsearch.toolkit.paths import files_at

PathOrBytes = str | PathLike[str] | bytes


def generate(**fields: Any) -> Generated:
    """A new puzzle. The keywords are the fields of `POST /v1/generate`.

    Raises InvalidRequest or WordsDoNotFit.
    """
    as_json = {name: _as_json(value) for name, value in fields.items()}
    return generating.generate(shared_toolkit(), recipe_of(as_json))


def proofread(puzzle: Puzzle) -> tuple[Finding, ...]:
    """The warnings of `POST /v1/validate`: missing, repeated, nested and offensive words."""
    return solving.proofread(shared_toolkit(), puzzle)


def check(
    *sources: PathOrBytes | Iterable[PathOrBytes],
    fail_on: Severity = "error",
    ignore: Iterable[str] = (),
    allow: Iterable[str] = (),
    options: ReadingOptions = DEFAULT_OPTIONS,
    words: bytes | None = None,
) -> CheckReport:
    """The report of `POST /v1/check` on files, folders and zips, each a path or a file's bytes.

    Raises InvalidRequest for a bad argument, and TooLarge past the limits of a whole check.
    """
    asked = {"fail_on": fail_on, "ignore": _listed(ignore), "allow": _listed(allow)}
    rules = validated(RulesQuery, asked, "query").rules()
    given = [each for source in sources for each in _listed(source)]
    if not given:
        raise InvalidRequest.at("empty_input", "There is nothing to check; expected a path.")
    paths = [each if isinstance(each, bytes) else Path(each) for each in given]
    files = files_at(paths, Files(b"", options, words, options.charset))
    return CheckReport(rules).add_all(check_files(shared_toolkit(), files, rules))


def export(puzzle: Puzzle, to: str = "pdf", **options: Any) -> bytes:
    """The puzzle as a file. The keywords are the print options of `POST /v1/convert`.

    Raises InvalidRequest, or CannotExport for what the format can't hold.
    """
    checked = export_arguments(to, options)
    return exporting.export(shared_toolkit(), puzzle, checked.to, checked.options()).content


def _listed(one_or_more: Any) -> list[Any]:
    return [one_or_more] if isinstance(one_or_more, str | bytes | PathLike) else list(one_or_more)


def _as_json(value: object) -> object:
    """A collection as a dict or a list. A set is sorted, since a seed must give one puzzle."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, set | frozenset):
        return sorted(value, key=str)
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else value
