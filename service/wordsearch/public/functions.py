"""The functions of the Python API that need a toolkit. They all share one.

Keywords are spelled out so that an editor completes them. `**unknown` takes the misspelled ones,
which the schemas then refuse by name.
"""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Never

from wordsearch.core.letters import Accents
from wordsearch.core.puzzle import Puzzle
from wordsearch.errors import InvalidRequest
from wordsearch.findings import Finding, Severity
from wordsearch.formats.options import DEFAULT_OPTIONS, ReadingOptions
from wordsearch.formats.python_values import as_json
from wordsearch.generator import recipe
from wordsearch.limits import MAX_ARCHIVE_BYTES
from wordsearch.printing.options import DEFAULT_DPI, AnswersPerPage, LetterCase, PageSize
from wordsearch.public.arguments import (
    FILE_NAME,
    FileOrText,
    WordsOrFile,
    as_list,
    checked_puzzle,
    shared_files,
    with_file,
)
from wordsearch.schemas.checking import validated
from wordsearch.schemas.generating import recipe_of
from wordsearch.schemas.printing import export_arguments
from wordsearch.schemas.reports import RulesQuery
from wordsearch.toolkit import exporting, generating, shared_toolkit, solving
from wordsearch.toolkit.check_report import CheckReport
from wordsearch.toolkit.checking import check_files
from wordsearch.toolkit.paths import files_at


def proofread(puzzle: Puzzle) -> tuple[Finding, ...]:
    """The warnings of `POST /v1/validate`: missing, repeated, nested and offensive words."""
    return solving.proofread(shared_toolkit(), checked_puzzle(puzzle))


def check(
    *sources: FileOrText | Iterable[FileOrText],
    fail_on: Severity = "error",
    ignore: Iterable[str] = (),
    allow: Iterable[str] = (),
    options: ReadingOptions = DEFAULT_OPTIONS,
    words: WordsOrFile | None = None,
) -> CheckReport:
    """The report of `POST /v1/check` on what `read` takes, and on folders and zips.

    Raises InvalidRequest for a bad argument, and TooLarge past the limits of a whole check.
    """
    asked = {"fail_on": fail_on, "ignore": as_list(ignore), "allow": as_list(allow)}
    rules = validated(RulesQuery, asked, "query").rules()
    shared = shared_files(options, words)
    given = [
        Path(each) if isinstance(each, PathLike) else with_file(shared, each, MAX_ARCHIVE_BYTES)
        for source in sources
        for each in as_list(source)
    ]
    if not given:
        raise InvalidRequest.at("empty_input", "There is nothing to check; expected a path.")
    return CheckReport(rules).add_all(check_files(shared_toolkit(), files_at(given, shared), rules))


def generate(
    *,
    words: Iterable[str] | None = None,
    word_list: str | None = None,
    clues: Mapping[str, str] = {},
    secret_words: Iterable[str] = (),
    dictionary: str = recipe.DEFAULT_DICTIONARY,
    exclude: Iterable[str] = (),
    level: int | None = None,
    count: int | None = None,
    difficulty: recipe.Difficulty = "mixed",
    width: int | None = None,
    height: int | None = None,
    shape: str | None = None,
    mask: Iterable[str] | None = None,
    directions: Iterable[str] = recipe.ALL_DIRECTIONS,
    overlap: recipe.Overlap = "allow",
    filler: recipe.Filler = "language",
    hidden_message: str | None = None,
    message_direction: recipe.MessageDirectionChoice = "ltr",
    exact_message: bool = False,
    forbidden: Iterable[str] = (),
    on_no_fit: recipe.OnNoFit = "error",
    seed: int | None = None,
    title: str | None = None,
    language: str | None = None,
    accents: Accents = "auto",
    digits: bool = False,
    **unknown: Never,
) -> recipe.Generated:
    """A new puzzle. The keywords are the fields of `POST /v1/generate`.

    Raises InvalidRequest or WordsDoNotFit.
    """
    fields = locals() | unknown
    del fields["unknown"]
    if FILE_NAME.fullmatch(str(word_list)):
        message = "word_list is a list's text, and this names a file; pass Path(...).read_text()."
        raise InvalidRequest.at("invalid_value", message)
    return generating.generate(shared_toolkit(), recipe_of(as_json(fields)))


def export(
    puzzle: Puzzle,
    to: exporting.ExportFormat = "pdf",
    *,
    page: PageSize = "a4",
    letter_case: LetterCase = "upper",
    large_print: bool = False,
    bold_letters: bool = False,
    shape_outline: bool = False,
    solution: bool = False,
    font: str = "sans",
    font_folder: str | PathLike[str] | None = None,
    heading_language: str | None = None,
    name_line: bool | None = None,
    show_words: bool = True,
    answers_only: bool = False,
    answer_filler: bool = True,
    answers_per_page: AnswersPerPage | None = None,
    dpi: int = DEFAULT_DPI,
    page_number: int | None = None,
    **unknown: Never,
) -> bytes:
    """The puzzle as a file. The keywords are the print options of `POST /v1/convert`.

    Raises InvalidRequest, or CannotExport for what the format can't hold.
    """
    options = locals() | unknown
    del options["puzzle"], options["unknown"]
    checked = export_arguments(to, {name: as_json(value) for name, value in options.items()})
    toolkit = shared_toolkit()
    return exporting.export(toolkit, checked_puzzle(puzzle), checked.to, checked.options()).content
