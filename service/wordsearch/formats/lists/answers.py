"""From a chosen list to a draft's answers, and to warnings about the text that it leaves out."""

from bisect import bisect_right
from collections.abc import Collection
from itertools import accumulate

from wordsearch.core.entries import INVALID, TOO_LONG, TypedWords, cut_into_entries
from wordsearch.core.letters import Spelling
from wordsearch.findings import Place, Report
from wordsearch.formats.block import Medium
from wordsearch.formats.geometry import Text
from wordsearch.formats.lists.passage import Listing
from wordsearch.formats.source import ignored
from wordsearch.limits import DEFAULT_MAX_AXIS


def answers_of(listing: Listing, report: Report, *, digits: bool) -> TypedWords:
    """The entries. One that can't be spelled is left out, but in a typed file it is an error."""
    entries = listing.entries
    text = "\n".join(entry.text for entry in entries)
    starts = list(accumulate((len(entry.text) + 1 for entry in entries), initial=0))

    def locate(offset: int) -> Place:
        at = bisect_right(starts, offset) - 1
        return entries[at].place(offset - starts[at])

    if listing.passage.medium is Medium.TYPED or not text:
        return TypedWords(text, locate)
    spelled = cut_into_entries(TypedWords(text), Spelling(digits), DEFAULT_MAX_AXIS)
    spans = spelled.spans[spelled.having(INVALID | TOO_LONG)].tolist()
    why = "stands in the word list, but can't be spelled in a grid"
    report.warnings.extend((ignored(text[a:b], locate(a), why) for a, b in spans), len(spans))
    kept = list(text)
    for begin, end in spans:
        kept[begin:end] = " " * (end - begin)
    return TypedWords("".join(kept), locate)


def report_left_out(listing: Listing, report: Report, known: Collection[Text] = ()) -> None:
    """Warns of every unused line of a typed file; in a document, of those that nearly count.

    `known` is text that has another use, or another warning.
    """
    if listing.passage.medium is Medium.TYPED:
        used = {line.phrase for line in listing.lines}
        used.update(line.phrase for line in listing.left_out if line.is_heading)
        used.difference_update(listing.key)
        unused = [phrase for phrase in listing.passage.phrases if phrase not in used]
        unused += (clue for line in listing.lines for clue in line.clues)
        unused.sort(key=lambda each: (each.order, each.start))
        why = "is neither grid nor word list"
    else:
        unused, why = listing.narrowly_out, "stands near the word list, but not in it"
    unused = [each for each in unused if each not in known and any(map(str.isalnum, each.text))]
    report.warnings.extend((ignored(each.text, each.place(), why) for each in unused), len(unused))
