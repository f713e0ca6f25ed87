"""`wordsearch book`, and the print flags of `wordsearch convert`."""

import os
import pty
import subprocess
import sys
from contextlib import suppress

from PIL import Image

from tests.printing.reading import pdf_texts
from tests.server import PATIENCE

LISTS = b"Pets,Night\ncat,owl - it hoots\ndog,bat\ncat,\n"


def start(folder, command, stderr=subprocess.PIPE):
    return subprocess.Popen(
        [sys.executable, "-m", "wordsearch", *command.split()],
        cwd=folder,
        env=os.environ | {"TERM": "xterm"},
        stderr=stderr,
    )


def errors_of(folder, command):
    with start(folder, command) as process:
        return process.communicate(timeout=PATIENCE)[1].decode(), process.returncode


def shown_on_terminal(folder, command):
    ours, theirs = pty.openpty()
    shown = b""
    with start(folder, command, theirs):
        os.close(theirs)
        with suppress(OSError):  # which is how a terminal ends
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    return shown


def test_a_spreadsheet_becomes_the_services_book_while_a_bar_shows_progress(tmp_path, client):
    (tmp_path / "lists.csv").write_bytes(LISTS)
    flags = "--title Zoo --instructions --seed 3 --solution --answers-per-page 1 --no-name-line"
    shown = shown_on_terminal(tmp_path, f"book lists.csv -o zoo.pdf {flags} --language en")

    served = client.post(
        "/v1/books?solution=true&answers_per_page=1&name_line=false",
        files={"file": LISTS},
        data={"title": "Zoo", "instructions": "true", "generate": '{"seed": 3, "language": "en"}'},
    )
    assert pdf_texts((tmp_path / "zoo.pdf").read_bytes()) == pdf_texts(served.content)
    assert b"Making puzzles" in shown
    assert b"lists.csv: A4: warning: " in shown
    assert b"Pages in the book: 8" in shown


def test_a_faulty_cell_is_named_and_no_file_is_written(tmp_path):
    (tmp_path / "lists.csv").write_bytes(b"Pets\nc4t\n")
    said, status = errors_of(tmp_path, "book lists.csv -o zoo.pdf")
    assert status == 1
    assert said.startswith('lists.csv: A2: In cell A2 ("Pets"): In the answer "c4t"')
    assert not (tmp_path / "zoo.pdf").exists()


def test_a_book_never_overwrites_its_spreadsheet(tmp_path):
    refused = "lists.csv: Expected a name that ends in .pdf or .png.\n", 1
    assert errors_of(tmp_path, "book lists.csv -o lists.csv") == refused


def test_convert_writes_a_png_for_that_suffix(tmp_path):
    (tmp_path / "pets.txt").write_text("WORDSEARCH 3 1 CAT {CAT}")
    assert errors_of(tmp_path, "convert pets.txt -o a.png --dpi 40 --page 7x10") == ("", 0)
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.size == (280, 400)
