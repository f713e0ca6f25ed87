import re
from io import BytesIO

import pymupdf_fonts
import pypdfium2
import pytest
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, NameObject

from tests.builders import codes
from tests.formats.documents.samples import FARM, SEA, Drawing, Sample, hiding, picture_of
from tests.formats.helpers import content, contents, reading, refusal
from wordsearch.errors import TooLarge
from wordsearch.findings import Place
from wordsearch.formats.documents.pdf_text import pages_of
from wordsearch.formats.documents.refusals import DocumentTally


def worksheet(sample=SEA):
    return Drawing().grid(sample).lines(sample.labels)


def rewritten(file, change):
    writer, result = PdfWriter(clone_from=BytesIO(file)), BytesIO()
    change(writer)
    writer.write(result)
    return result.getvalue()


def test_the_first_of_several_puzzles_is_read_with_a_warning():
    file = worksheet().page_break().grid(FARM).lines(FARM.labels).file()
    first, second = reading(file), reading(file, puzzle_index=1)

    assert (content(first.puzzle), codes(first.warnings)) == (SEA.content, ["several_puzzles"])
    assert (content(second.puzzle), second.warnings) == (FARM.content, ())
    assert first.puzzle_count == second.puzzle_count == 2
    assert refusal(file, puzzle_index=2).findings[0].place == Place(parameter="puzzle_index")


def test_a_key_before_its_puzzle_is_no_puzzle():
    key = Sample(
        [re.sub("(SEATURTLE|WHALE|CRAB)|.", lambda m: m[1] or ".", r) for r in SEA.rows], []
    )
    read = reading(Drawing().grid(key).page_break().grid(SEA).lines(SEA.labels).file())
    assert (content(read.puzzle), read.puzzle_count) == (SEA.content, 1)


def test_a_list_may_be_on_the_page_before():
    assert contents(Drawing().lines(SEA.labels).page_break().grid(SEA).file()) == SEA.content


def test_a_list_that_the_grid_lacks_is_kept_for_proofreading():
    assert contents(Drawing().grid(SEA).lines(FARM.labels).file()) == (SEA.rows, FARM.words)


def test_a_title_in_spaced_letters_is_no_grid():
    drawing = worksheet().grid(Sample([".WORD.", "SEARCH"], []), top=20)
    read = reading(drawing.lines(["This word search is about the sea."], top=700).file())
    assert (content(read.puzzle), read.puzzle_count) == (SEA.content, 1)


def test_a_finding_names_its_page():
    slipped = Sample([SEA.rows[0], "0" + SEA.rows[1][1:], *SEA.rows[2:]], [])
    slipped.rows[4] = "KCTZ5KASHJHA"
    drawing = Drawing().lines(["Cover"]).page_break().grid(slipped).lines(SEA.labels)

    findings = refusal(drawing.file()).findings

    assert [(each.code, each.cells, each.place) for each in findings] == [
        ("invalid_letter", ((1, 0),), Place(page_number=2)),
        ("invalid_letter", ((4, 4),), Place(page_number=2)),
    ]


def test_a_typed_row_that_lacks_a_letter_is_an_error():
    rows = [" ".join(row) for row in SEA.rows]
    rows[5] = rows[5][2:]
    [finding] = refusal(Drawing().lines(rows, top=100).lines(SEA.labels).file()).findings
    assert finding.message == "Row 6 has 11 cells; expected 12."


def test_wide_letters_may_touch():
    sample = Sample(["WWMABCDE", "FGHWMWIJ", "CATSKLWW", "DOGSNOPQ", "RSTUVXYZ"], ["cats", "dogs"])
    assert contents(Drawing().grid(sample, pitch=12).lines(sample.labels).file()) == sample.content


def test_letters_drawn_twice_and_a_watermark_change_nothing():
    drawing = worksheet().grid(SEA, left=60.4, top=100.4)
    with drawing.rotation(45, 100, 300):
        drawing.text(100, 300, "S A M P L E   C O P Y")
    assert contents(drawing.file()) == SEA.content


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_text_on_its_side(angle):
    drawing = Drawing()
    with drawing.rotation(angle, 297, 400):
        drawing.grid(SEA, left=150, top=200).lines(SEA.labels, left=150, top=460)
    assert contents(drawing.file()) == SEA.content


def test_a_pdf_as_a_separate_list():
    drawing = Drawing().lines(["Goat", "Sea turtle"]).lines(["Barn", "Duck"], left=200)
    drawing.set_font_size(20)
    words = drawing.lines(["Week one"], top=360).file()
    assert contents("\n".join(FARM.rows), words)[1] == ["GOAT", "SEATURTLE", "BARN", "DUCK"]


def test_a_password_is_named_and_an_owners_password_is_no_obstacle():
    def encrypted(password):
        return rewritten(worksheet().file(), lambda pdf: pdf.encrypt(password, "owner"))

    refused = refusal(encrypted("secret"))
    assert (codes(refused.findings), refused.format) == (["password_protected"], "pdf")
    assert contents(encrypted("")) == SEA.content


def test_a_pdf_that_is_cut_off_is_damaged():
    refused = refusal(worksheet().file()[:300])
    assert (codes(refused.findings), refused.format) == (["damaged_file"], "pdf")


def test_a_pdf_without_a_grid_still_has_its_format():
    lines = ["Dear parents,", "BRING", "SNACK", "WATER", "TOWEL", "I hope a bus comes at nine."]
    refused = refusal(Drawing().lines(lines).file())
    assert (codes(refused.findings), refused.format) == (["no_grid"], "pdf")


def test_too_many_pages():
    drawing = worksheet()
    for _ in range(1000):
        drawing.page_break()
    with pytest.raises(TooLarge, match="1,001 pages"):
        reading(drawing.file())


CLEAR = hiding(["science", "planet", "atom", "energy", "magnet"], seed=5)


def with_embedded_font(tmp_path, font, sample):
    path = tmp_path / "font.ttf"
    path.write_bytes(pymupdf_fonts.myfont(font))
    drawing = Drawing()
    drawing.add_font("embedded", fname=path)
    drawing.set_font("embedded", size=16)
    return drawing.grid(sample, pitch=26).lines(sample.labels, top=460, step=24).file()


def with_letters_mapped(file, change):
    """`change` gives the code point that the font is to claim for each true one."""

    def remap(pdf):
        for font in pdf.pages[0]["/Resources"]["/Font"].values():
            font = font.get_object()
            if "/ToUnicode" in font and not change:
                del font["/ToUnicode"]
            elif "/ToUnicode" in font:
                table = DecodedStreamObject()
                table.set_data(
                    re.sub(
                        rb"> <00([4-7][0-9A-F])>",
                        lambda code: b"> <%04X>" % change(int(code[1], 16)),
                        font["/ToUnicode"].get_data(),
                    )
                )
                font[NameObject("/ToUnicode")] = table

    return rewritten(file, remap)


@pytest.mark.parametrize(
    ("change", "case"),
    [
        (None, str.upper),
        (lambda code: code - 29, str.lower),  # science becomes VFLHQFH
        (lambda code: code + (3 if code % 32 < 24 else -23), str.upper),
    ],
)
def test_text_with_the_wrong_letters_is_read_as_a_picture(tmp_path, change, case):
    sample = Sample(list(map(case, CLEAR.rows)), CLEAR.labels)
    file = with_letters_mapped(with_embedded_font(tmp_path, "notos", sample), change)
    assert contents(file, words="\n".join(CLEAR.labels)) == CLEAR.content


@pytest.mark.parametrize("font", ["figit", "spacemo", "ubuntubi", "cascadia"])
def test_honest_fonts_are_believed(tmp_path, font):
    with pypdfium2.PdfDocument(with_embedded_font(tmp_path, font, CLEAR)) as pdf:
        [(page, _turned)] = pages_of(pdf, range(1), DocumentTally("characters"))
    assert [piece.text for piece in page] == [*"".join(CLEAR.rows), *CLEAR.labels]


def test_a_grid_that_is_a_picture_takes_its_list_from_the_text():
    drawing = Drawing().lines(SEA.labels)
    drawing.image(picture_of(Drawing().grid(SEA), (60, 140, 620, 700)), 40, 60, 280)
    assert contents(drawing.file()) == SEA.content


def test_a_scan_is_read_from_its_picture_and_not_from_the_scanners_text():
    scan = Drawing()
    scan.image(picture_of(worksheet(FARM)), 0, 0, scan.w)
    scan.text_mode = "INVISIBLE"
    assert contents(scan.grid(SEA).file()) == FARM.content
