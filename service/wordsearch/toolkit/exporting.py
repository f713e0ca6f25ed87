"""A puzzle as a file or a picture."""

from dataclasses import replace
from typing import Literal, cast, get_args

from wordsearch.core.puzzle import Puzzle
from wordsearch.formats.writing.files import FileFormat, write
from wordsearch.printing.options import PictureFormat, PrintOptions
from wordsearch.printing.preparing import Tally, sheet_of
from wordsearch.toolkit import Toolkit
from wordsearch.toolkit.solving import Solved

ExportFormat = Literal[FileFormat, PictureFormat]


def export(toolkit: Toolkit, puzzle: Puzzle, to: ExportFormat, options: PrintOptions) -> bytes:
    """Raises CannotExport for what the format can't hold."""
    return export_with_page_count(toolkit, puzzle, to, options)[0]


def export_with_page_count(
    toolkit: Toolkit, puzzle: Puzzle, to: ExportFormat, options: PrintOptions
) -> tuple[bytes, int | None]:
    """The count is that of the whole PDF for a PNG of one page, and None if nothing is drawn."""
    if to not in get_args(PictureFormat):
        return write(puzzle, cast("FileFormat", to)), None
    from wordsearch.printing.rendering import render_puzzle  # takes a second to import

    Tally().add_puzzle(puzzle)
    sheet = sheet_of(puzzle, Solved.of(puzzle).found)
    return render_puzzle(sheet, cast("PictureFormat", to), with_fonts(toolkit, options))


def with_fonts(toolkit: Toolkit, options: PrintOptions) -> PrintOptions:
    """The options with the toolkit's font folder, unless they name their own."""
    return replace(options, font_folder=options.font_folder or toolkit.font_folder)
