"""The functions of the Python API that need a toolkit. They all share one."""

from typing import Any

from wordsearch.core.puzzle import Puzzle
from wordsearch.findings import Finding
from wordsearch.generator.recipe import Generated, Recipe
from wordsearch.printing.options import PrintOptions
from wordsearch.toolkit import exporting, generating, shared_toolkit, solving


def generate(**fields: Any) -> Generated:
    """A new puzzle. The keywords are the fields of `POST /v1/generate`.

    Raises InvalidRequest or WordsDoNotFit.
    """
    return generating.generate(shared_toolkit(), Recipe(**fields))


def proofread(puzzle: Puzzle) -> tuple[Finding, ...]:
    """The warnings of `POST /v1/validate`: missing, repeated, nested and offensive words."""
    return solving.proofread(shared_toolkit(), puzzle)


def export(puzzle: Puzzle, to: str = "pdf", **options: Any) -> bytes:
    """The puzzle as a file. The keywords are the print options of `POST /v1/convert`.

    Raises InvalidRequest, or CannotExport for what the format can't hold.
    """
    return exporting.export(
        shared_toolkit(), puzzle, exporting.export_format(to), PrintOptions(**options)
    )
