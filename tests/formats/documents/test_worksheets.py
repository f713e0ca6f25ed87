"""Each layout reads the same as a web page, and as real programs save or print it."""

import csv
from io import StringIO

import pytest

from tests.formats.documents.samples import DIAMOND, SEA, Sample
from tests.formats.documents.worksheets import WEB_PAGES, WORKSHEETS, bullets, grid, page
from tests.formats.helpers import content, reading

ALL = WORKSHEETS | WEB_PAGES
SCRIPTS = {
    "hebrew": Sample(["םולשא", "בגדהו", "פסתיב", "זחטיכ"], ["שלום", "בית ספ"]),
    "arabic": Sample(["سلامث", "كتابج", "حخدذر", "زشصضط"], ["سلام", "كتاب"]),
    "greek": Sample(["ΓΑΤΑΞ", "ΨΑΡΙΩ", "ΒΔΖΘΛ", "ΠΣΦΧΜ"], ["γατα", "ψαρι"]),
}


def check(file, name, kind):
    html, puzzles = ALL[name]
    for index, expected in enumerate(puzzles):
        read = reading(file, puzzle_index=index)
        assert content(read.puzzle) == expected.content
        assert (read.format, read.puzzle_count) == (kind, len(puzzles))
    if "<h1>Ocean" in html:
        assert read.puzzle.title == "Ocean"


@pytest.fixture(scope="module")
def printed(chromium_pdfs):
    scripts = {name: page(grid(each), bullets(each)) for name, each in SCRIPTS.items()}
    return chromium_pdfs({name: html for name, (html, _) in ALL.items()} | scripts)


@pytest.fixture(scope="module", params=["docx", "odt", "pdf"])
def saved(request, libreoffice):
    pages = {f"{name}.html": html for name, (html, _) in WORKSHEETS.items()}
    return request.param, libreoffice(pages, request.param, "--infilter=HTML (StarWriter)")


@pytest.mark.parametrize("name", ALL)
def test_a_web_page(name):
    check(ALL[name][0], name, "html")


@pytest.mark.parametrize("name", ALL)
def test_a_page_that_chromium_printed(printed, name):
    check(printed[name], name, "pdf")


@pytest.mark.parametrize("name", SCRIPTS)
def test_other_scripts_that_chromium_printed(printed, name):
    assert content(reading(printed[name]).puzzle) == SCRIPTS[name].content


@pytest.mark.parametrize("name", WORKSHEETS)
def test_a_document_that_libreoffice_saved(saved, name):
    kind, files = saved
    check(files[name], name, kind)


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_workbook_that_libreoffice_saved(libreoffice, kind):
    def as_csv(sample):
        labels = ["Words", *sample.labels, *[""] * len(sample.rows)]
        rows = zip(sample.rows, labels, strict=False)
        text = StringIO()
        csv.writer(text).writerows(
            [["", "My puzzle"], [], *(["", *(c.strip(".") for c in r), "", w] for r, w in rows)]
        )
        return text.getvalue()

    files = libreoffice({"sea.csv": as_csv(SEA), "diamond.csv": as_csv(DIAMOND)}, kind)

    for name, expected in (("sea", SEA), ("diamond", DIAMOND)):
        read = reading(files[name])
        assert content(read.puzzle) == expected.content
        assert (read.format, read.puzzle.title, read.warnings) == (kind, "My puzzle", ())
    assert reading("ABC\nDEF\nGHI", words=files["sea"]).puzzle.label("SEATURTLE") == "Sea turtle"
