"""Answer keys and hidden messages, as people type them."""

import json

import pytest

import wordsearch
from tests.checking.planting import BIRDS, FARM, SEA
from tests.formats.documents.samples import Drawing, Sample, hiding
from tests.formats.test_keys import as_pdf, as_text, as_web_page, in_each_medium

PETS = "Q C A T X\nH Z K Q B\nE Z J X I\nN K Q Z R\nX G O D D\n\ncat\ndog\nbird\nhen\n\n"

with_spaced_rows = pytest.mark.parametrize("write", [as_text, as_web_page, as_pdf])


def faults(file, **options):
    report = wordsearch.check(file if isinstance(file, bytes) else file.encode(), **options)
    serious = (pair for pair in report.findings() if pair[1].severity != "note")
    return [(entry.puzzle_index, finding.code) for entry, finding in serious]


def findings(file):
    """All but the notes on headings."""
    return [each for _, each in wordsearch.check(file.encode(), ignore="ignored_line").findings()]


def solved(sample):
    return list(wordsearch.solve(wordsearch.read(as_text([("", sample)]).encode()).puzzle))


def positions(sample, shift=0):
    """The first is off by `shift` rows."""
    return [
        f"{each.word} ({each.start.row + shift * (not at)}, {each.start.col}) {each.direction}"
        for at, each in enumerate(solved(sample))
    ]


def key(sample):
    return Sample(sample.rows, [])


@pytest.mark.parametrize(
    ("lines", "right", "wrong"),
    [
        ("CAT E @ (2, 1), DOG W @ (4, 5), BIRD S @ (5,\n2), HEN S @ (1, 2)", "(4, 5)", "(3, 5)"),
        ("cat (1, 2) E\ndog (5, 4) W\nbird (2, 5) S\nhen (2, 1) S", "4) W", "4) E"),
        ("cat (0,1)(0,3)\ndog (4,3)(4,1)\nbird (1,4)(4,4)\nhen (3,0)(1,0)", "(4,1)", "(4,0)"),
        ("CAT(2,1,E)\nDOG(4,5,W)\nBIRD(5,2,S)\nHEN(1,2,S)", "4,5", "5,4"),
        ("CAT 0,1 to 0,3 E\nDOG 4,3 to 4,1 W\nBIRD 1,4 to 4,4 S\nHEN 1,0 S", "4,3 to", "4,2 to"),
        ("1. Cat: row 1, column 2, right\n2. Dog: row 5, column 4, left\n"
         "3. Bird: row 2, column 5, down\n"
         "4. Hen: row 2, column 1, south", "left", "up-left"),
        ("CAT (2, 5)\nDOG (4, 1)\nBIRD (5, 4)\nHEN (1, 4)", "(4, 1)", "(4, 2)"),
    ],
    ids=["column first", "row first", "ends", "Puzzlemaker", "ours", "in words", "from the bottom"],
)  # fmt: skip
def test_a_wrong_position_is_found_however_the_key_counts(lines, right, wrong):
    assert findings(f"{PETS}Answer key:\n{lines}") == []
    [fault] = findings(f"{PETS}Answer key:\n{lines.replace(right, wrong)}")
    assert (fault.code, fault.severity, fault.word) == ("key_mismatch", "error", "DOG")
    assert (fault.cells, fault.place.line > 12) == (((4, 3), (4, 2), (4, 1)), True)


def test_a_wrong_position_is_corrected_in_the_keys_own_numbers():
    [fault] = findings(f"{PETS}Key:\nCAT E @ (2, 1), DOG W @ (1, 1), BIRD S @ (5, 2), HEN (1, 2)")
    assert '"W @ (1, 1)" for "DOG"; expected (4, 5) W' in fault.message


def test_a_key_that_is_printed_twice_has_each_fault_once():
    lines = "cat (1, 2) E\ndog (1, 1) W\nbird (2, 5) S\nhen (2, 1) S\n"
    assert [each.place.line for each in findings(PETS + 2 * lines)] == [13]


def test_a_key_that_names_a_word_of_another_edition():
    lines = "cat (1, 2) E\ncow (5, 4) W\nbird (2, 5) S\nhen (2, 1) S"
    assert [(each.code, each.word) for each in findings(PETS + lines)] == [
        ("key_mismatch", "COW"),
        ("key_missing", "DOG"),
    ]


@pytest.mark.parametrize(
    "lines", ["cat B1-D1\ndog D5-B5\nbird E2-E5", "(1, 2) cat\n(5, 4) dog\n(2, 5) bird\n(2, 1) hen"]
)
def test_a_key_that_is_not_understood_is_said_to_be_unchecked(lines):
    said = findings(f"{PETS}Answer key:\n{lines}")
    assert {each.severity for each in said} == {"note"}
    assert "not_checked" in [each.code for each in said]


def test_the_peers_json_may_count_from_before_a_crop():
    places = {"CAT": (3, 3, "E"), "DOG": (7, 5, "W"), "BIRD": (4, 6, "S")}

    def file(**changes):
        fields = "start_row", "start_col", "direction"
        key = {word: dict(zip(fields, at, strict=True)) for word, at in (places | changes).items()}
        rows = [line.split() for line in PETS.splitlines()[:5]]
        return json.dumps({"puzzle": rows, "words": list(places), "key": key})

    assert findings(file()) == []
    assert [each.place.pointer for each in findings(file(DOG=(7, 4, "W")))] == ["/key/DOG"]


def test_positions_at_the_back_go_to_the_puzzle_whose_title_they_follow():
    front = as_text([("Sea", SEA), ("Birds", BIRDS), ("Farm", FARM)])
    back = ["", "Solutions", "", "Sea", *positions(SEA, 1), "", "Farm", *positions(FARM)]
    assert faults(front + "\n".join(back)) == [(0, "key_mismatch"), (1, "key_missing")]


@pytest.mark.parametrize(("shift", "expected"), [(0, []), (1, [(0, "key_mismatch")])])
def test_positions_that_are_printed_upside_down(shift, expected):
    drawing = Drawing().grid(SEA).lines(SEA.labels)
    with drawing.rotation(180, 297, 420):
        drawing.lines(
            ["Answer key: " + ", ".join(positions(SEA, shift)[:4]), *positions(SEA)[4:]], top=20
        )
    assert faults(drawing.file()) == expected


@in_each_medium
def test_a_misprint_in_a_key_names_its_cell(write):
    misprinted = Sample([SEA.rows[0], "Q" + SEA.rows[1][1:], *SEA.rows[2:]], [])
    file = write([("Sea", SEA), ("Solution", misprinted)])
    report = wordsearch.check(file if isinstance(file, bytes) else file.encode())
    [fault] = [each for _, each in report.findings() if each.severity == "error"]
    assert (fault.code, fault.cells) == ("key_mismatch", ((1, 0),))


@in_each_medium
@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ([SEA, FARM, BIRDS], []),
        ([FARM, SEA, BIRDS], [(0, "key_mismatch"), (1, "key_mismatch")]),
        ([SEA, SEA, BIRDS], [(1, "key_mismatch")]),
        ([SEA, hiding(FARM.labels, 99, 12, 12), BIRDS], [(1, "key_mismatch")]),
        ([SEA, None, BIRDS], [(1, "key_missing")]),
    ],
    ids=["sound", "swapped", "twice", "from another run", "left out"],
)
def test_keys_at_the_back_are_held_to_their_captions(write, keys, expected):
    titles = ["Puzzle 1", "Puzzle 2", "Puzzle 3"]
    back = [(f"Solution {at}", key(each)) for at, each in enumerate(keys, 1) if each]
    assert faults(write([*zip(titles, (SEA, FARM, BIRDS), strict=True), *back])) == expected


def test_a_key_that_belongs_to_no_puzzle_is_a_doubt():
    file = as_text([("Sea", SEA), ("Solution", key(SEA)), ("Solution", key(FARM))])
    assert faults(file) == [(0, "doubtful_reading")]


def test_a_typed_key_without_filler_must_show_every_word():
    def file(shown):
        cells = {cell for each in shown for cell in each.cells}
        rows = [
            "".join(letter if (row, col) in cells else "." for col, letter in enumerate(letters))
            for row, letters in enumerate(SEA.rows)
        ]
        return as_text([("Sea", SEA), ("Solution", Sample(rows, []))])

    assert faults(file(solved(SEA))) == []
    [fault] = findings(file(solved(SEA)[1:]))
    assert (fault.code, fault.word) == ("key_mismatch", "DOLPHIN")


@pytest.mark.parametrize(
    ("row", "expected"), [("Q C A T X", [(0, "doubtful_reading")]), ("E Z J X I", [])]
)
def test_signs_that_mark_an_answer_are_no_error(row, expected):
    marked = f"{row[0]}*{row[2:7]}*{row[8]}"
    assert faults(PETS + "Solution\n" + PETS[:50].replace(row, marked)) == expected


@in_each_medium
def test_a_page_that_comes_twice_in_a_book_is_a_duplicate_and_no_key(write):
    pages = [("Word search", each) for each in (SEA, FARM, BIRDS, SEA)]
    assert faults(write(pages)) == [(3, "duplicate_puzzle")]


def test_each_copy_of_a_puzzle_gets_its_own_key():
    front = [("One", SEA), ("Two", FARM), ("Three", SEA)]
    back = [("Solution", key(each)) for _, each in front]
    assert faults(as_pdf(front + back)) == [(2, "duplicate_puzzle")]


@with_spaced_rows
def test_lists_that_have_changed_places_are_an_error(write):
    swapped = [SEA._replace(labels=FARM.labels), FARM._replace(labels=SEA.labels)]
    book = write(list(zip(["One", "Two", "Three"], [*swapped, BIRDS], strict=True)))
    assert (0, "word_missing") in faults(book)


def test_a_key_does_not_stand_in_for_a_wrong_list_or_for_none():
    wrong = as_text([("Sea", SEA._replace(labels=FARM.labels))]) + "\n".join(["", *positions(SEA)])
    assert faults(wrong) == [(0, "word_missing")]
    assert faults(
        as_pdf([("Sea", key(SEA)), ("Solution", SEA), ("Farm", FARM), ("Solution", FARM)])
    ) == [(0, "no_word_list")]


@with_spaced_rows
@pytest.mark.parametrize("caption", ["Solution {0}: {1}", "{0}. {1}"])
def test_keys_from_another_run_are_all_wrong_and_no_puzzles(write, caption):
    book = {"Sea": SEA, "Farm": FARM, "Birds": BIRDS}
    front = [(f"{at}. {title}", book[title]) for at, title in enumerate(book, 1)]
    back = [
        (caption.format(at, title), key(hiding(book[title].labels, 20 + at)))
        for at, title in enumerate(book, 1)
    ]
    assert faults(write(front + back)) == [(at, "key_mismatch") for at in range(3)]


@in_each_medium
def test_a_key_that_comes_before_its_puzzle_does_not_hide_it(write):
    pairs = zip((SEA, FARM, BIRDS), (SEA, BIRDS, FARM), strict=True)
    pages = [
        page
        for at, (puzzle, solved) in enumerate(pairs, 1)
        for page in ((f"Puzzle {at}", puzzle), (f"Solution {at}", key(solved)))
    ]
    assert faults(write(pages)) == [(1, "key_mismatch"), (2, "key_mismatch")]


def test_a_key_that_has_lost_a_row_is_a_doubt():
    file = as_text([("Sea", SEA), ("Solution", Sample(SEA.rows[:-1], []))])
    assert faults(file) == [(0, "doubtful_reading")]


def test_a_book_of_one_page_over_and_over():
    assert faults(as_pdf([("Sea", SEA)] * 5)) == [(0, "duplicate_puzzle")]


def with_message(message, words=("cat", "dog"), **fields):
    puzzle = {"grid": ["HCATI", "TGODH", "EREXQ"], "words": words, "hidden_message": message}
    return findings(json.dumps(puzzle | fields))


def test_the_leftover_cells_must_spell_the_message():
    assert with_message("Hi there") == with_message("IH HT", message_direction="rtl") == []
    [fault] = with_message("Hi where")
    assert (fault.code, fault.severity, fault.cells) == ("message_mismatch", "error", ((1, 0),))
    assert fault.message.endswith('Should cell (1, 0) be "W"?')
    assert "9 cells are left" in with_message("Hi there, XQ and more")[0].message


def test_a_message_is_not_judged_while_a_word_is_missing():
    codes = [each.code for each in with_message("Hi there", ["cat", "dig"])]
    assert codes == ["word_missing", "not_checked"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Hidden message: QX ZKQ", []),
        ("Secret message: QX ZKA", ["message_mismatch"]),
        ("Hidden message: _ _ _", ["not_checked"]),
        ("Hidden message: use the letters that are left", ["not_checked"]),
    ],
)
def test_a_typed_message(line, expected):
    assert [each.code for each in findings(PETS + line)] == expected
