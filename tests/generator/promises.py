"""What every generated puzzle must be, judged by the exhaustive scan and never by the solver."""

from collections import defaultdict
from functools import cache, lru_cache

import regex

from tests.builders import triples
from tests.oracle import exhaustive_scan, line
from wordsearch.core.answers import spell_answers
from wordsearch.core.entries import TypedWords
from wordsearch.core.graphemes import graphemes
from wordsearch.generator.recipe import DEFAULT_COUNT
from wordsearch.words.offensive import offensive_words, words_to_avoid

OPPOSITE = {"E": "W", "W": "E", "S": "N", "N": "S", "SE": "NW", "NW": "SE", "NE": "SW", "SW": "NE"}


def spelled(recipe, typed):
    return _spelled_once(recipe.spelling, tuple(typed))


@lru_cache(maxsize=32)
def _spelled_once(spelling, typed):
    return list(spell_answers(TypedWords.of(typed), spelling).words)


_letters_of = cache(graphemes)


def readings(rows, words):
    """For each word, the direction of each set of cells over which it can be read."""
    present = set().union(*rows)
    possible = [letters for letters in map(_letters_of, words) if present.issuperset(letters)]
    found = defaultdict(dict)
    for word, start, direction in exhaustive_scan(rows, possible):
        found[word][frozenset(line(start, direction, len(graphemes(word))))] = direction
    return found


def own_places(puzzle):
    """The cells and direction of each word, which must have exactly one place of its own.

    A longer word claims its cells first, and all that lies wholly inside them is only a copy. A
    word and its reverse (POTS, STOP) read over the same two places, and take one each.
    """
    found = readings(puzzle.grid.rows(), list(puzzle.words))
    places = {}
    for word in sorted(puzzle.words, key=lambda word: -len(graphemes(word))):
        if word in places:
            continue
        own = [
            (cells, direction)
            for cells, direction in found[word].items()
            if not any(cells <= taken for taken, _ in places.values())
        ]
        reverse = "".join(graphemes(word)[::-1])
        sharing = [word, reverse] if reverse != word and reverse in found else [word]
        assert len(own) == len(sharing), f"{word} has {len(own)} places"
        places[word] = own[0]
        if reverse in sharing[1:]:
            places[reverse] = own[1][0], OPPOSITE[own[1][1]]
    return places


def leftover(puzzle):
    """The letters outside the words, row by row in the message's direction."""
    taken = set().union(*(cells for cells, _ in own_places(puzzle).values()))
    step = -1 if puzzle.message_direction == "rtl" else 1
    return [
        letter
        for row, letters in enumerate(puzzle.grid.rows())
        for col, letter in list(enumerate(letters))[::step]
        if letter and (row, col) not in taken
    ]


def check_promises(recipe, made):
    places = own_places(made.puzzle)
    _check_nothing_is_dropped(recipe, made)
    _check_occurrences(made)
    _check_nothing_is_banned(recipe, made, places)
    _check_directions(recipe, places)
    _check_options(recipe, made.puzzle, places)


def _check_nothing_is_dropped(recipe, made):
    named = [*made.puzzle.words, *made.unplaced]
    assert len(set(named)) == len(named)
    assert recipe.on_no_fit == "omit" or not made.unplaced
    secret = set(spelled(recipe, recipe.secret_words))
    assert set(made.puzzle.secret_words) == secret - set(made.unplaced)
    if recipe.words and recipe.count is None:
        wanted = {*spelled(recipe, recipe.words)} - {*spelled(recipe, recipe.exclude)}
        assert set(named) == wanted | secret
    elif recipe.count or not (recipe.level or recipe.exact_message):
        assert len(set(named) - secret) == (recipe.count or DEFAULT_COUNT)


def _check_occurrences(made):
    scanned = exhaustive_scan(made.puzzle.grid.rows(), list(map(graphemes, made.puzzle.words)))
    assert triples(made.occurrences) == scanned
    words = [word for word, _, _ in scanned]
    warned = {each.word for each in made.warnings if each.code == "word_inside_word"}
    assert warned == {word for word in words if words.count(word) > 1}


def _check_nothing_is_banned(recipe, made, places):
    """Only a word of another language may get through, and only with a warning."""
    puzzle = made.puzzle
    letters = graphemes("".join(puzzle.words) + (puzzle.hidden_message or ""))
    warned = any(each.code == "offensive_word" for each in made.warnings)
    offensive = (offensive_words if warned else words_to_avoid)(puzzle.language, letters)
    banned = spelled(recipe, recipe.forbidden) + spelled(recipe, offensive)
    asked_for = [
        cells for word, (cells, _) in places.items() if recipe.words or word in puzzle.secret_words
    ]
    for word, found in readings(puzzle.grid.rows(), banned).items():
        for cells in found:
            assert any(cells <= own for own in asked_for), f"{word} can be read"


def _check_directions(recipe, places):
    for word, (cells, direction) in places.items():
        either_way = "".join(graphemes(word)[::-1]) in places
        ways = {direction, OPPOSITE[direction]} if either_way else {direction}
        assert len(cells) == 1 or ways & set(recipe.directions), f"{word} runs {direction}"


def _check_options(recipe, puzzle, places):
    assert recipe.width in (None, puzzle.grid.width)
    assert recipe.height in (None, puzzle.grid.height)
    if recipe.mask:
        drawn = ("".join("#" if cell else "." for cell in row) for row in puzzle.grid.rows())
        assert list(drawn) == recipe.mask
    if recipe.overlap == "avoid":
        used = [cell for cells, _ in places.values() for cell in cells]
        assert len(set(used)) == len(used)
    if recipe.hidden_message:
        [message] = spelled(recipe, [regex.sub(r"[\p{P}\p{S}]", "", recipe.hidden_message)])
        assert puzzle.hidden_message == message
        assert "".join(leftover(puzzle)).startswith(message)
        assert not recipe.exact_message or "".join(leftover(puzzle)) == message
