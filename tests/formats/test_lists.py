"""The list is chosen by the same rules in a text, in a sheet and on a page."""

import pytest

from tests.builders import codes
from tests.formats.documents.samples import FARM, SEA, Drawing, cells_of, column_of, hiding, xlsx
from tests.formats.helpers import content, contents, faults, reading

GRID = "\n".join(map(" ".join, SEA.rows))


def as_text(lines):
    return "\n".join([GRID, "", *lines])


def as_sheet(lines):
    return xlsx(S=cells_of(SEA) | column_of(lines, 13, 0))


def as_pdf(lines):
    return Drawing().grid(SEA).lines(lines).file()


in_each_medium = pytest.mark.parametrize("write", [as_text, as_sheet, as_pdf])
in_a_document = pytest.mark.parametrize("write", [as_sheet, as_pdf])


def each(form):
    return [form.format(word=word, n=n) for n, word in enumerate(SEA.labels, 1)]


LISTS = {
    "number and dash": each("{n}-{word}"),
    "bare numbers": each("{n} {word}"),
    "clues after": each("{word}: it lives in the sea, mostly"),
    "clues before": each("Number {n} of our list - {word}"),
    "answers in brackets": each("It lives in the sea ({word})"),
    "remarks": each("{word}, easy"),
    "wordy remarks on some": [f"{w}, look near the edge" for w in SEA.labels[:4]] + SEA.labels[4:],
    "a heading between dashes": [
        "---LISTA SECRETA---",
        "",
        "   ".join(SEA.labels[:5]),
        *SEA.labels[5:],
    ],
    "an instruction above": ["Find words going NE, N, E, SE, and, S:", *SEA.labels],
    "a score below": [*SEA.labels, "", "Score: ____ / 9"],
    "a credit right below": [*SEA.labels, "Made by the school library"],
    "groups": ["Big ones:", *SEA.labels[:4], "", "Small ones:", *SEA.labels[4:]],
    "a last word after and": [", ".join(SEA.labels[:5]) + ",", "Crab, Coral reef, Shark and Squid"],
    "dashes between": [" - ".join(SEA.labels[:4]), " - ".join(SEA.labels[4:])],
    "a line of code": ["String list[] = {" + ",".join(f'"{w}"' for w in SEA.labels) + "};"],
    "a list in Python": [f"words = {SEA.labels}"],
    "two that touch": [*SEA.labels[:-2], "Shark Squid"],
    "its key": [*SEA.labels, "", "Answer key", *each("{word} in row {n}"), "Kraken"],
    "itself again": [*SEA.labels, "", "", *SEA.labels],
}


@in_each_medium
@pytest.mark.parametrize("name", LISTS)
def test_a_list_keeps_its_missing_word_and_gains_none(write, name):
    assert contents(write(LISTS[name])) == SEA.content


@in_each_medium
def test_a_missing_phrase_stays_whole_though_the_grid_has_its_parts(write):
    assert contents(write([*SEA.labels, "Whale shark"]))[1] == [*SEA.words, "WHALESHARK"]


@in_each_medium
def test_a_name_with_a_dash_is_one_entry(write):
    assert contents(write(["Dolphin", "Sea - turtle", "Whale"]))[1] == SEA.words[:3]


@in_each_medium
@pytest.mark.parametrize(
    "clues",
    [
        ["1. It leaps from waves", "2. It has a shell", "3. The largest of all", "4. Salt water"],
        ["Clues", "Leaps", "Shell", "Largest", "Water"],
        ["Leaps (7)", "Shell (9)", "Largest (5)"],
    ],
)
def test_clues_are_no_answers(write, clues):
    read = reading(write(clues))
    assert (list(read.puzzle.words), codes(read.warnings)[-1]) == ([], "no_word_list")


@in_a_document
def test_an_entry_that_cannot_be_spelled_is_left_out_of_a_document_with_a_warning(write):
    read = reading(write(["Dolphin", "Wha1e", "Ocean", "Crab"]))
    [warning] = read.warnings
    assert list(read.puzzle.words) == ["DOLPHIN", "OCEAN", "CRAB"]
    assert (warning.code, warning.message[:7]) == ("ignored_line", '"Wha1e"')


def test_in_a_typed_list_it_is_an_error():
    assert faults(as_text(["Dolphin", "Wha1e", "Ocean"])) == [("invalid_letter", 15, 4)]


@in_a_document
@pytest.mark.parametrize("stray", ["list2.txt", "x = y + 1;", "Page 3/12", "Logo®"])
def test_one_stray_line_does_not_refuse_a_document(write, stray):
    assert contents(write([*SEA.labels, stray])) == SEA.content
    assert contents(write([stray])) == (SEA.rows, [])


def test_words_in_centred_rows_with_narrow_gaps():
    drawing = Drawing().grid(SEA)
    for top, left, row in ((400, 60, SEA.words[:6]), (415, 130, SEA.words[6:])):
        for word in row:
            drawing.text(left, top, word)
            left += drawing.get_string_width(word) + 8.5
    assert contents(drawing.file()) == SEA.content


def test_a_column_of_translations_is_left_out_with_a_warning():
    german = ["Ziege", "Pferd", "Schaf", "Trecker", "Scheune", "Ente"]
    read = reading(
        xlsx(S=cells_of(FARM) | column_of(FARM.labels, 13, 0) | column_of(german, 13, 1))
    )
    assert (content(read.puzzle), codes(read.warnings)) == (FARM.content, ["ignored_line"] * 6)


def test_a_line_with_more_entries_than_are_looked_at_keeps_them_all():
    words = [
        *SEA.words[:3],
        *("".join("ABCDEFGHIJ"[int(d)] for d in f"{n:05}") for n in range(7000)),
    ]
    for gap in (", ", " "):
        assert contents(as_text([gap.join(words)]))[1] == words


ZOO = "TIGERQ\nXZEBRA\nHORSEK\nJSHEEP\nMONKEY\nRABBIT\n\n"  # it lacks camel, llama and otter


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("tiger, zebra, horse and camel", "tiger zebra horse camel"),
        ("tiger, zebra, horse, and camel", "tiger zebra horse camel"),
        ("tiger, zebra, salt and pepper", "tiger zebra saltandpepper"),
        ("tiger, zebra\nmonkey, camel\nrabbit, llama", "tiger zebra monkey camel rabbit llama"),
        (
            "1. tiger  4. camel\n2. zebra  5. llama\n3. horse  6. otter",
            "tiger camel zebra llama horse otter",
        ),
        ("tiger, zebra, horse\ncamel, llama, otter", "tiger zebra horse camel llama otter"),
        ("camel\nllama\n\ntiger\nzebra\nhorse", "camel llama tiger zebra horse"),
        ("Wild:\ntiger\nzebra\n\nFarm:\ncamel\nllama", "tiger zebra camel llama"),
        ("tiger - big cat\ncamel - like a horse\nzebra - stripes", "tiger camel zebra"),
        ("tiger (tigre)\nzebra (cebra)\nhorse (caballo)\ncamel", "tiger zebra horse camel"),
    ],
)
def test_missing_words_stay_in_the_list_wherever_they_stand(typed, words):
    assert contents(ZOO + typed)[1] == words.upper().split()


@pytest.mark.parametrize(
    "typed",
    [
        "CAMEL\ntiger\nzebra\nhorse",
        "tiger\nzebra\nhorse\nLord of the Rings",
        "tiger\tcamel\nzebra\tllama\nhorse\totter",
    ],
)
def test_what_is_left_out_of_a_typed_list_by_a_close_call_is_a_doubt(typed):
    read = reading(ZOO + typed)
    assert content(read.puzzle)[1] == ["TIGER", "ZEBRA", "HORSE"]
    assert "doubtful_reading" in codes(read.warnings)


@pytest.mark.parametrize("title", ["Tiger and Zebra", "Tiger, Zebra and Friends"])
def test_a_title_that_names_words_of_the_grid_is_no_list(title):
    read = reading(f"{title}\n\n{ZOO}horse\nsheep\ncamel")
    assert (read.puzzle.title, content(read.puzzle)[1]) == (title, ["HORSE", "SHEEP", "CAMEL"])


CITY = hiding(["Tiger", "Zebra", "New York", "Horse", "Hot Dog"])
WRAPPED = ["Tiger, Zebra, New", "York, Horse, Hot", "Dog"]


def test_two_printed_phrases_in_a_row_that_are_wrapped_stay_whole():
    assert contents(Drawing().grid(CITY).lines(WRAPPED).file()) == CITY.content


def test_a_typed_phrase_that_may_be_wrapped_is_a_doubt():
    read = reading("\n".join([*CITY.rows, "", *WRAPPED]))
    assert [(each.code, each.message) for each in read.warnings] == [
        ("doubtful_reading", f'"{phrase}" is read as two words, but may be one.')
        for phrase in ("New York", "Hot Dog")
    ]


def test_the_contents_of_a_book_are_no_list():
    titles = ["1. Shark", "2. Planets", "3. Squid", "4. Kitchen", "5. Winter", "6. Football"]
    book = Drawing().lines(titles).page_break().grid(SEA).lines(SEA.labels)
    assert contents(book.file()) == SEA.content


LIST_LEFT_OF_THE_GRID = """\
Spelling, week 12
Words may be hidden in any direction, even backwards!

WORD LIST          T I G E R Q
tiger    zebra     X Z E B R A
horse    sheep     H O R S E K
monkey             J S H E E P
                   M O N K E Y
                   R A B B I T
"""


def test_a_list_in_columns_left_of_a_typed_grid():
    rows, words = contents(LIST_LEFT_OF_THE_GRID)
    assert (rows, sorted(words)) == (ZOO.split(), ["HORSE", "MONKEY", "SHEEP", "TIGER", "ZEBRA"])


@pytest.mark.parametrize("slip", ["R A B I T", "R A B B B I T"])
def test_a_list_beside_it_does_not_excuse_a_ragged_row(slip):
    assert faults(LIST_LEFT_OF_THE_GRID.replace("R A B B I T", slip))


def test_a_last_letter_that_a_narrow_cell_broke_off_is_given_back():
    sky = hiding(["Zodiac", "Telescope", "Orion", "Comet"])
    page = Drawing().grid(sky).lines(["Zodiac", "Telescop", "e", "Orion", "Comet"])
    assert contents(page.file()) == sky.content


def test_a_title_that_heads_the_next_page_too_is_no_word():
    clues = ["It has eight arms", "It lives in a shell", "It hunts seals"]
    sheet = Drawing().lines(["Dolphin"], top=50).grid(SEA).lines(clues).page_break()
    read = reading(sheet.lines(["Dolphin"], top=50).lines(clues, top=100).file())
    assert (content(read.puzzle)[1], codes(read.warnings)) == ([], ["no_word_list"])


def test_a_missing_last_word_stays_in_the_list_when_its_clue_is_a_sentence():
    lines = [f"{word:<12}Ask a friend if you are stuck." for word in ("WHALE", "SHARK", "WALRUS")]
    assert contents(as_text(lines))[1] == ["WHALE", "SHARK", "WALRUS"]


def test_the_end_of_a_wrapped_sentence_is_no_entry_even_if_the_grid_has_it():
    ways = hiding(["Left", "Ahead", "Behind", "Right"])
    page = Drawing().grid(ways).lines(["Left", "Ahead", "Behind"])
    page.lines(
        ["Fill the blanks with the unused letters, row by row, from left to", "right."], top=470
    )
    assert contents(page.file())[1] == ["LEFT", "AHEAD", "BEHIND"]
