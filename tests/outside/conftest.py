"""These tests read other people's files with known answers, which the project does not ship."""

import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def outside_data():
    folder = os.environ.get("WORDSEARCH_TEST_DATA")
    if not folder:
        pytest.skip("WORDSEARCH_TEST_DATA does not name a folder of outside test data")
    return Path(folder)
