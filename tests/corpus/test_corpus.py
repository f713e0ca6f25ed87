"""A quick part of `make bench ARGS=reading`, on seeds that the rules were tuned on."""

import pytest

from tests import programs
from tests.browser.chromium import CHROMIUM, NO_CHROMIUM
from tests.corpus import sources
from tests.corpus.verdicts import Case, Truth, Verdict, verdict_on

# Each of the large seeds gives a layout that the small ones lack.
SHEET_SEEDS = [*range(10), 11_027, 11_092, 11_107, 12_096, 13_039, 20_000, 30_031]
BOOK_SEEDS = [0, 5, 11_110, 11_155, 14_105]
WORKSHEET_SEEDS = [
    *range(25),
    11_048,
    11_056,
    12_064,
    12_105,
    13_030,
    14_045,
    14_125,
    20_041,
    20_065,
]


def not_right(groups):
    verdicts = {(g, case.name): verdict_on(case) for g, cases in groups.items() for case in cases}
    return {name: verdict for name, verdict in verdicts.items() if verdict != Verdict.RIGHT}


def test_our_own_sheets_and_books():
    assert not_right(sources.own_files(SHEET_SEEDS, BOOK_SEEDS)) == {}


@pytest.mark.skipif(not programs.LIBREOFFICE, reason=programs.NO_LIBREOFFICE)
@pytest.mark.skipif(not CHROMIUM, reason=NO_CHROMIUM)
def test_random_worksheets():
    # Where LibreOffice has the Noto fonts, it breaks "Polar Bear" over two lines.
    doubtful = {("Worksheets: LibreOffice's PDF", "worksheet-11.pdf"): Verdict.WARNED}
    assert not_right(sources.worksheet_files(WORKSHEET_SEEDS)) in ({}, doubtful)


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("CATS\nXGOD\n\ncat, dog", Verdict.RIGHT),
        ("CATS\nXGOD\n\ncat", Verdict.SILENT),
        ("CATS\nXGOD", Verdict.WARNED),
        ("CATS\nXG0D\n\ncat, dog", Verdict.REFUSED),
    ],
)
def test_each_verdict_can_be_given(text, verdict):
    truth = Truth.of(["CATS", "XGOD"], ["cat", "dog"])
    assert verdict_on(Case("pets", text.encode(), [truth])) == verdict
