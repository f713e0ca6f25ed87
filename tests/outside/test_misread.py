"""Files that were made to show a fault of real files."""

from tests.corpus.sources import outside_files
from tests.corpus.verdicts import Verdict, verdict_on


def test_each_is_read_right(outside_data):
    cases = outside_files(outside_data)["Outside: misread"]
    assert [case.name for case in cases if not verdict_on(case).is_right] == []


def test_none_of_the_rare_kinds_is_misread_in_silence(outside_data):
    cases = outside_files(outside_data)["Outside: misread, rare"]
    assert [case.name for case in cases if verdict_on(case) == Verdict.SILENT] == []
