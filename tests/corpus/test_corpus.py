"""A quick part of `make bench ARGS=reading`, on seeds that the rules were tuned on."""

import pytest

from tests import programs
from tests.browser.chromium import CHROMIUM, NO_CHROMIUM
from tests.corpus import sources
from tests.corpus.verdicts import Case, Truth, Verdict, verdict_on


def not_right(groups):
    verdicts = {(g, case.name): verdict_on(case) for g, cases in groups.items() for case in cases}
    return {name: verdict for name, verdict in verdicts.items() if verdict != Verdict.RIGHT}


def test_our_own_sheets_and_books():
    assert not_right(sources.own_files(range(10))) == {}


@pytest.mark.skipif(not programs.LIBREOFFICE, reason=programs.NO_LIBREOFFICE)
@pytest.mark.skipif(not CHROMIUM, reason=NO_CHROMIUM)
def test_random_worksheets():
    assert not_right(sources.worksheet_files(range(25))) == {}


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
