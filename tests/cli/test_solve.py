"""`wordsearch solve` and `wordsearch validate`, run as a user runs them."""

import json
import os
import pty

import pytest

from tests.cli.conftest import PETS


def on_terminal(wordsearch, *arguments, **variables):
    ours, theirs = pty.openpty()
    try:
        assert wordsearch(*arguments, stdout=theirs, **variables).returncode == 0
        return os.read(ours, 10_000)
    finally:
        os.close(ours)
        os.close(theirs)


def test_solve_draws_the_grid_and_lists_the_words(wordsearch):
    assert wordsearch("solve", "-", stdin=PETS).stdout.decode().splitlines() == [
        *("C A T S", "X G O D", ""),
        *("CAT  0,0 to 0,2 E", "DOG  1,3 to 1,1 W", "OWL  not found"),
    ]


def test_only_a_terminal_without_no_color_gets_colour(wordsearch):
    assert b"\x1b[1;31mC " in on_terminal(wordsearch, "solve", "pets.txt")
    assert b"\x1b" not in on_terminal(wordsearch, "solve", "pets.txt", NO_COLOR="1")


def test_json_is_the_services_answer_with_every_occurrence(wordsearch, tmp_path, client):
    grid = "\n".join([" ".join("A" * 30)] * 30).encode()
    (tmp_path / "list.txt").write_text("aa")

    printed = wordsearch("solve", "-", "--words", "list.txt", "--json", stdin=grid).stdout

    served = client.post("/v1/solve?limit=10000", files={"file": grid, "words": b"aa"}).json()
    assert json.loads(printed) == served
    assert len(served["occurrences"]) > 1000


def test_validate_checks_every_file_and_fails_for_an_invalid_one(wordsearch, tmp_path):
    (tmp_path / "short.txt").write_bytes(b"WORDSEARCH 4 2\nCATS\nXGO\n{CAT}")
    (tmp_path / "odd.json").write_bytes(b'{"grid": ["CAT", 5]}')

    result = wordsearch("validate", "short.txt", "none.txt", "odd.json", "pets.txt")

    short, absent, odd, warning = result.stdout.decode().splitlines()
    assert result.returncode == 1
    assert short == "short.txt:3:4: Row 2 has 3 cells; expected 4."
    assert absent == "none.txt: No such file or directory."
    assert odd.startswith("odd.json: /grid/1: This is a whole number")
    assert warning.startswith("pets.txt: warning: ")
    assert wordsearch("validate", "pets.txt").returncode == 0


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["none\x1b[2J.txt"], "none\\x1b[2J.txt: No such file"),
        (["-"], '-:1:18: "\\x1b"'),
        (["/dev/zero"], "/dev/zero: The file is too large"),
        (["pets.txt", "--format", "rtf"], "pets.txt: The parameter format is invalid"),
    ],
)
def test_bad_input_gets_one_harmless_message(wordsearch, arguments, said):
    result = wordsearch("solve", *arguments, stdin=b"WORDSEARCH 4 1 CA\x1bS {CA}")

    assert (result.returncode, result.stdout) == (1, b"")
    assert result.stderr.decode().splitlines()[-1].startswith(said)
    assert b"\x1b" not in result.stderr
    assert b"Traceback" not in result.stderr


def test_the_operators_limits_apply(wordsearch):
    result = wordsearch("solve", "pets.txt", WORDSEARCH_MAX_AXIS="3")

    assert b"expected 1 to 3 cells" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--version"], {"numpy", "numba", "pydantic", "sqlalchemy", "rich"}),
        (["solve", "pets.txt"], {"pydantic", "sqlalchemy", "fastapi", "fpdf", "pypdfium2", "cv2"}),
    ],
)
def test_a_command_imports_only_what_it_needs(wordsearch, arguments, unwanted):
    log = wordsearch(*arguments, PYTHONPROFILEIMPORTTIME="1").stderr.decode()

    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "argparse" in imported
    assert not imported & unwanted
