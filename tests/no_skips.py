"""A pytest plugin for CI, where all that the tests need is installed: a skip is a failure.

Only tests/outside may skip, since the project does not ship its data.
"""

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped((yield))


def _fail_if_skipped(report):
    if report.skipped and not report.nodeid.startswith("tests/outside/"):
        report.outcome = "failed"
        report.longrepr = f"No test may skip here: {report.longrepr}"
    return report
