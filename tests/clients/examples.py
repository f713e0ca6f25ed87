"""Reading the examples in the manual, and running them."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
ADDRESS = "http://localhost:8000"
# The programs of this virtual environment come first, whether or not it is activated.
_PATH = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])


def blocks_by_heading(page):
    """For each section of a page, the language and the text of each of its code blocks."""
    sections = re.split(r"\n###? ", (DOCS / page).read_text(encoding="utf-8"))[1:]
    return {
        section.partition("\n")[0]: re.findall(r"^```(\w+)\n(.*?)^```$", section, re.M | re.S)
        for section in sections
    }


def guide_and_clients():
    """The sections of docs/integrating.md before "Other clients", and those after it."""
    sections = list(blocks_by_heading("integrating.md").items())
    at = sections.index(("Other clients", []))
    return dict(sections[:at]), dict(sections[at:])


def run(folder, *command, succeeds=True):
    """What the command prints."""
    environment = os.environ | {"no_proxy": "127.0.0.1", "PATH": _PATH}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert (done.returncode == 0) == succeeds, done.stdout + done.stderr
    return done.stdout.strip()


def need(program):
    if not shutil.which(program, path=_PATH):
        pytest.skip(f"{program} is not installed")
