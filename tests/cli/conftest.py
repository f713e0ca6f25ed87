import os
import subprocess
import sys

import pytest

from tests.server import PATIENCE

PETS = b"WORDSEARCH 4 2\nCATS\nXGOD\n{CAT, DOG, OWL}"


@pytest.fixture
def wordsearch(tmp_path):
    """Runs the command in a folder that has pets.txt, with a database that can't be opened."""
    (tmp_path / "pets.txt").write_bytes(PETS)

    def run(*arguments, stdin=b"", stdout=subprocess.PIPE, **variables):
        environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
        environment |= {"WORDSEARCH_DATABASE_URL": "nonsense", "TERM": "xterm"} | variables
        return subprocess.run(
            [sys.executable, "-m", "wordsearch", *arguments],
            cwd=tmp_path,
            env=environment,
            input=stdin,
            stdout=stdout,
            stderr=subprocess.PIPE,
            timeout=PATIENCE,
        )

    return run
