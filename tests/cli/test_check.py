"""`wordsearch check`, and the check that `wordsearch book` makes."""

import json
import re
import shlex
from pathlib import Path

from tests.checking.planting import own_book, zip_of
from tests.cli.test_book import errors_of, shown_on_terminal

TYPO = b"WORDSEARCH 7 2\nQQQQQQQ\nQREGITQ\n{TIMER}"


def test_each_fault_is_a_line_and_the_summary_comes_last(wordsearch, tmp_path):
    (tmp_path / "all").mkdir()
    (tmp_path / "all/typo.txt").write_bytes(TYPO)
    (tmp_path / "all/more.zip").write_bytes(zip_of({"\x1b[2J.wrd": b"\x04\x01CRAP{}"}))
    book, [(page, *_)] = own_book(1, 3, ["no key"])
    (tmp_path / "book.pdf").write_bytes(book)

    done = wordsearch("check", "all", "book.pdf", "gone.txt")

    lines = done.stdout.decode().splitlines()
    assert [re.sub(r"(error|warning): .* \[", r"\1 [", line) for line in lines[:5]] == [
        "all/more.zip/\\x1b[2J.wrd:byte 2: warning [offensive_word]",
        "all/more.zip/\\x1b[2J.wrd:byte 2: warning [no_word_list]",
        "all/typo.txt:3:4: error [word_missing]",
        f"book.pdf:page {page}: warning [key_missing]",
        "gone.txt: error [cannot_open]",
    ]
    assert 'Should row 2, column 4 be "M"?' in lines[2]
    assert lines[5].startswith("Outlines")
    assert (lines[-1], done.returncode) == (
        "Failed: 2 errors, 3 warnings, 3 notes in 6 puzzles.",
        1,
    )


def test_the_options_decide_the_exit_status(wordsearch):
    def status(*flags):
        return wordsearch("check", "-", *flags, stdin=b"WORDSEARCH 7 1 CRAPCAT {CAT}").returncode

    assert status() == status("--fail-on", "warning", "--allow", "crap") == 0
    assert status("--fail-on", "warning") == status("--ignore", "rude") == 1


def test_many_notes_are_only_counted(wordsearch):
    file = b"WORDSEARCH 85 1 " + b"FAPZ" * 21 + b"Q {Q}"
    quiet, full = (wordsearch("check", "-", *flags, stdin=file) for flags in ([], ["--notes"]))
    assert (
        quiet.stdout
        == b"Passed: 0 errors, 0 warnings, 21 notes in 1 puzzle. --notes prints the notes.\n"
    )
    assert full.stdout.count(b": note: ") == 21


def test_json_is_the_services_answer_and_a_report_is_written(wordsearch, tmp_path, client):
    archive = zip_of({"typo.txt": TYPO})
    (tmp_path / "all.zip").write_bytes(archive)
    done = wordsearch("check", "all.zip", "--json", "-o", "report.CSV")
    assert json.loads(done.stdout) == client.post("/v1/check", content=archive).json()
    served = client.post("/v1/check?to=csv", content=archive)
    assert ((tmp_path / "report.CSV").read_bytes(), done.returncode) == (served.content, 1)


def test_a_report_never_overwrites_a_book(wordsearch, tmp_path):
    (tmp_path / "book.pdf").write_bytes(b"mine")
    assert b"would overwrite" in wordsearch("check", "book.pdf", "-o", "./book.pdf").stderr
    assert b"ends in .pdf" in wordsearch("check", "book.pdf", "-o", "pets.txt").stderr
    assert (tmp_path / "book.pdf").read_bytes() == b"mine"


def test_the_last_report_is_not_checked_with_its_folder(wordsearch):
    first, second = (wordsearch("check", ".", "-o", "report.csv").stdout for _ in range(2))
    assert first == second
    assert first.endswith(b"in 1 puzzle.\n")


def test_a_terminal_shows_progress(tmp_path):
    (tmp_path / "typo.txt").write_bytes(TYPO)
    assert b"Checking puzzles" in shown_on_terminal(tmp_path, "check typo.txt")


def test_the_manuals_hook_fails_on_a_missing_word(wordsearch):
    manual = (Path(__file__).parents[2] / "docs/command-line.md").read_text("utf-8")
    _, *command = shlex.split(re.search(r"entry: ([^,\n]*)", manual)[1])
    assert wordsearch(*command, "pets.txt").returncode == 1


def test_a_book_is_printed_with_its_errors_and_warnings(tmp_path):
    sound = {"grid": ["CATFAP"], "words": ["cat"]}
    puzzles = [sound, {"grid": ["DOG"], "words": ["owl"]}, sound]
    (tmp_path / "book.json").write_text(json.dumps({"puzzles": puzzles}))
    said, status = errors_of(tmp_path, "book book.json -o book.pdf")
    missing, twice = said.splitlines()
    assert missing.startswith('book.json:/puzzles/1: error: In puzzle 2: "OWL" is not in the grid.')
    assert twice.startswith("book.json:/puzzles/2: warning: In puzzle 3: The grid and its words")
    assert (status, (tmp_path / "book.pdf").exists()) == (0, True)
