"""The functions of the Python API that need a toolkit. They all share one."""

from collections.abc import Iterable, Mapping
from typing import Any

from wordsearch.core.puzzle import Puzzle
from wordsearch.findings import Finding
from wordsearch.generator.recipe import Generated
from wordsearch.schemas.generating import recipe_of
from wordsearch.schemas.printing import export_arguments
from wordsearch.toolkit import exporting, generating, shared_toolkit, solving


def generate(**fields: Any) -> Generated:
    """A new puzzle. The keywords are the fields of `POST /v1/generate`.

    Raises InvalidRequest or WordsDoNotFit.
    """
    as_json = {name: _as_json(value) for name, value in fields.items()}
    return generating.generate(shared_toolkit(), recipe_of(as_json))


def proofread(puzzle: Puzzle) -> tuple[Finding, ...]:
    """The warnings of `POST /v1/validate`: missing, repeated, nested and offensive words."""
    return solving.proofread(shared_toolkit(), puzzle)


def export(puzzle: Puzzle, to: str = "pdf", **options: Any) -> bytes:
    """The puzzle as a file. The keywords are the print options of `POST /v1/convert`.

    Raises InvalidRequest, or CannotExport for what the format can't hold.
    """
    checked = export_arguments(to, options)
    return exporting.export(shared_toolkit(), puzzle, checked.to, checked.options()).content


def _as_json(value: object) -> object:
    """A collection as a dict or a list. A set is sorted, since a seed must give one puzzle."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, set | frozenset):
        return sorted(value, key=str)
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else value
