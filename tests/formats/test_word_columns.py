import pytest

from tests.printing.spreadsheets import workbook_of
from wordsearch.errors import WordsearchError
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.lists.spreadsheets import read_columns
from wordsearch.formats.options import ReadingOptions

CLEAN = 'Pets,"Cafés, bars"\ncat,tea\n"owl - it hoots, at night",\ndog,\n'
PETS = "Pets", [("cat", None), ("owl", "it hoots, at night"), ("dog", None)]
EXPECTED = [PETS, ("Cafés, bars", [("tea", None)])]
SEMICOLONS = "Pets;Cafés, bars\ncat;tea\nowl - it hoots, at night;\ndog;\n"


def columns(data):
    return read_columns(PuzzleFile(data, ReadingOptions()))


def lists(data):
    return [(each.title, [(e.word, e.clue) for e in each.entries]) for each in columns(data)]


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode("cp1252"),
        SEMICOLONS.encode(),
        f"sep=;\r\n{SEMICOLONS}".encode(),
        SEMICOLONS.replace(";", "\t").encode("utf-16"),
        ',,,\n,Pets ,, "Cafés, bars"\n,1. cat\n\n,"owl - it hoots,\nat night"\n,dog,,tea'.encode(),
        workbook_of(
            One=[["Pets"], ["cat"], ["owl - it hoots, at night"], ["dog"]],
            Empty=[],
            Two=[["", "Cafés, bars"], ["", "tea"]],
        ),
    ],
    ids=["clean", "excel", "old", "semicolons", "sep", "unicode text", "untidy", "workbook"],
)
def test_a_spreadsheet_reads_the_same_however_it_was_saved(data):
    assert lists(data) == EXPECTED


def test_a_single_column_keeps_the_commas_of_its_clues():
    assert lists(b"Pets\ncat\nowl - it hoots, at night\ndog") == [PETS]


def test_each_entry_knows_its_sheet_and_cell():
    [column] = columns(workbook_of(Farm=[[], ["", "Pets"], [], ["", "cat"]]))
    place = column.entries[0].place
    assert (column.place.cell, place.sheet, place.cell) == ("B2", "Farm", "B4")


@pytest.mark.parametrize(
    ("data", "code", "said"),
    [
        (b" ,\n,\n", "empty_input", "The spreadsheet is empty"),
        (b"Pets,Farm\ncat,", "missing_field", '"Farm" in cell B1 has no words'),
        (b"A,B\ncat,cow - moos, loudly", "missing_field", '"loudly" in cell C2 has no title'),
        (b'A,B\ncat,cow\n"dog,pig\nemu,hen', "damaged_file", "Row 3 is not valid CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "unknown_format", "no spreadsheet"),
        (b"%PDF-1.4\n", "unknown_format", "expected CSV"),
        (b"T," * 501, "invalid_value", "Too many columns at cell SG1"),
        (b"T\n" + b"cat\n" * 50_001, "invalid_value", "Too many words at cell A50002"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_named_with_its_cell(data, code, said):
    with pytest.raises(WordsearchError, match=said) as refusal:
        columns(data)
    assert refusal.value.findings[0].code == code


NIGHT = [("Pets", [("cat", "It purrs"), ("dog", None)]), ("Night", [("owl", "It hoots, softly")])]


@pytest.mark.parametrize(
    "text",
    [
        'Theme,Word,Clue\nPets,cat,It purrs\nNight,owl,"It hoots, softly"\npets,dog,',
        "Clues;Words;Category\nIt purrs;cat;Pets\n;dog;\n\nIt hoots, softly;owl;Night",
        'Topic,Word\nPets,\n,cat - It purrs\n,dog\nNight,"owl - It hoots, softly"',
        'Pets,Clue,Night,Clue 2\ncat,It purrs,owl,"It hoots, softly"\ndog,,,',
        "Hint\tPets\tHint\tNight\nIt purrs\tcat\tIt hoots, softly\towl\n\tdog",
        'Pets,Pet clues,Night,Night hints\ncat,It purrs,owl,"It hoots, softly"\ndog',
        "Тема;Слово\nPets;cat - It purrs\n;dog\nТема;Слово\nNight;owl - It hoots, softly",
    ],
)
@pytest.mark.parametrize("top", ["", "My book\n\n", "\nMy book\nVolume 2\n\n\n"])
def test_lists_are_read_as_people_keep_them(top, text):
    assert lists((top + text).encode()) == NIGHT


def test_what_is_passed_over_is_named():
    rows = [["My book"], [], ["Theme", "Word", "Notes"], ["Pets", "cat", "too easy"]]
    file = PuzzleFile(workbook_of(Lists=rows), ReadingOptions())

    assert [each.title for each in read_columns(file)] == ["Pets"]
    assert [each.place.cell for each in file.report.warnings.listed()] == ["A1", "C3"]


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("Theme,Word\n,cat", "B2"),
        ("Pets,Clue\ncat,purrs\n,barks", "B3"),
        ("Theme,Word\nPets,", "A2"),
    ],
)
def test_a_word_without_its_theme_or_a_clue_without_its_word_is_refused(text, cell):
    with pytest.raises(WordsearchError) as refusal:
        columns(text.encode())

    assert [each.place.cell for each in refusal.value.findings] == [cell]


@pytest.mark.parametrize(
    "text",
    ["My book,by Ann\n\nTheme name,Word\nSea,crab\nSea,whale", "My book\n\nSea\ncrab\nwhale"],
)
def test_other_titles_are_passed_over_too(text):
    assert lists(text.encode()) == [("Sea", [("crab", None), ("whale", None)])]
