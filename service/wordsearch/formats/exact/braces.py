"""The answer list in braces, with which both `text` and `legacy` end."""

from collections.abc import Callable

from wordsearch.core.entries import TypedWords
from wordsearch.findings import Place, Report, quoted

STRICT_SPACE = " \t\n\v\f\r"

_STRICT_PADDING = STRICT_SPACE + "\0"
_PADDING = _STRICT_PADDING + "\x1a\xa0\u200b\u3000\ufeff"  # 1A ends a file on DOS


def answers_in_braces(
    text: str, opening: int, locate: Callable[[int], Place], report: Report, *, strict: bool
) -> TypedWords:
    """The list whose { is at the offset `opening`. Nothing but padding may follow its }."""
    padding = _STRICT_PADDING if strict else _PADDING
    closing = text.find("}", opening)
    if closing < 0:
        closing = len(text.rstrip(padding))
        message = "The answer list that opens here never ends; expected } after the last answer."
        report.errors.add("unclosed_answer_list", message, locate(opening))
    elif rest := text[closing + 1 :].lstrip(padding):
        message = f"{quoted(rest)} follows the answer list; expected nothing after its }}."
        report.errors.add("trailing_data", message, locate(len(text) - len(rest)))
    return TypedWords(
        text[opening + 1 : closing],
        lambda offset: locate(opening + 1 + offset),
        separators="," if strict else ",;",
        line_breaks_separate=not strict,
    )


def report_missing_list(place: Place, report: Report) -> None:
    message = "No answer list follows the grid; expected one like {CAT, DOG}, or {} for none."
    report.errors.add("missing_answer_list", message, place)
