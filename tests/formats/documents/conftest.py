"""Real programs that write documents."""

from pathlib import Path

import pytest

from tests import programs
from tests.browser.chromium import CHROMIUM, NO_CHROMIUM


def by_stem(write):
    return lambda *arguments: {Path(name).stem: file for name, file in write(*arguments).items()}


@pytest.fixture(scope="session")
def libreoffice():
    if not programs.LIBREOFFICE:
        pytest.skip(programs.NO_LIBREOFFICE)
    return by_stem(programs.saved_by_libreoffice)


@pytest.fixture(scope="session")
def chromium_pdfs():
    if not CHROMIUM:
        pytest.skip(NO_CHROMIUM)
    return by_stem(programs.printed_by_chromium)
