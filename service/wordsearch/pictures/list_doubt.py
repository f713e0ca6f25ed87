"""Warns where a word of a pictured list may be misread or lost."""

from collections.abc import Iterable, Iterator, Sequence

from wordsearch.findings import Finding, quoted
from wordsearch.pictures.word_list import ReadPhrase


def doubts_about_list(phrases: Sequence[ReadPhrase]) -> Iterator[Finding]:
    """One for each unclear line that stands among listed words, or one for all if they are most."""
    listed = [each for each in phrases if each.is_in_grid and not each.is_unclear]
    unclear = [each for each in phrases if each.is_unclear]
    unclear = [each for each in unclear if _has_neighbour(each, [*listed, *unclear])]
    if len(unclear) > max(3, len(listed)):
        message = (
            f"{len(unclear)} lines around the grid are too blurred or too small to read, so most "
            "of the word list may be missing; send it as `words`."
        )
        yield Finding("list_not_read", message)
        return
    if last := [each.text for each in listed if each.is_at_edge and _has_neighbour(each, listed)]:
        message = f"{quoted(last[0])} is at the picture's edge, so the list may go on beyond it."
        yield Finding("doubtful_reading", message)
    for each in unclear:
        in_row = (one for one in listed if each.edges.gaps_to(one.edges)[1] < 0)
        if _has_neighbour(each, listed) or any(in_row):
            near = min(listed, key=lambda one: sum(each.edges.gaps_to(one.edges)))
            what = quoted(each.text) if each.text else f"A line near {quoted(near.text)}"
            message = f"{what} is not clear, so a word of the list may be misread or lost."
            yield Finding("doubtful_reading", message)


def _has_neighbour(phrase: ReadPhrase, others: Iterable[ReadPhrase]) -> bool:
    """Whether another stands right above, below or beside it, in type of a like size."""
    own = phrase.edges
    for edges in (each.edges for each in others if each is not phrase):
        across, down = (gap / edges.height for gap in own.gaps_to(edges))
        is_near = (across < 0 and down < 1.5) or (down < -0.4 and across < 2)
        if is_near and 0.6 < own.height / edges.height < 1.6:
            return True
    return False
