"""`wordsearch check`."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wordsearch.cli.files import (
    STANDARD_STREAM,
    print_json,
    read_input,
    shared_files,
    working_on,
    write_output,
)
from wordsearch.cli.flags import Commands, add_reading_flags, flag_name, given
from wordsearch.cli.terminal import graded_line, printable, progress_bar
from wordsearch.findings import NOWHERE, SEVERITIES
from wordsearch.limits import MAX_ARCHIVE_BYTES

if TYPE_CHECKING:
    from wordsearch.toolkit.check_report import CheckReport, ReportFormat

_FEW_NOTES = 20
_FORMAT_OF: dict[str, "ReportFormat"] = {".pdf": "pdf", ".csv": "csv", ".json": "json"}
_RULE_FLAGS: dict[str, dict[str, Any]] = {
    "fail_on": {"choices": SEVERITIES, "help": "the mildest severity that fails; default: error"},
    "ignore": {"action": "append", "metavar": "CODE,CODE", "help": "findings to leave out"},
    "allow": {"action": "append", "metavar": "WORD,WORD", "help": "words that may be rude"},
}


def add_commands(commands: Commands) -> None:
    check = commands.add_parser("check", help="check every puzzle in books, folders and zips")
    check.add_argument(
        "paths", nargs="+", metavar="PATH", help="a file, a folder, a zip, or - for standard input"
    )
    check.add_argument("--json", action="store_true", help="print what /v1/check answers")
    check.add_argument("-o", "--output", metavar="REPORT", help="also write a .pdf, .csv or .json")
    check.add_argument(
        "--notes", action="store_true", help=f"print notes even if there are over {_FEW_NOTES}"
    )
    for name, flag in _RULE_FLAGS.items():
        check.add_argument(flag_name(name), default=argparse.SUPPRESS, **flag)
    add_reading_flags(check)
    check.set_defaults(run=_check)


def _check(arguments: argparse.Namespace) -> None:
    to = _report_format(arguments)
    with working_on("wordsearch check") as (toolkit, limits):
        from wordsearch.schemas.checking import validated
        from wordsearch.schemas.reports import RulesQuery
        from wordsearch.toolkit.check_report import CheckReport
        from wordsearch.toolkit.checking import check_files
        from wordsearch.toolkit.paths import files_at

        rules = validated(RulesQuery, given(arguments, _RULE_FLAGS), "query").rules()
        shared = shared_files(arguments, limits)
        sources = [
            replace(shared, data=read_input(name, MAX_ARCHIVE_BYTES))
            if name == STANDARD_STREAM
            else Path(name)
            for name in arguments.paths
        ]
        files = files_at(sources, shared)
        if to:  # the last run's report may lie among the puzzles
            own = Path(arguments.output).resolve()
            files = (
                each for each in files if each.is_in_zip or Path(each.name or "").resolve() != own
            )
        with progress_bar("Checking puzzles") as advance:
            report = CheckReport(rules).add_all(check_files(toolkit, files, rules, advance))
        if arguments.json:
            print_json(report.json())
        else:
            _print(report, arguments)
        if to:
            write_output(arguments.output, report.export(to, toolkit.font_folder))
    if not report.passed:
        sys.exit(1)


def _report_format(arguments: argparse.Namespace) -> "ReportFormat | None":
    """Refuses a report that would overwrite what is checked."""
    if not arguments.output:
        return None
    path = Path(arguments.output)
    if path.suffix.lower() not in _FORMAT_OF:
        sys.exit(printable(f"{path}: Expected a name that ends in .pdf, .csv or .json."))
    if path.resolve() in (Path(each).resolve() for each in arguments.paths):
        sys.exit(printable(f"{path}: The report would overwrite this file; expected a new name."))
    return _FORMAT_OF[path.suffix.lower()]


def _print(report: "CheckReport", arguments: argparse.Namespace) -> None:
    """What was not checked is in the summary, and many notes would bury the rest."""
    findings = [pair for pair in report.findings() if pair[1].code != "not_checked"]
    notes = sum(finding.severity == "note" for _, finding in findings)
    shows_notes = arguments.notes or notes <= _FEW_NOTES or report.rules.fail_on == "note"
    for entry, finding in findings:
        if shows_notes or finding.severity != "note":
            name = entry.file or STANDARD_STREAM
            if entry.is_one_of_several and finding.place == NOWHERE:  # as in a web page
                name += f":puzzle {(entry.puzzle_index or 0) + 1}"
            print(graded_line(name, finding, arguments.words))
    verdict, *unchecked = report.summary()
    print(*unchecked, verdict + ("" if shows_notes else " --notes prints the notes."), sep="\n")
