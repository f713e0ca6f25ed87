"""The options for printing."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

PictureFormat = Literal["svg", "pdf"]
PageSize = Literal["a4", "letter", "6x9"]
LetterCase = Literal["upper", "lower"]


@dataclass(frozen=True, slots=True)
class PrintOptions:
    page: PageSize = "a4"
    letter_case: LetterCase = "upper"
    large_print: bool = False
    solution: bool = False
    font_folder: Path | None = None  # for what the built-in fonts lack
