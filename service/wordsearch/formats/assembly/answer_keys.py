"""Telling a file's puzzles from their answer keys."""

from collections.abc import Mapping, Sequence

from wordsearch.formats.assembly.section import Section
from wordsearch.formats.block import Block
from wordsearch.formats.lists.vocabulary import KEY_HEADING, KEY_IN_TITLE


def without_keys(sections: Sequence[Section], repeats: Mapping[Block, Block]) -> list[Section]:
    """The puzzles, each of which is given its first key."""
    section_of = {section.grid: section for section in sections}
    puzzles: list[Section] = []
    for section in sections:
        original = section_of.get(repeats[section.grid]) if section.grid in repeats else None
        if original and not _is_puzzle_again(section, original):
            original.key = original.key or section
        elif not original and puzzles and _looks_like_a_key(section, puzzles[-1]):
            owner = next((each for each in puzzles if not each.key), puzzles[-1])
            owner.key = owner.key or section
        else:
            puzzles.append(section)
    return puzzles


def _is_puzzle_again(section: Section, original: Section) -> bool:
    """True if the whole grid comes again with a list, and with another title or other words."""
    grid = section.grid
    is_whole = not grid.is_fragment and grid.letter_count > 0.9 * original.grid.letter_count
    if not is_whole or section.own_listing.found < 2:
        return False
    listing = section.own_listing
    if 2 * listing.found <= original.own_listing.found:
        return False
    above = (line.phrase for line in listing.left_out if listing.passage.is_above_grid(line.phrase))
    if any(KEY_IN_TITLE.search(each.text) for each in above if len(each.text.split()) < 7):
        return False
    title, first_title = ((each.own_title.text or "").casefold() for each in (section, original))
    words, first_words = (
        {entry.text.upper() for entry in each.own_listing.entries} for each in (section, original)
    )
    return title not in ("", first_title) or bool(first_words and not first_words <= words)


def _looks_like_a_key(section: Section, puzzle: Section) -> bool:
    """True for scattered letters without a list, and under a heading such as "Solution"."""
    grid = section.grid
    is_scattered = 2 * grid.letter_count < grid.width * grid.height
    if is_scattered and 2 * section.own_listing.found + 1 < puzzle.own_listing.found:
        return True
    headings = {each for each in section.above if KEY_HEADING.fullmatch(each.text[:80].strip())}
    return bool(headings) and any(each.phrase in headings for each in section.own_listing.left_out)
