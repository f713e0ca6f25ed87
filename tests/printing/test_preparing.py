import pytest

from tests.builders import puzzle_of
from tests.printing.reading import sheet
from wordsearch.errors import CannotExport
from wordsearch.findings import Place
from wordsearch.printing.options import FrontMatter
from wordsearch.printing.preparing import PrintTally, tidied


def test_the_key_shows_a_words_own_place_and_no_copy():
    assert sheet(["PLATINUM", "XXXXXNIT"], ["platinum", "tin"]).key == [
        ((0, 0), (0, 7)),
        ((1, 7), (1, 5)),
    ]


def test_a_blank_border_is_cut_off_and_the_key_moves_with_it():
    cut = sheet([".....", "..CAT", "..X..", "....."], ["cat"])
    assert cut.rows == [["C", "A", "T"], ["X", None, None]]
    assert cut.key == [((0, 0), (0, 2))]


def test_a_message_has_a_blank_for_each_cell_and_gives_its_punctuation():
    message = sheet(hidden_message="Süß, ja!").message.words
    assert [[slot.text for slot in word if not slot.given] for word in message] == [
        list("SUSS"),
        list("JA"),
    ]
    assert [slot.text for word in message for slot in word if slot.given] == [",", "!"]


@pytest.mark.parametrize(
    ("width", "height", "words", "copies", "said"),
    [
        (101, 1, 0, 1, "101 wide"),
        (1, 1, 0, 501, "501 puzzles"),
        (100, 100, 0, 101, "1,010,000 cells"),
        (10, 10, 101, 500, "50,500 words"),
    ],
)
def test_what_is_past_a_limit_is_refused_at_its_place(width, height, words, copies, said):
    place = Place(pointer="/puzzles/3")
    with pytest.raises(CannotExport, match=said) as refusal:
        PrintTally().add(width, height, words, place, copies)
    assert refusal.value.findings[0].place == place


def test_the_limits_themselves_are_allowed():
    tally = PrintTally()
    tally.add(100, 20, 100, Place(), copies=500)
    assert (tally.puzzles, tally.cells, tally.words) == (500, 1_000_000, 50_000)


def test_long_labels_count_against_a_limit():
    puzzle = puzzle_of(["CAT"], ["cat"], labels={"CAT": "x" * 2000})
    tally = PrintTally(characters=1_999_000)
    with pytest.raises(CannotExport, match="2,001,000 characters"):
        tally.add_puzzle(puzzle)


def test_a_typed_message_that_does_not_match_the_hidden_letters_is_passed_over():
    assert sheet(hidden_message="HI", message_label="Hi, no. 1").message.text == "HI"
    assert sheet(hidden_message="HINO", message_label="Hi, no. 1").message.text == "Hi, no. 1"


def test_only_whole_pages_of_front_matter_keep_their_lines():
    front = tidied(FrontMatter(" My\tbook\n2 ", copyright="\n© Me \r\n\r\nAll  mine\n"))
    assert (front.title, front.copyright) == ("My book 2", "© Me\n\nAll mine")
