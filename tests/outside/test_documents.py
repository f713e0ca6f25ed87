import json

import pytest

from tests.formats.helpers import content, reading, refusal

WITH_A_GRID = [
    "eight-puzzles.pdf",
    "grid-is-a-picture.pdf",
    "list-beside.pdf",
    "small-letters.pdf",
    "table.docx",
    "workbook.xlsx",
]


@pytest.fixture
def folder(outside_data):
    return outside_data / "documents"


@pytest.mark.parametrize("name", WITH_A_GRID)
def test_a_document_gives_its_label(folder, name):
    label = json.loads((folder / "labels.json").read_text("utf-8"))[name]

    read = reading((folder / name).read_bytes())

    assert content(read.puzzle) == (label["grid"], [word.upper() for word in label["words"]])
    assert read.puzzle_count == (8 if name == "eight-puzzles.pdf" else 1)


def test_a_grid_of_hand_signs_is_no_grid_of_letters(folder):
    refused = refusal((folder / "hand-signs.pdf").read_bytes())
    assert (refused.findings[0].code, refused.format) == ("no_grid", "pdf")
