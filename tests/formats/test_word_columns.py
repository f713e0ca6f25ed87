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
