import itertools
import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from tests.builders import codes, puzzle_of
from wordsearch.core.grid import Cell
from wordsearch.core.scan import solve
from wordsearch.errors import Conflict, Forbidden, InvalidPuzzle, InvalidRequest
from wordsearch.game.board import Board
from wordsearch.game.rules import (
    Game,
    guess,
    hint,
    set_reveal,
    solution,
    visible_message,
    word_list,
)
from wordsearch.limits import MAX_GAME_WORDS

STARTED = datetime(2030, 1, 1, tzinfo=UTC)
LATER = STARTED + timedelta(minutes=1)
NEW = Game(STARTED)


def board_of(rows, words, **details):
    puzzle = replace(puzzle_of(rows, words), **details)
    return Board.of(puzzle, solve(puzzle))


def play(board, *lines, game=NEW):
    """The game after the guesses, and each one's result and word."""
    outcomes = []
    for start, endpoint in lines:
        game, outcome = guess(board, game, Cell(*start), Cell(*endpoint), LATER)
        outcomes.append((outcome.result, outcome.occurrence and outcome.occurrence.word))
    return game, outcomes


def test_words_are_listed_by_length_then_alphabet_without_the_missing():
    board = board_of(["ZOOXÉTÉ", "CATSELF"], ["cats", "zoo", "absent", "été", "cat", "elf"])
    assert list(board.entries) == ["CAT", "ELF", "ÉTÉ", "ZOO", "CATS"]


def test_a_word_is_found_once_and_the_last_one_completes_the_game():
    board = board_of(["CATS", "XGOD"], ["cat", "dog", "absent"])
    game, outcomes = play(board, ((0, 0), (0, 2)), ((0, 0), (0, 2)), ((0, 0), (0, 3)))
    assert outcomes == [("found", "CAT"), ("already_found", "CAT"), ("miss", None)]
    assert (game.status, game.completed_at) == ("playing", None)

    game, _ = play(board, ((1, 3), (1, 1)), game=game)
    assert (game.status, game.completed_at) == ("complete", LATER)
    assert play(board, ((0, 0), (0, 2)), ((0, 0), (0, 0)), game=game)[0] == game


def test_a_word_may_be_drawn_from_its_end():
    game, _ = play(board_of(["CAT"], ["cat"]), ((0, 2), (0, 0)))
    assert [(each.start, each.direction) for each in game.found] == [((0, 0), "E")]


def test_a_guess_credits_one_of_two_words_over_the_same_cells():
    board = board_of(["STOP"], ["stop", "pots"])
    _, outcomes = play(board, *[((0, 3), (0, 0))] * 3)
    assert outcomes == [("found", "POTS"), ("found", "STOP"), ("already_found", "POTS")]


def test_any_copy_of_a_word_counts_but_only_once():
    board = board_of(["CATS", "CATX"], ["cat", "cats"])
    game, outcomes = play(board, ((0, 0), (0, 2)), ((1, 0), (1, 2)))
    assert outcomes == [("found", "CAT"), ("already_found", "CAT")]
    assert [each.start for each in game.found] == [(0, 0)]


def test_no_word_is_read_across_a_blank():
    assert play(board_of(["A.T", "ATX"], ["at"]), ((0, 0), (0, 2)))[1] == [("miss", None)]


@pytest.mark.parametrize("seed", range(10))
def test_the_lines_that_score_are_the_solvers_occurrences(seed):
    rng = random.Random(seed)
    rows = [rng.choices(["A", "कि", "É", "."], [4, 3, 2, 1], k=5) for _ in range(4)]
    words = ["".join(rng.choices(["A", "कि", "É"], k=rng.randint(1, 4))) for _ in range(20)]
    puzzle = puzzle_of(rows, words)
    board = Board.of(puzzle, solve(puzzle))
    cells = [Cell(row, col) for row in range(4) for col in range(5)]
    scoring = set()
    for start, end in itertools.product(cells, cells):
        down, across = abs(start.row - end.row), abs(start.col - end.col)
        if down == across or 0 in (down, across):
            scoring.update(board.readings(start, end))
    assert scoring == set(solve(puzzle))


@pytest.mark.parametrize(
    ("start", "endpoint", "faults"),
    [
        ((0, 0), (1, 2), [("not_a_line", "/endpoint")]),
        ((0, 0), (0, 4), [("outside_grid", "/endpoint")]),
        ((-1, 0), (2, 0), [("outside_grid", "/start"), ("outside_grid", "/endpoint")]),
    ],
)
def test_a_guess_must_be_a_line_in_the_grid(start, endpoint, faults):
    with pytest.raises(InvalidRequest) as refusal:
        play(board_of(["CATS", "XGOD"], ["cat"]), (start, endpoint))
    assert [(each.code, each.place.pointer) for each in refusal.value.findings] == faults


def test_hints_go_round_the_unfound_words_at_their_own_places():
    board = board_of(["CATS", "CATX", "DOGX"], ["cat", "cats", "dog"])
    game, _ = play(board, ((2, 0), (2, 2)))
    hints = []
    for _ in range(3):
        game, place = hint(board, game)
        hints.append((place.word, place.start))
    assert hints == [("CAT", (1, 0)), ("CATS", (0, 0)), ("CAT", (1, 0))]
    assert game.hints_used == 3


def test_a_complete_game_has_no_hint():
    board = board_of(["CAT"], ["cat"])
    with pytest.raises(Conflict):
        hint(board, play(board, ((0, 0), (0, 2)))[0])


def test_hiding_the_solution_does_not_undo_having_seen_it():
    assert not set_reveal(NEW, reveal=False).revealed
    game = set_reveal(set_reveal(NEW, reveal=True), reveal=False)
    assert (game.reveal, game.revealed) == (False, True)


def test_help_that_is_not_allowed_is_refused():
    strict = Game(STARTED, allow_reveal=False, allow_hints=False)
    with pytest.raises(Forbidden):
        hint(board_of(["CAT"], ["cat"]), strict)
    with pytest.raises(Forbidden):
        set_reveal(strict, reveal=True)
    assert set_reveal(strict, reveal=False) == strict


def shown(board, game):
    return [(each.word, each.label) for each in word_list(board, game)]


def test_a_clue_stands_for_its_word_in_the_list_the_order_and_the_hints():
    clues = {"ANT": "tiny", "OWL": "it hoots"}
    board = board_of(["ANT", "OWL", "PIG"], ["ant", "o.w.l.", "pig"], clues=clues)
    assert shown(board, NEW) == [("", "it hoots"), ("PIG", "PIG"), ("", "tiny")]

    game, _ = play(board, ((1, 0), (1, 2)))
    game, first = hint(board, game)
    _, second = hint(board, game)

    assert shown(board, game) == [("OWL", "o.w.l."), ("PIG", "PIG"), ("", "tiny")]
    assert [(each.word, each.label, each.index, each.start) for each in (first, second)] == [
        ("PIG", "PIG", 1, (2, 0)),
        ("", "tiny", 2, (0, 0)),
    ]


def test_a_secret_word_is_unlisted_until_found_and_does_not_hold_up_the_finish():
    board = board_of(["ANT", "BEE", "PIG"], ["ant", "bee", "pig"], secret_words=("ANT", "BEE"))
    assert shown(board, NEW) == [("PIG", "PIG")]
    assert [each.word for each in solution(board, set_reveal(NEW, reveal=True))] == ["PIG"]
    assert {hint(board, replace(NEW, hints_used=count))[1].word for count in range(3)} == {"PIG"}

    assert play(board, ((1, 0), (1, 2)))[0].status == "playing"
    complete, _ = play(board, ((1, 0), (1, 2)), ((2, 0), (2, 2)))
    game, outcome = guess(board, complete, Cell(0, 0), Cell(0, 2), LATER + timedelta(hours=1))

    assert (complete.status, outcome.result, game.completed_at) == ("complete", "found", LATER)
    assert [word for word, _ in shown(board, game)] == ["PIG", "BEE", "ANT"]


def test_when_every_word_is_secret_all_are_needed_and_a_hint_names_none():
    board = board_of(["ANT", "BEE"], ["ant", "bee"], secret_words=("ANT", "BEE"))
    _, given = hint(board, NEW)
    assert (shown(board, NEW), given.word, given.label, given.index) == ([], "", "", None)
    assert play(board, ((0, 0), (0, 2)))[0].status == "playing"
    assert play(board, ((0, 0), (0, 2)), ((1, 0), (1, 2)))[0].status == "complete"


@pytest.mark.parametrize(
    ("message", "direction", "cells"),
    [
        ("HIX", "ltr", [(0, 0), (0, 4), (1, 0)]),
        ("i, h!", "rtl", [(0, 4), (0, 0)]),
        ("NO", "ltr", []),
    ],
)
def test_the_message_shows_once_the_game_is_complete_or_revealed(message, direction, cells):
    board = board_of(
        ["HCATI", "XYZXY"], ["cat"], hidden_message=message, message_direction=direction
    )
    assert visible_message(board, NEW) is None
    for game in (set_reveal(NEW, reveal=True), play(board, ((0, 1), (0, 3)))[0]):
        visible = visible_message(board, game)
        assert (visible.label, list(visible.cells)) == (message, cells)


def test_a_game_needs_a_word_to_find():
    with pytest.raises(InvalidPuzzle) as refusal:
        board_of(["CAT"], ["dog"])
    assert codes(refusal.value.findings) == ["no_words"]


def test_a_game_has_a_limit_on_words():
    rng = random.Random(1)
    rows = ["".join(rng.choices("ABCDEFGHIJKLMNOP", k=80)) for _ in range(80)]
    words = list(dict.fromkeys(row[at : at + 8] for row in rows for at in range(72)))
    assert len(board_of(rows, [*words[:MAX_GAME_WORDS], "absent"]).entries) == MAX_GAME_WORDS
    with pytest.raises(InvalidPuzzle) as refusal:
        board_of(rows, words[: MAX_GAME_WORDS + 1])
    assert codes(refusal.value.findings) == ["too_many_words"]


def test_no_hint_repeats_while_another_word_is_left():
    board = board_of(["CAT", "DOG", "OWL", "PIG"], ["cat", "dog", "owl", "pig"])
    game, first = hint(board, NEW)
    game, second = hint(board, game)
    game, _ = guess(board, game, Cell(0, 0), Cell(0, 2), STARTED)
    game, third = hint(board, game)
    game, fourth = hint(board, game)

    assert [each.word for each in (first, second, third, fourth)] == ["CAT", "DOG", "OWL", "PIG"]
