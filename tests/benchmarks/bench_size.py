"""Lines of Python, against release 1.1.0."""

from pathlib import Path

import wordsearch
from tests.benchmarks.measure import goal

PACKAGE = Path(wordsearch.__file__).parent
SERVICE = ("api", "application", "toolkit", "cli", "schemas", "public")


def lines_in(paths):
    return sum(len(path.read_bytes().splitlines()) for path in paths)


def run():
    service = [path for folder in SERVICE for path in (PACKAGE / folder).rglob("*.py")]
    goal(f"Lines in {', '.join(SERVICE)}", lines_in(service), at_most=8400)
    goal("Lines in the package", lines_in(PACKAGE.rglob("*.py")), at_most=30_331)
