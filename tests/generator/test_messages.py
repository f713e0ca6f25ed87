import pytest

from tests.builders import codes
from tests.generator.making import check, make, refused
from tests.generator.promises import leftover

FRUIT = "apple banana cherry damson elderberry fig grape kiwi lemon mango orange pear plum"
PRAISE = "Well done, you are a star!"


@pytest.mark.parametrize(
    ("typed", "letters"),
    [
        (PRAISE, "WELLDONEYOUAREASTAR"),
        ("Room 101 = fun 🎉", "ROOMFUN"),
        ("¿Qué tal?", "QUÉTAL"),
    ],
)
def test_signs_and_digits_take_no_cell_but_stay_in_the_label(typed, letters):
    puzzle = make(words="cat dog", hidden_message=typed).puzzle

    assert (puzzle.hidden_message, puzzle.message_label) == (letters, typed)


def test_digits_take_cells_in_a_number_search():
    assert make(words="1984", digits=True, hidden_message="2 + 2").puzzle.hidden_message == "22"


@pytest.mark.parametrize(
    ("message", "asked", "direction"),
    [
        ("שלום", "ltr", "ltr"),
        ("שלום", "auto", "rtl"),
        ("abcd", "auto", "ltr"),
        ("abcd", "rtl", "rtl"),
    ],
)
def test_a_message_runs_along_its_row_in_the_direction_asked_for(message, asked, direction):
    fields = {"words": "חתולים", "mask": "####.. ######", "message_direction": asked}

    puzzle = check(**fields, hidden_message=message).puzzle

    assert puzzle.message_direction == direction
    assert "".join(puzzle.grid.rows()[0][:4]) == message.upper()[:: -1 if direction == "rtl" else 1]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"words": FRUIT},
        {"words": FRUIT, "width": 11},
        {"words": FRUIT, "overlap": "avoid"},
        {"words": FRUIT, "shape": "heart", "message_direction": "rtl"},
        {"words": "cat dog owl", "secret_words": "bat"},
        {"dictionary": "animals", "width": 12, "height": 11},
        {"dictionary": "animals", "level": 1},
    ],
    ids=lambda fields: " ".join(fields),
)
def test_an_exact_message_is_all_that_is_left(fields, seed):
    puzzle = check(**fields, hidden_message=PRAISE, exact_message=True, seed=seed).puzzle

    assert "".join(leftover(puzzle)) == "WELLDONEYOUAREASTAR"


@pytest.mark.parametrize(
    ("side", "reason"),
    [(15, "leave at least 156 cells"), (8, "ELDERBERRY is longer")],
)
def test_an_exact_message_that_cannot_be_is_refused_with_the_reason(side, reason):
    error = refused(words=FRUIT, width=side, height=side, hidden_message="Yum", exact_message=True)

    assert codes(error.findings) == ["message_does_not_fill"]
    assert reason in error.detail
