"""Zips and folders as people make them."""

import base64
import json
import os
import shutil
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_STORED

import pytest

import wordsearch
from tests.checking.planting import SEA, zip_of
from tests.formats.documents.samples import cells_of, column_of, xlsx
from wordsearch.limits import MAX_ARCHIVE_FILES, MIB

CAT, DOG = b"WORDSEARCH 3 1 CAT {CAT}", b"WORDSEARCH 3 1 DOG {DOG}"
CLUTTER = ["__MACOSX/a/._cat.txt", "a/.DS_Store", "a/._cat.txt", "Thumbs.db", "a/Desktop.ini"]
CLUTTER += ["a/~$book.docx", ".~lock.book.odt#", ".git/HEAD"]


def entries(*sources, **options):
    report = wordsearch.check(*sources, **options)
    return [(entry.file, [each.code for each in entry.findings]) for entry in report.puzzles]


def test_what_a_system_leaves_in_a_zip_is_skipped():
    files = {"a/": b"", "a/cat.txt": CAT, "b\\Thumbs.db": b"x", ".dog.txt": DOG}
    archive = zip_of(dict.fromkeys(CLUTTER, b"\0\5\x16\7") | files)
    assert entries(archive) == [("a/cat.txt", []), (".dog.txt", [])]


def test_a_name_is_only_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = ["../up.txt", f"{tmp_path}/root.txt", "=1+1\n<b>猫"]
    assert [name for name, _ in entries(zip_of(dict.fromkeys(names, CAT)))] == names
    assert list(tmp_path.iterdir()) == []


def test_no_file_ends_the_run():
    workbook = xlsx(Sheet=cells_of(SEA) | column_of(SEA.labels, 0, 16))
    files = {"in.zip": zip_of({"dog.txt": DOG}), "empty": b"", "cut.pdf": b"%PDF-1.7\n"}
    files |= {"large.txt": b"A" * 3 * MIB, "huge": bytes(40 * MIB), "flipped.txt": DOG}
    archive = zip_of(files | {"sea.xlsx": workbook, "cat.txt": CAT}, ZIP_STORED)
    at = archive.index(b"flipped.txtWORD")
    assert entries(archive[: at + 12] + b"?" + archive[at + 13 :]) == [
        ("in.zip", ["unknown_format"]),
        ("empty", ["empty_input"]),
        ("cut.pdf", ["damaged_file"]),
        ("large.txt", ["too_large"]),
        ("huge", ["too_large"]),
        ("flipped.txt", ["damaged_file"]),
        ("sea.xlsx", []),
        ("cat.txt", []),
    ]
    assert entries(workbook) == [(None, [])]


def test_a_file_that_cannot_be_unpacked_says_why():
    locked = bytearray(zip_of({"cat.txt": CAT}))
    locked[locked.index(b"PK\1\2") + 8] |= 1
    assert entries(bytes(locked)) == [("cat.txt", ["password_protected"])]
    assert entries(zip_of({"cat.txt": CAT}, ZIP_BZIP2)) == [("cat.txt", ["unknown_format"])]


@pytest.mark.parametrize(
    ("archive", "code"),
    [
        (zip_of({}), "empty_input"),
        (zip_of({".DS_Store": b"x"}), "empty_input"),
        (zip_of({"cat.txt": CAT})[:-30], "damaged_file"),
    ],
    ids=["empty", "only clutter", "cut off"],
)
def test_a_zip_with_nothing_to_check_does_not_pass(archive, code):
    assert entries(archive) == [(None, [code])]


def test_a_zip_may_come_in_base64_and_with_one_list_for_all():
    archive = zip_of({"a.txt": b"WORDSEARCH 3 1 CAT", "b.txt": b"WORDSEARCH 3 1 DOG"})
    envelope = json.dumps({"base64": base64.b64encode(archive).decode()}).encode()
    assert entries(envelope, words=b"cat") == [("a.txt", []), ("b.txt", ["word_missing"])]


@pytest.mark.parametrize("count", [MAX_ARCHIVE_FILES + 1, 70_000])
def test_too_many_files_are_refused_before_any_is_read(count):
    with pytest.raises(wordsearch.TooLarge, match="at most 20,000"):
        wordsearch.check(zip_of(dict.fromkeys(map(str, range(count)), b""), ZIP_STORED))


def test_a_zip_that_unpacks_to_too_much_is_refused():
    with pytest.raises(wordsearch.TooLarge, match="once it is unpacked"):
        wordsearch.check(zip_of(dict.fromkeys(map(str, range(18)), bytes(30 * MIB))))


def test_a_folder_is_walked_in_the_order_in_which_people_count(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [*CLUTTER, "10.txt", "9.txt"]:
        (tmp_path / "all" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "all" / name).write_bytes(CAT)
    (tmp_path / "all/a/more.zip").write_bytes(zip_of({"dog.txt": DOG}))
    (tmp_path / os.fsdecode(b"all/\xff.txt")).write_bytes(b"")
    expected = [("9.txt", []), ("10.txt", ["duplicate_puzzle"]), ("a/more.zip/dog.txt", [])]
    expected += [("\\udcff.txt", ["empty_input"])]
    assert entries(Path("all")) == [(f"all/{name}", codes) for name, codes in expected]
    assert entries(Path(shutil.make_archive("copy", "zip", "all/a"))) == [
        ("more.zip", ["unknown_format"])
    ]


def test_a_path_with_nothing_to_check_does_not_pass(tmp_path):
    found = entries([tmp_path, tmp_path / "gone.txt"])
    assert [codes for _, codes in found] == [["empty_input"], ["cannot_open"]]
    with pytest.raises(wordsearch.InvalidRequest):
        wordsearch.check([])
