import gzip

import pytest

from tests.formats.documents.samples import FARM, zipped
from tests.formats.helpers import refusal
from wordsearch.formats.documents.package import COMPOUND_FILE


def compound_file(stream):
    return COMPOUND_FILE.ljust(5120, b"\0") + stream.encode("utf-16-le").ljust(128, b"\0")


KINDS = {
    "a zip archive": zipped({"puzzle.txt": "CAT", "inner.docx": zipped({"word/document.xml": ""})}),
    "a PowerPoint presentation": zipped({"ppt/presentation.xml": ""}),
    "a binary Excel workbook": zipped({"xl/workbook.bin": ""}),
    "an OpenDocument drawing": zipped({"mimetype": "application/vnd.oasis.opendocument.graphics"}),
    "an old Word document (.doc)": compound_file("WordDocument"),
    "the lock file": b"\x03Ada".ljust(55) + b"\x03\0A\0d\0a\0" + b" \0" * 51,
    "a Rich Text": rb"{\rtf1\ansi CAT}",
    "a gzip archive": gzip.compress(b"CAT"),
    "an SVG drawing": b'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>',
}


@pytest.mark.parametrize("name", KINDS)
def test_a_file_is_named_for_what_it_is(name):
    refused = refusal(KINDS[name])
    [finding] = refused.findings
    assert (finding.code, refused.format) == ("unknown_format", None)
    assert finding.message.startswith(f"The file is {name}")


def test_also_as_a_separate_list():
    [finding] = refusal("\n".join(FARM.rows), words=KINDS["a zip archive"]).findings
    assert (finding.place.parameter, "Unpack it" in finding.message) == ("words", True)


def test_an_office_file_with_a_password():
    assert refusal(compound_file("EncryptedPackage")).findings[0].code == "password_protected"
