"""A puzzle as a file or a picture."""

from dataclasses import replace
from typing import Literal, NamedTuple, cast, get_args

from wordsearch.core.puzzle import Puzzle
from wordsearch.findings import Finding
from wordsearch.formats.writing.files import FileFormat, write
from wordsearch.printing.options import PictureFormat, PrintOptions
from wordsearch.printing.preparing import PrintTally, sheet_of
from wordsearch.toolkit import Toolkit
from wordsearch.toolkit.solving import Solved

ExportFormat = Literal[FileFormat, PictureFormat]


class Exported(NamedTuple):
    content: bytes
    format: Literal[ExportFormat, "jpeg"]
    title: str | None
    page_count: int | None = None  # of the whole PDF, even if the content is a picture of one page
    warnings: tuple[Finding, ...] = ()


def export(toolkit: Toolkit, puzzle: Puzzle, to: ExportFormat, options: PrintOptions) -> Exported:
    """The puzzle as a file. Raises CannotExport for what the format can't hold."""
    if to not in get_args(PictureFormat):
        return Exported(write(puzzle, cast("FileFormat", to)), to, puzzle.title)
    from wordsearch.printing.rendering import render_puzzle  # takes a second to import

    PrintTally().add_puzzle(puzzle)
    sheet = sheet_of(puzzle, Solved.of(puzzle).found)
    drawn = render_puzzle(sheet, cast("PictureFormat", to), with_fonts(toolkit, options))
    return Exported(drawn.file, to, puzzle.title, drawn.page_count, drawn.warnings)


def with_fonts(toolkit: Toolkit, options: PrintOptions) -> PrintOptions:
    """The options with the toolkit's font folder, unless they name their own."""
    return replace(options, font_folder=options.font_folder or toolkit.font_folder)
