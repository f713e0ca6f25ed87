from random import Random

import pytest

from tests.builders import codes, puzzle_of
from tests.formats.helpers import content, contents, reading
from wordsearch.errors import CannotExport
from wordsearch.formats.exact.json import puzzle_object
from wordsearch.formats.writing.files import write

PETS = puzzle_of(["CATS", "XGOD"], ["cat", "dog"], title='Pets, "big" & small')
ALPHABETS = ["A", "AB", "ABCDEFGHX", "AX.", "A....", "ÄẞÑİI", "КОТЁ.", ["क्ष", "ति", "क"], "A12X"]


def random_puzzle(random, alphabet):
    """Any puzzle at all: tiny, nearly blank, with words that are missing or look like rows."""
    width, height = random.randint(1, 6), random.randint(1, 6)
    rows = [random.choices(alphabet, k=width) for _ in range(height)]
    letters = [each for each in alphabet if each != "."]
    words = [random.choices(letters, k=random.randint(1, 6)) for _ in range(random.randint(0, 5))]
    return puzzle_of(rows, map("".join, words), digits="1" in alphabet)


@pytest.mark.parametrize(
    ("to", "expected"),
    [
        ("text", b"WORDSEARCH 4 2\nCATS\nXGOD\n{CAT, DOG}\n"),
        ("legacy", b"\4\2CATSXGOD{CAT,DOG}"),
    ],
)
def test_the_desktop_formats_are_written_as_strict_mode_reads_them(to, expected):
    assert write(PETS, to) == expected
    assert contents(expected, strict=True) == content(PETS)


@pytest.mark.parametrize("alphabet", ALPHABETS, ids="".join)
@pytest.mark.parametrize("to", ["text", "json", "csv"])
def test_any_puzzle_reads_back_with_its_grid_and_words(to, alphabet):
    for seed in range(60):
        puzzle = random_puzzle(Random(seed), alphabet)
        data = write(puzzle, to)
        assert contents(data, digits=puzzle.digits) == content(puzzle), data.decode()


def test_any_puzzle_of_a_to_z_reads_back_from_legacy():
    for seed in range(60):
        puzzle = random_puzzle(Random(seed), "ABCDEFGHX")
        assert contents(write(puzzle, "legacy"), strict=True) == content(puzzle)


def test_json_keeps_every_field():
    fields = {"title": "Eis", "language": "de", "hidden_message": "Hallo", "accents": "keep"}
    puzzle = puzzle_of(["EIS1", "Ä..ß"], ["E-is", "äß"], digits=True, **fields)
    assert puzzle_object(reading(write(puzzle, "json")).puzzle) == puzzle_object(puzzle)


@pytest.mark.parametrize("title", [PETS.title, "=1+1", "12 x 12", "Words: A, B", "A,B,C,D,E,F,G"])
def test_csv_keeps_the_title_and_begins_no_formula(title):
    data = write(puzzle_of(["CATS", "XGOD"], ["cat", "dog"], title=title), "csv")
    read = reading(data)
    assert data.decode("utf-8-sig").startswith('"Title: ')
    assert (read.puzzle.title, content(read.puzzle), read.warnings) == (title, content(PETS), ())


@pytest.mark.parametrize(
    ("rows", "words", "code"),
    [
        (["A" * 256], [], "bad_dimensions"),
        (["AÉ"], [], "invalid_letter"),
        (["AB"], ["Я"], "invalid_letter"),
    ],
)
def test_legacy_refuses_what_it_cannot_hold(rows, words, code):
    with pytest.raises(CannotExport) as raised:
        write(puzzle_of(rows, words), "legacy")
    assert codes(raised.value.findings) == [code]


RIDDLES = puzzle_of(
    ["CATS", "XGOD"],
    ["cat", "dog"],
    clues={"CAT": "=It purrs, softly"},
    secret_words=("DOG",),
    hidden_message="XS",
    message_label="X's!",
    message_direction="rtl",
)


def test_json_keeps_clues_secret_words_and_the_typed_message():
    again = reading(write(RIDDLES, "json")).puzzle
    assert (again.clues, again.secret_words) == ({"CAT": "=It purrs, softly"}, ("DOG",))
    assert (again.message_label, again.message_direction) == ("X's!", "rtl")


@pytest.mark.parametrize("to", ["text", "legacy", "csv"])
def test_the_other_formats_list_clued_and_secret_words_like_any_other(to):
    assert write(RIDDLES, to) == write(puzzle_of(["CATS", "XGOD"], ["cat", "dog"]), to)
