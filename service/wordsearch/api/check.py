"""Checking a whole book or archive, and importing one."""

from typing import Annotated, Any

from fastapi import Query, Request, Response
from pydantic import Field

from wordsearch.api.exports.files import file_response
from wordsearch.api.fields import FILE, ResponseBody
from wordsearch.api.findings import Finding
from wordsearch.api.problems import problems
from wordsearch.api.puzzles.schemas import PuzzleId, Tag
from wordsearch.api.responses import written_json
from wordsearch.api.routing import AppServices, Owner, api_router
from wordsearch.api.threads import in_thread
from wordsearch.api.uploads import PUZZLE_BODY, receive_puzzle
from wordsearch.application import checking, importing
from wordsearch.application.importing import ImportStatus
from wordsearch.application.services import Services
from wordsearch.findings import Severity
from wordsearch.limits import MAX_TAGS, MAX_TEXT_LENGTH
from wordsearch.schemas.fields import PlainText, QueryGroup
from wordsearch.schemas.puzzles import ReadingQuery
from wordsearch.schemas.reports import RulesQuery
from wordsearch.toolkit import check_report
from wordsearch.toolkit.check_report import ReportFormat

router = api_router("Checking")

Target = Annotated[
    ReportFormat,
    Query(description="`pdf` is a report for an author, and `csv` has a row for each finding."),
]
_AS_FILES: dict[int | str, dict[str, Any]] = {
    200: {"content": {"application/pdf": {"schema": FILE}, "text/csv": {"schema": FILE}}}
}
_SOURCE = "Give each faulty entry a `source`."


class ImportQuery(QueryGroup):
    tag: list[Tag] = Field(default_factory=list, max_length=MAX_TAGS)
    """A tag for every new puzzle. Repeat it for more."""
    reference_prefix: PlainText = Field(default="", max_length=MAX_TEXT_LENGTH // 2)
    """What each reference begins with, such as `2027/`."""


class GradedFinding(Finding):
    severity: Severity


class SeverityCounts(ResponseBody):
    error: int
    warning: int
    note: int


class ReportEntry(ResponseBody):
    file: str | None
    """Its name in the zip or in the form. Null for a bare body."""
    puzzle_index: int | None
    """Within its file, from 0. Null if no puzzle could be found in the file."""
    title: str | None
    page_number: int | None
    """In a document, from 1."""
    findings: list[GradedFinding]
    """The worst first."""


class CheckEntry(ReportEntry):
    source: dict[str, Any] | None = None
    """Only with `include_sources`: the faulty puzzle, as a body for `/v1/validate`."""


class ImportEntry(ReportEntry):
    id: str | None
    """Null unless the puzzle is in the catalogue."""
    status: ImportStatus
    """`conflict`: its reference names another puzzle. `invalid`: it can't be read or solved."""
    reference: str | None


class Verdict(ResponseBody):
    passed: bool
    """False if any finding is as severe as `fail_on`."""
    puzzle_count: int
    """How many entries `puzzles` has."""
    counts: SeverityCounts
    """How many findings there are."""


class CheckResult(Verdict):
    puzzles: list[CheckEntry]


class ImportResult(Verdict):
    puzzles: list[ImportEntry]


@router.post(
    "/check",
    summary="Check a book or a zip of puzzles",
    response_model=CheckResult,
    responses=_AS_FILES,
    openapi_extra=PUZZLE_BODY,
)
async def check_puzzles(
    request: Request,
    services: AppServices,
    rules: Annotated[RulesQuery, Query()],
    reading: Annotated[ReadingQuery, Query()],
    to: Target = "json",
    include_sources: Annotated[bool, Query(description=_SOURCE)] = False,
) -> Response:
    """Takes what `/v1/validate` takes, or a zip of such files, and checks every puzzle in it: its
    words, its answer key, its hidden message, and whether it has come before. Nothing is stored.

    A file that can't be read is one entry with its errors. A check that fails is a 200 too.
    """

    def check() -> Response:
        keeps_puzzles = include_sources or to == "pdf"
        report = checking.check(services, upload, rules.rules(), keeps_puzzles=keeps_puzzles)
        if include_sources and to == "json":
            return written_json(report.json(report.sources()))
        return _report_response(services, report, to)

    upload = await receive_puzzle(request, reading, takes_zip=True)
    return await in_thread(request, check)


@router.post(
    "/import",
    summary="Store a book or a zip of puzzles",
    response_model=ImportResult,
    openapi_extra=PUZZLE_BODY,
)
async def import_puzzles(
    request: Request,
    services: AppServices,
    owner: Owner,
    storing: Annotated[ImportQuery, Query()],
    rules: Annotated[RulesQuery, Query()],
    reading: Annotated[ReadingQuery, Query()],
) -> Response:
    """Checks as `/v1/check` does, and stores every puzzle that can be read, faulty or not.

    A puzzle's reference is its file's name, with `#` and its index if the file has several. So a
    repeat is safe, and finishes an import that was cut off.
    """
    upload = await receive_puzzle(request, reading, takes_zip=True)
    asked = services, owner, upload, rules.rules(), storing.tag, storing.reference_prefix
    return written_json(await in_thread(request, importing.import_all, *asked))


@router.get(
    "/puzzles/{id}/check",
    summary="Check a stored puzzle",
    response_model=CheckResult,
    responses=_AS_FILES | problems(404),
)
def check_stored_puzzle(
    services: AppServices,
    owner: Owner,
    puzzle_id: PuzzleId,
    rules: Annotated[RulesQuery, Query()],
    to: Target = "json",
) -> Response:
    """The report of `/v1/check`, with one entry."""
    report = checking.check_stored(services, owner, puzzle_id, rules.rules())
    return _report_response(services, report, to)


def _report_response(
    services: Services, report: check_report.CheckReport, to: ReportFormat
) -> Response:
    file = checking.export(services, report, to)
    return written_json(file.content) if to == "json" else file_response(file)
