"""Phrases in columns. A column is cut into runs, in which the lines follow at an even step."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from operator import attrgetter

from wordsearch.formats.block import Medium
from wordsearch.formats.geometry import Box, Text, lines_of, with_items_above
from wordsearch.formats.lists.entries import fields_of
from wordsearch.formats.lists.probe import Probe

PhraseRun = list[Text]

# In ems
_REACH = 4.6  # from one line of a column to the next
_ALIGNED = 0.4
_SINGLE_SPACED = 1.5

_LONGER_STEP = 1.25  # a step this much longer than those around it sets a line apart
_FULL_LINE = 12  # characters
_LONG_LAST_WORD = re.compile(r"[^\W\d_]{7,}$")


def with_last_letters(phrases: Sequence[Text], probe: Probe) -> list[Text]:
    """The phrases, where long words have got back a letter or two that a narrow cell broke off."""
    broken = {
        (upper, lower): word[0] + lower.text
        for upper, lower in pairwise(sorted(phrases, key=attrgetter("page", "order")))
        if len(lower.text) < 3 and lower.y > upper.y and upper.left - 1 < lower.left < upper.right
        if lower.text.isalpha() and (word := _LONG_LAST_WORD.search(upper.text[-64:]))
    }
    found = probe.find(broken.values())
    ends = dict(pair for pair, word in broken.items() if word in found)
    moved = set(ends.values())
    return [
        each.part(0, each.text + ends[each].text) if each in ends else each
        for each in phrases
        if each not in moved
    ]


def columns_of(
    phrases: Sequence[Text], medium: Medium, grid: Box | None, probe: Probe | None
) -> list[list[PhraseRun]]:
    """The columns, each as its runs from the top down. None reaches over the grid."""
    if medium.is_typed:
        is_crossed = grid and not any(grid.top < each.y < grid.bottom for each in phrases)
        sides = groupby(phrases, lambda each: is_crossed and grid and each.y > grid.top)
        return [_runs(list(side)) for _, side in sides]
    pages = (list(page) for _, page in groupby(phrases, attrgetter("page")))
    columns = [_runs(column) for page in pages for column in _aligned(page, medium)]
    if probe and medium is not Medium.FLOWED:
        _join_wrapped_lines([run for column in columns for run in column], probe)
    return columns


def _aligned(phrases: Sequence[Text], medium: Medium) -> list[list[Text]]:
    def follows(phrase: Text, above: Text) -> bool:
        edges = (phrase.left - above.left, phrase.right - above.right, phrase.x - above.x)
        is_numbered = phrase.text[0].isdecimal() and above.text[0].isdecimal()  # 10. is wider
        slack = (_ALIGNED * medium.size_tolerance + is_numbered) * phrase.size
        reach = _REACH if min(map(abs, edges)) <= slack else _SINGLE_SPACED
        return phrase.y - above.y <= reach * phrase.size

    columns: list[list[Text]] = []
    column_of: dict[Text, list[Text]] = {}
    for phrase, above in with_items_above(lines_of(phrases)):
        over = next((each for each in above if follows(phrase, each)), None)
        if over and column_of[over][-1] is over:
            column_of[phrase] = column_of[over]
        else:
            column_of[phrase] = []
            columns.append(column_of[phrase])
        column_of[phrase].append(phrase)
    return columns


def _runs(column: Sequence[Text]) -> list[PhraseRun]:
    steps = [below.y - above.y - above.text.count("\n") for above, below in pairwise(column)]
    runs = [[column[0]]]
    for at, (step, phrase) in enumerate(zip(steps, column[1:], strict=True)):
        around = [each for each in steps[max(at - 2, 0) : at + 3] if each]
        usual = min(around + [_SINGLE_SPACED * phrase.size] * (len(around) < 3))
        if step > _LONGER_STEP * usual:
            runs.append([])
        runs[-1].append(phrase)
    return runs


def _join_wrapped_lines(runs: Sequence[PhraseRun], probe: Probe) -> None:
    """Joins two lines where the grid has the end of one and the start of the next as a phrase."""
    seams = {
        lower: (ends[-1].split()[-1], starts[0].split()[0].rstrip(":"))
        for run in runs
        for upper, lower in pairwise(run)
        if _may_run_on(upper.text, lower.text)
        and (ends := fields_of(upper.text))
        and (starts := fields_of(lower.text))
    }
    found = probe.find(text for pair in seams.values() for text in (*pair, " ".join(pair)))
    listed = {phrase.text.upper() for run in runs for phrase in run}
    for run in runs:
        pairs = [seams.get(phrase, ()) for phrase in run]
        for at in reversed(range(1, len(run))):
            upper, pair = run[at - 1], pairs[at]
            is_compound = ", " not in upper.text and "".join(pair).upper() in listed  # rain, bow
            is_phrase = " ".join(pair) in found and not is_compound
            is_missing_phrase = (
                pair and upper.text.count(", ") > 1 and found.keys().isdisjoint(pair)
            )
            if is_phrase or is_missing_phrase:
                space = "" if upper.text.endswith("-") else " "
                run[at - 1] = upper.part(0, upper.text + space + run.pop(at).text)


def _may_run_on(upper: str, lower: str) -> bool:
    """Two short words may well lie end to end in a grid, so that alone does not join them."""
    return upper[-1] not in ",;:." and (
        len(upper) >= _FULL_LINE
        or ", " in upper
        or upper.endswith("-")
        or (upper[0].isupper() and lower[0].islower())
        or (not upper[0].isalpha() and lower[0].isalpha())
    )
