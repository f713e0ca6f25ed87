"""A type's name has one meaning in the whole package."""

import ast
import re
from collections import Counter
from pathlib import Path

import wordsearch

PACKAGE = Path(wordsearch.__file__).parent
# These mean the same in both places: one that must load quickly, and Rover's four of the eight.
REPEATED = {"Accents", "Direction"}


def type_names(path):
    for statement in ast.parse(path.read_text("utf-8")).body:
        match statement:
            case ast.ClassDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]):
                if re.match("[A-Z][a-z]", name):
                    yield name


def test_no_two_types_share_a_name():
    # A schema in api/ is named for what it shows, and releases have published those names.
    paths = [path for path in PACKAGE.rglob("*.py") if not path.is_relative_to(PACKAGE / "api")]
    counts = Counter(name for path in paths for name in type_names(path))

    assert {name for name, count in counts.items() if count > 1} == REPEATED
