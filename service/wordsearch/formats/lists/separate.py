"""Word lists that come beside a grid: a file of their own, or a field of JSON."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from wordsearch.core.draft import Draft
from wordsearch.core.entries import TypedWords
from wordsearch.errors import InvalidPuzzle, InvalidRequest
from wordsearch.findings import Place, Report
from wordsearch.formats.block import Medium
from wordsearch.formats.exact.json_fields import BareList, Fields
from wordsearch.formats.exact.json_syntax import looks_like_json, parse_json
from wordsearch.formats.geometry import Text
from wordsearch.formats.lists.answers import answers_of, report_left_out
from wordsearch.formats.lists.chooser import choose_list
from wordsearch.formats.lists.entries import sample_words
from wordsearch.formats.lists.passage import Passage
from wordsearch.formats.lists.probe import Probe
from wordsearch.formats.source import SEPARATE_LIST, Source

# Text is cut into words only once the grid is known, which may have to settle how.
SeparateList = Source | Passage | TypedWords

_SAMPLE_LENGTH = 2048
_LINES_LOOKED_AT = 64


class _ListFields(BareList):
    def place(self, *parts: str | int) -> Place:
        return replace(SEPARATE_LIST, pointer=super().place(*parts).pointer)


def separate_list(text: str, report: Report) -> Source | TypedWords:
    if not looks_like_json(text):
        return Source(text, SEPARATE_LIST)
    try:
        value = parse_json(text.encode())
    except InvalidRequest as error:
        raise InvalidPuzzle.of(
            replace(finding, place=replace(finding.place, parameter=SEPARATE_LIST.parameter))
            for finding in error.findings
        ) from None
    if isinstance(value, dict) and list(value) == ["words"]:
        value = value["words"]
    return _ListFields({"words": value}, report).words("words")


def words_field(fields: Fields) -> Source | TypedWords:
    """The list in the field `words`: a JSON list, or a string that holds a typed one."""
    words = fields.values.get("words")
    if isinstance(words, str):
        return Source(words.lstrip("\ufeff"), fields.place("words"))
    return fields.words("words")


def as_passage(source: Source, reach: int = _LINES_LOOKED_AT) -> Passage:
    """A typed list's own file: `reach` lines at each end, and all between them in one piece."""
    spans = source.outer_lines(reach)
    for begin, end in spans:
        source.refuse_overlong_run(begin, min(end, begin + _SAMPLE_LENGTH))
    return Passage([Text.typed(source, span) for span in spans], Medium.TYPED)


def some_words(lists: Sequence[SeparateList]) -> list[str]:
    """The first words of each list."""
    words: list[str] = []
    for each in lists:
        if isinstance(each, TypedWords):
            words += filter(None, each.text[:_SAMPLE_LENGTH].replace("\n", "\0").split("\0"))
        else:
            passage = as_passage(each) if isinstance(each, Source) else each
            words += sample_words(phrase.text for phrase in passage.phrases)
    return words


def with_separate_lists(
    draft: Draft, lists: Sequence[SeparateList], report: Report, *, strict: bool = False
) -> Draft:
    def typed(words: SeparateList) -> TypedWords:
        if isinstance(words, TypedWords):
            return words
        if isinstance(words, Source) and strict:
            return TypedWords(words.text, words.place, ",;")
        passage = as_passage(words) if isinstance(words, Source) else words
        listing = choose_list(passage, Probe(draft.rows, draft.width), digits=draft.digits)
        report_left_out(listing, report)
        return answers_of(listing, report, digits=draft.digits)

    return replace(draft, answers=_joined([draft.answers, *map(typed, lists)])) if lists else draft


def _joined(lists: Sequence[TypedWords]) -> TypedWords:
    """One list of them all, in which each word keeps its place."""
    parts = [part for part in lists if part.text and not part.text.isspace()]
    if len(parts) < 2:
        return parts[0] if parts else TypedWords("")
    starts = [0, *accumulate(len(part.text) + 1 for part in parts[:-1])]

    def locate(offset: int) -> Place:
        index = bisect_right(starts, offset) - 1
        return parts[index].locate(offset - starts[index])

    return TypedWords("\0".join(map(_separated_by_nul, parts)), locate, "\0")


def _separated_by_nul(words: TypedWords) -> str:
    text = words.text if "\0" in words.separators else words.text.replace("\0", "\ufffd")
    for separator in words.separators:
        text = text.replace(separator, "\0")
    for line_break in "" if words.line_breaks_separate else "\n\r\v\f":
        text = text.replace(line_break, " ")
    return text
