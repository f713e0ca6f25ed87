"""The word list among the phrases around a grid, or in a file of its own.

Some lines are `sure` to be in the list. Every other line is weighed against those by its `scores`.
"""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from itertools import chain, pairwise, zip_longest
from operator import attrgetter

from wordsearch.core.entries import INVALID, TypedWords, cut_into_entries
from wordsearch.core.letters import Spelling
from wordsearch.formats.block import Medium
from wordsearch.formats.geometry import Text
from wordsearch.formats.lists import scores
from wordsearch.formats.lists.columns import columns_of, with_last_letters
from wordsearch.formats.lists.entries import ENTRIES_TRIED, Found, ListLine, is_bulk, read_each
from wordsearch.formats.lists.passage import Listing, Passage
from wordsearch.formats.lists.probe import UNLIKELY, Probe
from wordsearch.formats.lists.scores import ListCandidate, Looks, word_count
from wordsearch.formats.lists.sides import as_one_entry, choose_sides
from wordsearch.formats.lists.spaces import part_at_spaces
from wordsearch.formats.lists.sure import by_looks, discount_titles, mark_key, sure_lines
from wordsearch.formats.lists.vocabulary import MARKER

_CLOSE_CALL = 1.05  # how near to 0 a score is
_ALIKE = -0.7  # a line's likeness to the list, which allows for one word more

_Column = list[ListCandidate]


def choose_list(passage: Passage, probe: Probe | None, *, digits: bool) -> Listing:
    """The list, and what else the passage has. `probe` is None for a list that has no grid yet."""
    columns = _candidates(passage, probe, digits)
    lines = sorted(chain.from_iterable(columns), key=attrgetter("position"))
    if probe:
        mark_key(lines, passage, digits=digits)
        discount_titles(columns, passage)
    sure = sure_lines(columns, passage, has_grid=bool(probe))
    totals = _scores(columns, sure, passage) if sure else {}
    chosen = {each for each, total in totals.items() if total > 0}.union(sure)
    close = [each for each, total in totals.items() if abs(total) < _CLOSE_CALL and not each.hits]
    near = [each.phrase for each in close if each not in chosen and each.is_listlike]
    in_order = _in_order([[each for each in column if each in chosen] for column in columns])
    # A column of single words beside the list may be translations, or more of the list.
    aside = [c for line in in_order if not line.sign for c in line.clues if c.text.isalpha()]
    return Listing(
        passage,
        lines=in_order,
        found=sum(len(each.hits) for each in chosen),
        left_out=[each.line for each in lines if each not in chosen],
        key=[each.phrase for each in lines if each.is_key],
        narrowly_in=[each.phrase for each in close if each in chosen],
        narrowly_out=near + aside[:1],
    )


def _candidates(passage: Passage, probe: Probe | None, digits: bool) -> list[_Column]:
    is_printed = passage.medium is Medium.PRINTED
    whole = with_last_letters(passage.phrases, probe) if probe and is_printed else passage.phrases
    worded = [each for each in whole if _has_words(each, passage.medium, digits)]
    columns = columns_of(worded, passage.medium, passage.grid, probe)
    phrases = [phrase for column in columns for run in column for phrase in run]
    lines = dict(zip(phrases, _read_lines(phrases, probe, digits=digits), strict=True))
    texts = [each.text for line in lines.values() for each in line.entries if not is_bulk(each)]
    found = probe.find(texts) if probe else None
    unspellable = _unspellable([text for text in texts if not text.isalpha()], digits)
    candidates: list[_Column] = []
    for column in columns:
        candidates.append([])
        for run in column:
            _set_remarks_aside([lines[phrase] for phrase in run], found or {}, unspellable)
            candidates[-1] += (
                ListCandidate.of(lines[phrase], found, unspellable) for phrase in run
            )
            candidates[-1][-len(run)].opens_run = True
        for above, below in pairwise(candidates[-1]):
            below.above = above
    return candidates


def _read_lines(phrases: Sequence[Text], probe: Probe | None, *, digits: bool) -> list[ListLine]:
    """One line for each phrase. With no grid, `probe` is None, and looks alone decide."""
    most = max(ENTRIES_TRIED // max(len(phrases), 1), 16)
    lines = read_each(phrases, most, has_grid=bool(probe))
    entries = [each.text for line in lines for each in (*line.entries, *line.after_sign)]
    tried = [each for each in entries if "\n" not in each]
    tried += [word for each in tried if " " in each for word in each.split(maxsplit=most)]
    found = probe.find([*tried, *(as_one_entry(line) for line in lines)]) if probe else {}
    choose_sides([line for line in lines if line.sign], found)
    for line in () if digits else lines:  # such as "Words: 12"
        line.entries = [] if all(each.text.isdecimal() for each in line.entries) else line.entries
    part_at_spaces([line for line in lines if line.entries], probe, found, most)
    return lines


def _has_words(phrase: Text, medium: Medium, digits: bool) -> bool:
    """A lone letter on a page is a bullet or a stray cell."""
    is_stray = not medium.is_typed and phrase.is_single and phrase.text < "\u0900"
    return not is_stray and any(map(str.isalnum if digits else str.isalpha, phrase.text))


def _unspellable(texts: Sequence[str], digits: bool) -> set[str]:
    if not texts:
        return set()
    entries = cut_into_entries(TypedWords.of([*texts, ""]), Spelling(digits))
    return {texts[at] for at in entries.having(INVALID).nonzero()[0].tolist()}


def _set_remarks_aside(run: Sequence[ListLine], found: Found, unspellable: Collection[str]) -> None:
    """In lines that make a table, a field that the grid lacks throughout becomes a clue."""
    table = [line for line in run if len(line.entries) > 1 and not is_bulk(line.entries[-1])]
    table = [line for line in table if len(MARKER.findall(line.phrase.text[:256])) < 2]
    words: list[Text] = []
    remarks: set[Text] = set()
    for cells in zip_longest(*(line.entries for line in table)):
        column = list(filter(None, cells))
        is_listed = 3 * sum(each.text in found for each in column) > len(column)
        is_listed |= any(found.get(each.text, 0) >= UNLIKELY for each in column)
        words.extend(column) if is_listed else remarks.update(column)
    unlike = sum(word_count(each) > 1 or each.text in unspellable for each in remarks)
    is_as_long = len(table) > 2 and len(remarks) >= 0.75 * len(words)
    is_table = is_as_long or (len(table) > 1 and unlike > max(len(table) / 2, 1))
    if is_table and 3 * sum(each.text in found for each in words) >= max(2 * len(words), 1):
        for line in table:
            line.clues += (each for each in line.entries if each in remarks)
            line.entries = [each for each in line.entries if each not in remarks]


def _scores(
    columns: Sequence[_Column], sure: _Column, passage: Passage
) -> dict[ListCandidate, float]:
    looks, listed = Looks(sure, passage.medium), " ".join(h.upper() for e in sure for h in e.hits)
    own = {e: looks.score(e) + _penalty(e, listed, passage) for e in chain.from_iterable(columns)}
    beside = _beside(columns, {*sure, *(e for e in own if e.hits and own[e] > 0)}, passage.medium)
    entries = {*sure, *(each for each in own if own[each] + beside.get(each, 0) > 0)}
    totals: dict[ListCandidate, float] = {}
    for column in columns:
        groups = _in_groups(column, looks, passage)
        backing = {
            each: scores.UNDER_A_HEADING * _is_vouched_for(each, passage)
            + scores.IN_A_GROUP * (each in groups)
            for each in column
        }
        gaps, points = [e.opens_run for e in column], [own[e] + backing[e] for e in column]
        down = zip(column, points, gaps, strict=True)
        up = zip(column[::-1], points[::-1], [False, *gaps[:0:-1]], strict=True)
        from_above = scores.standings(down, entries, scores.BELOW_AN_ENTRY)
        from_below = reversed(list(scores.standings(up, entries, scores.ABOVE_AN_ENTRY)))
        for each, *standing in zip(column, from_above, from_below, strict=True):
            is_between = standing == [scores.BELOW_AN_ENTRY, scores.ABOVE_AN_ENTRY]
            gain = max(*standing, beside.get(each, 0)) + scores.BETWEEN_ENTRIES * is_between
            totals[each] = own[each] + gain + backing[each] * (max(standing) > 0)
    return totals


def _in_groups(column: _Column, looks: Looks, passage: Passage) -> set[ListCandidate]:
    """Lines past the grid that it lacks, but that look like entries, as does a neighbour."""
    alike = {
        each
        for each in column
        if each.is_listlike and not (each.hits or passage.is_above_grid(each.phrase))
        if looks.likeness(each.line) + each.wording > _ALIKE
    }
    pairs = (pair for pair in pairwise(column) if alike.issuperset(pair) and not pair[1].opens_run)
    return set(chain.from_iterable(pairs))


def _penalty(each: ListCandidate, listed: str, passage: Passage) -> float:
    """What a line loses for being a part of the key, of a sentence, a heading, or a title."""
    above = None if each.opens_run else each.above
    # Under "Words:", or in small letters below other entries, "answer key" is one more entry.
    is_entry = above and (above.announces_list or each.phrase.text.islower())
    score = scores.IN_THE_KEY * each.is_key + scores.HEADING * (each.is_heading and not is_entry)
    if above and above.is_prose and each.phrase.text.endswith("."):
        score += scores.PROSE  # the end of a wrapped sentence
    if each.hits and not above:
        score += scores.ABOVE_THE_GRID * passage.is_above_grid(each.phrase)
        score += scores.LISTED_ALREADY * all(hit.upper() in listed for hit in each.hits)
    return score


def _is_vouched_for(each: ListCandidate, passage: Passage) -> bool:
    """True under a heading. In a list's own file, true for all that can't be its title."""
    above, phrase = each.above, each.phrase
    if passage.grid is None:
        return above is not None or (phrase.text.islower() and not each.announces_list)
    if above is None or above.hits:
        return False
    is_larger = above.phrase.size > passage.medium.size_tolerance * phrase.size
    is_bolder = above.phrase.piece.bold > phrase.piece.bold
    return above.line.is_heading or above.announces_list or is_larger or is_bolder


def _beside(
    columns: Sequence[_Column], entries: set[ListCandidate], medium: Medium
) -> dict[ListCandidate, float]:
    """What lines gain by standing in the list's rows. As many as the list has are its clues."""
    rows = sorted((each.phrase.page, each.phrase.y) for each in entries)

    def is_in_a_row(phrase: Text) -> bool:
        at = bisect_left(rows, (phrase.page, phrase.y - phrase.size / 2))
        return at < len(rows) and rows[at] < (phrase.page, phrase.y + phrase.size / 2)

    listlike = (column for column in columns if by_looks(column, medium))
    beside = [[each for each in column if is_in_a_row(each.phrase)] for column in listlike]
    lacking = (lines for lines in beside if 2 * sum(bool(e.hits) for e in lines) <= len(lines))
    apart = [each for lines in lacking if entries.isdisjoint(lines) for each in lines]
    are_clues = len(apart) >= max(0.75 * len(entries), 2) and any(each.hits for each in entries)
    gains = dict.fromkeys(chain.from_iterable(beside), scores.BESIDE_AN_ENTRY)
    return gains | dict.fromkeys(apart if are_clues else (), scores.AMONG_CLUES)


def _in_order(columns: Sequence[_Column]) -> list[ListLine]:
    """Across or down, as the file has them, but each column from the top."""
    in_file = attrgetter("phrase.page", "phrase.order", "phrase.start")
    turns = [pair for c in columns for pair in zip(sorted(map(in_file, c)), c, strict=True)]
    return [each.line for _, each in sorted(turns, key=lambda pair: pair[0])]
