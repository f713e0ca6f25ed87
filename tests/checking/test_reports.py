"""The reports for an author."""

import csv
import io
import json

import pypdf
import pytest
from python_calamine import CalamineWorkbook

import wordsearch
from tests.checking.planting import own_book, zip_of
from tests.programs import LIBREOFFICE, NO_LIBREOFFICE, saved_by_libreoffice
from wordsearch.printing import report as printed

TYPO = {"grid": ["QQQQQQQ", "QREGITQ"], "words": ["timer"]}


def text_of(report):
    pages = pypdf.PdfReader(io.BytesIO(report.export("pdf"))).pages
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def test_the_pdf_has_a_summary_and_then_each_faulty_puzzle():
    book, [(page, *_)] = own_book(1, 4, ["misprinted key"])
    report = wordsearch.check(book)
    [(entry, fault)] = [pair for pair in report.findings() if pair[1].severity == "error"]
    [(row, col)], text = fault.cells, text_of(report)
    assert text.startswith("Check report Failed: 1 error, 0 warnings, 5 notes in 4 puzzles.")
    assert "Not checked Outlines, colours and other marks on an answer key" in text
    assert f"Puzzle {entry.puzzle_index + 1}, page {page}: {entry.title}" in text
    assert f"in row {row + 1}, column {col + 1}, where the puzzle has" in text
    assert "".join(entry.puzzle.grid.rows()[row]) in text.replace(" ", "")
    assert text.count("Puzzle ") == 1


def test_the_cells_at_fault_are_marked(monkeypatch):
    pages = []
    monkeypatch.setattr(printed, "write_pdf", lambda drawn, *_: pages.extend(drawn))
    rows = ["Q" * 90] * 80 + ["Q" * 84 + "REGITQ"]
    wordsearch.check(json.dumps(TYPO | {"grid": rows}).encode()).export("pdf")
    marks = [mark for page in pages for mark in page.marks]
    [x] = {mark.x for mark in marks if isinstance(mark, printed.Rectangle)}
    in_line = [mark for mark in marks if isinstance(mark, printed.TextMark) and mark.x == x]
    assert (in_line[0].text, in_line[-1].text, in_line[-1].style.bold) == ("87", "G", True)


def test_no_text_keeps_a_pdf_from_being_made():
    strange = {"grid": ["猫犬鳥"], "words": ["魚"], "title": "猫 " + "x" * 2000}
    files = {"\x1b[2J\u202e.json": json.dumps(strange), "e" + "\u0301" * 500: b"WORDSEARCH 3 1 C"}
    text = text_of(wordsearch.check(zip_of(files)))
    assert '"?" is not in the grid' in text
    assert "Error, at line 1" in text


def test_the_csv_has_a_row_for_each_finding_and_counts_from_1():
    report = wordsearch.check(zip_of({"a.json": json.dumps(TYPO), "b.txt": b""}))
    typo, empty = csv.DictReader(io.StringIO(report.export("csv").decode("utf-8-sig")))
    assert {name: typo[name] for name in ("file", "puzzle", "severity", "code", "row", "col")} == {
        "file": "a.json",
        "puzzle": "1",
        "severity": "error",
        "code": "word_missing",
        "row": "2",
        "col": "4",
    }
    assert typo["message"].endswith('left from row 2, column 6. Should row 2, column 4 be "M"?')
    assert (empty["file"], empty["puzzle"], empty["code"]) == ("b.txt", "", "empty_input")


@pytest.mark.skipif(not LIBREOFFICE, reason=NO_LIBREOFFICE)
def test_a_spreadsheet_keeps_names_and_titles_as_text():
    texts = ["=1+1", "+1", "@SUM(1)", "007", "1/2", "TRUE", "May 5", '"a";=2']
    files = {text: json.dumps(TYPO | {"title": text}) for text in texts}
    report = wordsearch.check(zip_of(files), ignore="duplicate_puzzle").export("csv")
    [book] = saved_by_libreoffice(
        {"report.csv": report}, "xlsx", "--infilter=CSV:44,34,76"
    ).values()
    _, *rows = CalamineWorkbook.from_filelike(io.BytesIO(book)).get_sheet_by_index(0).to_python()
    assert [row[0].removeprefix("'") for row in rows] == texts
    assert [row[2].removeprefix("'") for row in rows] == texts
