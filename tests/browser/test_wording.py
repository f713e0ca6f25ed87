"""No page names a parameter or a setting that its user can't reach, or a regular expression."""

import ast
import re
from pathlib import Path

from playwright.sync_api import expect

import wordsearch

PACKAGE = Path(wordsearch.__file__).parent
# What these say about a user's files and words is shown on the pages.
SPEAKERS = ("core", "formats", "generator", "pictures", "printing", "toolkit")
FOR_PROGRAMMERS = re.compile(r"[a-z][=_][a-z]|WORDSEARCH_|/v1/|pip install|in forbidden")
# No page can cause the first two. The third is half a message, which a test below has whole.
LEFT_OUT = ("To make a puzzle of rows", "exact_message needs", "No font")


def sentences(node):
    """Every string of the code with X for what is filled in."""
    match node:
        case ast.Expr(value=ast.Constant()):  # a docstring
            return
        case ast.JoinedStr(values=parts):
            yield "".join(part.value if isinstance(part, ast.Constant) else "X" for part in parts)
        case ast.Constant(value=str(text)):
            yield text
        case _:
            for child in ast.iter_child_nodes(node):
                yield from sentences(child)


def test_advice_for_programmers_is_reworded(run_js):
    paths = [path for folder in SPEAKERS for path in (PACKAGE / folder).rglob("*.py")]
    said = [each for path in paths for each in sentences(ast.parse(path.read_text("utf-8")))]
    said = [each for each in said if each.endswith(".") and FOR_PROGRAMMERS.search(each)]
    said = [each for each in said if not each.startswith(LEFT_OUT)]
    assert len(said) > 5

    shown = run_js("common/wording.js", "({ inPageWords }, said) => said.map(inPageWords)", said)

    assert [each for each in shown if FOR_PROGRAMMERS.search(each)] == []


def test_the_library_says_what_a_language_tag_is(page):
    page.goto("/library")
    page.get_by_label("Language").fill("German")
    expect(page.locator("#problem")).to_contain_text("Expected a language tag such as fr or pt-BR.")


def test_make_says_who_can_add_a_missing_font(page):
    page.goto("/make")
    page.get_by_label("My own words").check()
    for word, letter in ("猫犬", "[一-龥]"), ("ᚠᚢᚦ", "[ᚠᚢᚦ]"):
        page.locator("[name=words]").fill(word)
        page.get_by_label("Printed page").check()
        expect(page.get_by_role("main")).to_contain_text(re.compile(f'No font can draw "{letter}'))
        expect(page.get_by_role("main")).to_contain_text("runs this service can add a font")
        expect(page.get_by_role("main")).not_to_contain_text("WORDSEARCH")
