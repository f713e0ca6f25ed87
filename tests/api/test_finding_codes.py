"""The finding codes that the contract lists are those that the source can emit."""

import ast
from pathlib import Path

import wordsearch
from wordsearch.api.problems import STATUS_OF
from wordsearch.findings import FINDING_CODES

PACKAGE = Path(wordsearch.__file__).parent
NODES = [
    node
    for path in sorted(PACKAGE.rglob("*.py"))
    if path != PACKAGE / "findings.py"
    for node in ast.walk(ast.parse(path.read_text("utf-8")))
]


def strings_in(nodes):
    constants = (node.value for node in nodes if isinstance(node, ast.Constant))
    return {value for value in constants if isinstance(value, str)}


def passed_as_a_code():
    """The literals given to any function of ours for a parameter named `code`."""
    position_in = {"Finding": 0}
    for node in NODES:
        if isinstance(node, ast.FunctionDef):
            names = [each.arg for each in node.args.args if each.arg not in ("self", "cls")]
            if "code" in names:
                position_in[node.name] = names.index("code")
    codes = set()
    for call in (node for node in NODES if isinstance(node, ast.Call)):
        position = position_in.get(getattr(call.func, "attr", getattr(call.func, "id", None)))
        if position is not None and len(call.args) >= max(2, position + 1):
            given = call.args[position]
            choices = [given.body, given.orelse] if isinstance(given, ast.IfExp) else [given]
            codes |= strings_in(choices)
    return {code for code in codes if code.isidentifier()}


def test_every_emitted_code_is_listed():
    emitted = passed_as_a_code() - STATUS_OF.keys()

    assert len(emitted) > 50
    assert emitted - set(FINDING_CODES) == set()


def test_every_listed_code_is_in_the_source_and_listed_once():
    assert set(FINDING_CODES) - strings_in(NODES) == set()
    assert len(set(FINDING_CODES)) == len(FINDING_CODES)
