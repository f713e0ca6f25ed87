"""Telling a file's puzzles from their answer keys."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import zip_longest

from wordsearch.formats.assembly.clues import ANSWER
from wordsearch.formats.assembly.pairing import Pairing, is_filled
from wordsearch.formats.assembly.section import Section
from wordsearch.formats.block import Block
from wordsearch.formats.geometry import Text
from wordsearch.formats.lists.vocabulary import KEY_CAPTION, KEY_HEADING, KEY_IN_TITLE, bare_title

_LONGEST_CAPTION = 6  # words
_TITLE_LINES = 3  # above a grid
_WHOLE = 0.9  # of a grid's letters; a dense puzzle's answers alone may cover nearly as many

_Originals = Mapping[Section, Section]  # for a grid that has another's letters, that other


def without_keys(
    sections: Sequence[Section],
    repeats: Mapping[Block, Block],
    *,
    ends_in_loose_letters: bool = False,
) -> list[Section]:
    """The puzzles. Each can ask its `pairing` for its key."""
    captioned = set(_captioned_as_keys(sections, repeats))
    original_of = _originals(sections, repeats, captioned)
    twins = {each for each in original_of.keys() - captioned if _is_twin(each, original_of[each])}
    keys = captioned | _repeated_keys(original_of, twins, len(sections))
    repeated = set(original_of.values())
    puzzles: list[Section] = []
    in_a_row = 0  # keys, right before this grid
    for each, following in zip_longest(sections, sections[1:]):
        if puzzles and each not in keys and each not in original_of:
            is_among_keys = in_a_row + (following in keys) > 1
            # A grid that comes again is a puzzle, even if it is a thin shape with few words.
            lacks_list = each not in repeated and _lacks_a_list(each, puzzles[-1], is_among_keys)
            if lacks_list or _is_under_key_heading(each):
                keys.add(each)
        in_a_row = in_a_row + 1 if each in keys else 0
        puzzles += [] if in_a_row else [each]
    pairing = Pairing(sections, puzzles, original_of, twins & keys, ends_in_loose_letters)
    for each in sections:
        each.pairing = pairing
    return puzzles


def _captioned_as_keys(
    sections: Sequence[Section], repeats: Collection[Block]
) -> Iterator[Section]:
    """Those under "Solution 4", or under an earlier puzzle's title, whatever their letters."""
    titled: dict[str, list[Section]] = defaultdict(list)
    for section in sections if len(sections) > 1 else ():
        caption = section.over[-1] if section.over else None
        earlier = titled.get(bare_title(caption.text), []) if caption else []
        if caption and _names_a_key(caption):
            is_key = bool(earlier or (titled and KEY_CAPTION.match(caption.text)))
        else:
            is_key = len(earlier) == 1 and section.grid not in repeats
            is_key = is_key and section.own_listing.found < 2 <= earlier[0].own_listing.found
        if is_key:
            yield section
            continue
        for title in {bare_title(each.text) for each in section.over[-_TITLE_LINES:]} - {""}:
            titled[title].append(section)


def _originals(
    sections: Sequence[Section], repeats: Mapping[Block, Block], keys: Collection[Section]
) -> _Originals:
    """A key is never the original, even if it comes before the puzzle that has its letters."""
    section_of = {section.grid: section for section in sections}
    copies_of: dict[Section, list[Section]] = defaultdict(list)
    for each in sections:
        if each.grid in repeats and repeats[each.grid] in section_of:
            copies_of[section_of[repeats[each.grid]]].append(each)
    original_of: dict[Section, Section] = {}
    for first, copies in copies_of.items():
        whole = (each for each in (first, *copies) if is_filled(each, first) and each not in keys)
        original = next(whole, first)
        original_of |= {each: original for each in (first, *copies) if each is not original}
    return original_of


def _repeated_keys(original_of: _Originals, twins: set[Section], grid_count: int) -> set[Section]:
    """A page that comes twice is a key only if that is how the file gives its keys."""
    others = original_of.keys() - twins
    keys = {each for each in others if not _is_puzzle_again(each, original_of[each])}
    if 2 * len(set(original_of.values())) <= grid_count - len(original_of):
        return keys
    with_keys = {original_of[each] for each in keys}
    return keys | {each for each in twins if original_of[each] not in with_keys}


def _is_puzzle_again(section: Section, original: Section) -> bool:
    """True if the whole grid comes again with a list, as its original did, and as no key."""
    if not is_filled(section, original, _WHOLE) or _is_titled_as_key(section):
        return False
    if _gives_answers(section) and not _gives_answers(original):
        return False
    found = section.own_listing.found
    return (
        found > 1 and original.own_listing.is_borne_out and 2 * found > original.own_listing.found
    )


def _gives_answers(section: Section) -> bool:
    return any(ANSWER.fullmatch(line.phrase.text) for line in section.own_listing.lines)


def _is_twin(section: Section, original: Section) -> bool:
    """True if the puzzle comes again with neither another title nor other words."""
    if not _is_puzzle_again(section, original):
        return False
    title, first_title = ((each.own_title.text or "").casefold() for each in (section, original))
    words, first_words = (
        {entry.text.upper() for entry in each.own_listing.entries} for each in (section, original)
    )
    return title in ("", first_title) and first_words <= words


def _is_titled_as_key(section: Section) -> bool:
    if not any(map(_names_a_key, section.above)):  # which saves choosing a list
        return False
    listing = section.own_listing
    above = (line.phrase for line in listing.left_out if listing.passage.is_above_grid(line.phrase))
    return any(map(_names_a_key, above))


def _names_a_key(phrase: Text) -> bool:
    text = phrase.text[:200]
    return len(text.split()) <= _LONGEST_CAPTION and bool(KEY_IN_TITLE.search(text))


def _lacks_a_list(section: Section, puzzle: Section, is_among_keys: bool) -> bool:
    """True without a list for scattered letters, or among keys."""
    grid = section.grid
    is_scattered = 2 * grid.letter_count < grid.width * grid.height
    if is_scattered and 2 * section.own_listing.found + 1 < puzzle.own_listing.found:
        return True
    return is_among_keys and section.own_listing.found < 2


def _is_under_key_heading(section: Section) -> bool:
    headings = {each for each in section.above if KEY_HEADING.fullmatch(each.text[:80].strip())}
    return bool(headings) and any(each.phrase in headings for each in section.own_listing.left_out)
