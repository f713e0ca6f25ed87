"""The Python API."""

import inspect
import io
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from selectolax.lexbor import LexborHTMLParser

import wordsearch
from wordsearch import Puzzle, ReadingOptions
from wordsearch.schemas.generating import GenerateRequest
from wordsearch.schemas.printing import ExportArguments

TEXT = "WORDSEARCH 4 2\nCAFÉ\nXGOD\n{café, dog}\n"
PUZZLE = wordsearch.read(TEXT.encode()).puzzle


def test_a_seed_gives_the_services_puzzle(client):
    fields = {"words": ["apple", "ice cream"], "seed": 1, "directions": ["E", "s"]}

    made = wordsearch.generate(**fields)

    served = client.post("/v1/generate", json=fields).json()
    assert json.loads(wordsearch.export(made.puzzle, to="json")) == served["puzzle"]
    assert [each.word for each in made.occurrences] == ["APPLE", "ICECREAM"]


def test_proofreading_gives_findings():
    puzzle = wordsearch.read(b"WORDSEARCH 4 1 CATS {CAT, OWL}").puzzle

    assert [(each.code, each.word) for each in wordsearch.proofread(puzzle)] == [
        ("word_missing", "OWL")
    ]


def test_it_imports_neither_fastapi_nor_sqlalchemy():
    program = """
import sys, wordsearch
puzzle = wordsearch.generate(words=["cat"], seed=1).puzzle
assert wordsearch.proofread(puzzle) == ()
assert wordsearch.export(puzzle).startswith(b"%PDF")
print(sorted({"fastapi", "starlette", "sqlalchemy"} & sys.modules.keys()))
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)

    assert result.stdout.strip() == b"[]"


def test_reading_and_solving_import_neither_pydantic_nor_the_generator():
    program = """
import sys, wordsearch
assert len(wordsearch.solve(wordsearch.read("WORDSEARCH 3 1 CAT {CAT}").puzzle)) == 1
print(sorted({"pydantic", "wordsearch.generator"} & sys.modules.keys()))
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)

    assert result.stdout.strip() == b"[]"


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pets").write_text(TEXT, "utf-8")
    return Path("pets")


def test_a_path_an_open_file_and_a_text_are_read_and_checked_alike(path):
    def sources():
        with path.open("rb") as binary, path.open(encoding="utf-8") as text:
            yield from (path, binary, text, TEXT, f"\ufeff{TEXT}", io.StringIO(TEXT))
            yield from (io.BytesIO(TEXT.encode()), bytearray(TEXT.encode()))

    assert [wordsearch.read(each).puzzle for each in sources()] == [PUZZLE] * 8
    entries = [wordsearch.check(each).puzzles[0] for each in sources()]
    assert [each.file for each in entries] == ["pets"] * 3 + [None] * 5
    assert not any(each.findings for each in entries)


def test_a_charset_is_for_bytes_and_leaves_a_text_alone():
    options = ReadingOptions(charset="cp1252")
    grid, words = "WORDSEARCH 4 2 CAFÉ XGOD {}", "café, dog"

    assert wordsearch.read(grid, options, words.encode("cp1252")).puzzle == PUZZLE
    assert wordsearch.read(grid.encode("cp1252"), options, words).puzzle == PUZZLE


def test_a_list_of_words_is_taken_as_it_is():
    reading = wordsearch.read("WORDSEARCH 5 1 WORDS {}", words=("Words", "ice cream"))

    assert (list(reading.puzzle.words), reading.warnings) == (["WORDS", "ICECREAM"], ())


@pytest.mark.parametrize("name", ["pets", ".", "not there.pdf", r"C:\puzzles\week 1.docx"])
@pytest.mark.usefixtures("path")
def test_a_string_that_names_a_file_is_told_to_be_a_path(name):
    calls = wordsearch.read, wordsearch.check, lambda words: wordsearch.read(TEXT, words=words)
    for call in calls:
        with pytest.raises(wordsearch.InvalidRequest, match=r"pass a pathlib\.Path"):
            call(name)


def test_a_binary_file_that_is_open_as_text_is_told_so(path):
    path.write_bytes(wordsearch.export(PUZZLE, "png"))
    with path.open(encoding="utf-8") as file, pytest.raises(wordsearch.InvalidPuzzle, match='"rb"'):
        wordsearch.read(file)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: wordsearch.read(None), "Expected a Path, .* not NoneType"),
        (lambda: wordsearch.read(["CAT"]), "Puzzle.from_rows takes rows"),
        (lambda: wordsearch.read(TEXT, ["cat"]), "a list goes in words="),
        (lambda: wordsearch.read(TEXT, words=5), "not int"),
        (lambda: wordsearch.read(TEXT, words=[Path("list.txt")]), "each of words to be a str"),
        (lambda: Puzzle(["CAT"], ["cat"]), "call Puzzle.from_rows"),
        (lambda: wordsearch.check(PUZZLE), "Expected a Path, .* not Puzzle"),
        (lambda: wordsearch.solve(wordsearch.read(TEXT)), r"not Reading; pass its \.puzzle"),
        (lambda: wordsearch.proofread(TEXT), "Expected a Puzzle, not str"),
        (lambda: wordsearch.export(wordsearch.generate()), r"not Generated; pass its \.puzzle"),
    ],
)
def test_a_wrong_kind_of_argument_is_named(call, message):
    with pytest.raises(TypeError, match=message):
        call()


@pytest.mark.parametrize(
    "option", [{"format": "doc"}, {"puzzle_index": -1}, {"accents": "no"}, {"max_axis": None}]
)
def test_a_bad_reading_option_is_named(option):
    with pytest.raises(wordsearch.InvalidRequest) as caught:
        wordsearch.read(TEXT, ReadingOptions(**option))

    assert [each.place.parameter for each in caught.value.findings] == list(option)


@pytest.mark.parametrize(
    "rows",
    [["café", "xgod"], ("C A F É", "X G O D"), np.array([list("CAFÉ"), list("XGOD")])],
)
def test_rows_make_the_puzzle_of_their_file(rows):
    assert Puzzle.from_rows(rows, words=(word for word in ["café", "dog"])) == PUZZLE


@pytest.mark.parametrize(
    ("rows", "words", "pointer"),
    [
        (["CAT", "DO", "OWL"], [], "/grid/1"),
        ("CAT", [], "/grid"),
        (["CAT"], ["a", 5], "/words/1"),
    ],
)
def test_a_fault_in_rows_has_its_place(rows, words, pointer):
    with pytest.raises(wordsearch.InvalidPuzzle) as caught:
        Puzzle.from_rows(rows, words)

    assert [each.place.pointer for each in caught.value.findings] == [pointer]


def test_a_puzzle_shows_what_a_solver_sees_as_text_and_in_a_notebook():
    fields = {"title": "<b>Pets", "grid": ["CAT.", "GODX"], "words": ["c-at", "dog", "ox"]}
    fields |= {"clues": {"dog": "<i>Barks"}, "secret_words": ["ox"]}
    puzzle = wordsearch.read(json.dumps(fields)).puzzle

    assert str(puzzle) == "<b>Pets\n\nC A T .\nG O D X\n\nc-at\n<i>Barks (3)"
    page = LexborHTMLParser(puzzle._repr_html_())
    assert [each.text() for each in page.css("h4, tr, li")] == [
        *("<b>Pets", "CAT", "GODX", "c-at", "<i>Barks (3)")
    ]


@pytest.mark.parametrize(
    ("function", "schema"),
    [(wordsearch.generate, GenerateRequest), (wordsearch.export, ExportArguments)],
)
def test_the_keywords_are_the_fields_of_the_schema_with_their_defaults(function, schema):
    parameters = inspect.signature(function).parameters.values()
    keywords = {each.name: each.default for each in parameters if each.kind is each.KEYWORD_ONLY}
    fields = {name: each.default for name, each in schema.model_fields.items() if name != "to"}

    assert json.loads(json.dumps(keywords)) == fields


def test_a_misspelled_keyword_is_named():
    with pytest.raises(wordsearch.InvalidRequest, match='"/levl" is unknown'):
        wordsearch.generate(levl=1)


def test_a_list_is_text_even_with_a_full_stop_and_never_a_files_name():
    assert list(wordsearch.read("WORDSEARCH 1 1 A {}", words="St.Paul").puzzle.words) == ["STPAUL"]
    with pytest.raises(wordsearch.InvalidRequest, match="read_text"):
        wordsearch.generate(word_list="words.txt")


def test_a_generated_puzzle_takes_numpys_numbers_and_shows_itself():
    made = wordsearch.generate(words=["cat"], width=np.int64(4), seed=1)

    assert made.puzzle.grid.width == 4
    assert (str(made), made._repr_html_()) == (str(made.puzzle), made.puzzle._repr_html_())
