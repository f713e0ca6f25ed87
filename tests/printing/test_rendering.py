import re
import shutil
import subprocess
from base64 import b64decode
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import uharfbuzz as hb
from PIL import Image
from pypdf import PdfReader

import wordsearch
from tests.printing.reading import (
    MANY_WORDS,
    pdf_pages,
    pdf_texts,
    sheet,
    svg_elements,
    svg_texts,
    write_font,
)
from wordsearch.errors import CannotExport, InvalidRequest
from wordsearch.printing.options import FrontMatter, PrintOptions
from wordsearch.printing.rendering import render_book, render_puzzle

PLAIN = PrintOptions()
SOLVED = PrintOptions(solution=True)


def puzzle_pdf(puzzle, options):
    return render_puzzle(puzzle, "pdf", options)[0]


def puzzle_svg(puzzle, options):
    return render_puzzle(puzzle, "svg", options)[0]


def picture_of(puzzle, **choices):
    return Image.open(BytesIO(render_puzzle(puzzle, "png", PrintOptions(**choices))[0]))


@pytest.mark.parametrize(
    ("page", "size"),
    [
        ("a4", (595.28, 841.89)),
        ("letter", (612, 792)),
        ("6x9", (432, 648)),
        ("7x10", (504, 720)),
        ("8x10", (576, 720)),
    ],
)
def test_both_formats_have_the_size_of_the_page(page, size):
    [only] = pdf_pages(puzzle_pdf(sheet(), PrintOptions(page)))
    picture = ElementTree.fromstring(puzzle_svg(sheet(), PrintOptions(page)))
    assert (only.mediabox.width, only.mediabox.height) == pytest.approx(size)
    assert picture.get("viewBox") == f"0 0 {size[0]} {size[1]}"


def test_a_pdf_gets_an_answer_page_on_request():
    puzzle = sheet(["КОТ", "ЁЖЫ"], ["кот", "ёж"], title="Звери", language="ru")
    question, answer = pdf_texts(puzzle_pdf(puzzle, SOLVED))
    assert all(text in question for text in ("Имя", "Звери", "КОТ", "ЁЖ"))
    assert "Ответы" in answer
    assert "Ответы" not in question


def test_an_svg_marks_the_answers_on_request():
    plain, solved = (svg_elements(puzzle_svg(sheet(), each), "rect") for each in (PLAIN, SOLVED))
    assert len(solved) - len(plain) == 4  # a tint and an outline for each word


def test_markup_in_a_title_or_label_stays_text():
    title, label = '</text><script>alert("x")</script>', "]]> &amp; (a) \\ {nb}"
    puzzle = sheet(title=title, labels={"CAT": label})
    picture = puzzle_svg(puzzle, PLAIN)
    assert {title, label} <= set(svg_texts(picture))
    assert svg_elements(picture, "script") == []
    assert label in pdf_texts(puzzle_pdf(puzzle, PLAIN))[0]


def test_an_svg_carries_a_font_for_each_of_its_characters():
    picture = puzzle_svg(sheet(["שלום", "ΓΑΤΑ"], ["γάτα"], title="हिन्दी ♥"), PLAIN)
    files = re.findall(rb"base64,([^)]+)\)", picture)
    carried = {chr(point) for file in files for point in hb.Face(b64decode(file)).unicodes}
    assert set("".join(svg_texts(picture))) <= carried
    assert picture.count(b"url(") == len(files)


def test_an_svg_grows_to_hold_a_long_list():
    picture = puzzle_svg(sheet(words=MANY_WORDS), PLAIN)
    height = float(ElementTree.fromstring(picture).get("height").removesuffix("pt"))
    assert set(MANY_WORDS) <= set(svg_texts(picture))
    assert 842 < max(float(text.get("y")) for text in svg_elements(picture, "text")) < height


def test_a_grid_of_blanks_without_words_is_an_empty_page():
    assert pdf_texts(puzzle_pdf(sheet(["..", ".."], []), SOLVED)) == ["", ""]


@pytest.mark.parametrize("draw", [puzzle_svg, puzzle_pdf])
def test_all_that_no_font_draws_is_refused_by_name(draw):
    puzzle = sheet(["猫A"], ["a"], title="🎃👻", labels={"A": "犬"}, hidden_message="鳥ப")
    with pytest.raises(CannotExport) as refusal:
        draw(puzzle, PLAIN)
    said = [finding.message.partition(";")[0] for finding in refusal.value.findings]
    assert said == [
        'No font can draw "🎃" (U+1F383) in the title',
        'No font can draw "👻" (U+1F47B) in the title',
        'No font can draw "猫" (U+732B) in the grid. Install fonts-noto-cjk and fonts-noto-core '
        "(on Debian or Ubuntu), or put a font for the script in the folder WORDSEARCH_FONTS.",
    ]


@pytest.mark.skipif(not Path("/usr/share/fonts/opentype/noto").is_dir(), reason="needs Noto fonts")
@pytest.mark.parametrize(
    ("language", "word"),
    [("zh", "熊猫"), ("ja", "ねずみ"), ("ko", "고양이"), ("ta", "பூனை"), ("bn", "বিড়াল")],
)
def test_the_systems_fonts_print_what_the_built_in_ones_lack(monkeypatch, language, word):
    monkeypatch.delenv("XDG_DATA_DIRS")
    puzzle = wordsearch.generate(words=[word], language=language, seed=1).puzzle
    assert wordsearch.check(wordsearch.export(puzzle, solution=True)).puzzle_count == 1
    assert word in svg_texts(wordsearch.export(puzzle, to="svg"))


def test_headings_that_no_font_draws_are_left_out():
    assert svg_texts(puzzle_svg(sheet(["AI"], [], language="ja"), PLAIN)) == ["A", "I"]


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs Poppler's pdftoppm")
def test_a_font_from_the_folder_is_embedded_and_drawn(tmp_path):
    write_font(tmp_path / "squares.otf", "猫")
    file = puzzle_pdf(sheet(["猫"], []), PrintOptions(font_folder=tmp_path))
    drawn = subprocess.run(["pdftoppm", "-gray", "-r", "72"], input=file, capture_output=True)
    black = np.array(Image.open(BytesIO(drawn.stdout))) < 40
    assert drawn.stderr == b""
    assert black.sum() == pytest.approx(27**2, rel=0.1)  # one square, at the size of the letters


def test_a_book_has_its_title_and_a_bookmark_for_each_puzzle():
    puzzles = [sheet(title="Pets", language="en"), sheet()]
    file, page_count, _ = render_book(FrontMatter("Café (1)", author="Zoë"), puzzles, "pdf", SOLVED)
    book = PdfReader(BytesIO(file))
    assert (book.metadata.title, book.metadata.author) == ("Café (1)", "Zoë")
    assert len(book.pages) == page_count
    assert [mark.title for mark in book.outline] == ["Café (1)", "1. Pets", "2", "Answers"]


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs Poppler's pdftoppm")
def test_letters_stay_in_their_columns_whatever_comes_before_them(tmp_path):
    write_font(tmp_path / "squares.otf", "猫")
    rows = [[*[before] * 29, "猫"] for before in ("I", "W", ".", "स्त्री", "ญิ", "猫")]
    file = puzzle_pdf(sheet(rows, []), PrintOptions(font_folder=tmp_path))
    drawn = subprocess.run(["pdftoppm", "-gray", "-r", "144"], input=file, capture_output=True)
    black = np.array(Image.open(BytesIO(drawn.stdout))) < 40
    solid = np.lib.stride_tricks.sliding_window_view(black, (15, 15)).all(axis=(2, 3))
    right_edges = [np.flatnonzero(line)[-1] for line in solid if line.any()]
    assert np.count_nonzero(np.diff(solid.any(axis=1).astype(int)) == 1) == len(rows)
    assert np.ptp(right_edges) <= 1


@pytest.mark.parametrize("to", ["svg", "pdf"])
def test_no_file_holds_the_word_for_a_clue(to):
    puzzle = sheet(["TACS"], ["cat"], labels={"CAT": "猫"}, clues={"CAT": "It purrs"})
    file = render_puzzle(puzzle, to, PLAIN)[0]
    text = " ".join(svg_texts(file) if to == "svg" else pdf_texts(file))
    assert text.split() in ([*"TACS", "1.", "It", "purrs"], ["TACS", "1.", "It", "purrs"])


def test_the_answers_can_be_printed_alone():
    [page] = pdf_texts(puzzle_pdf(sheet(language="en"), PrintOptions(answers_only=True)))
    assert page.startswith("Answers")


def test_the_serif_is_embedded_in_both_weights_and_its_text_can_be_copied():
    file = puzzle_pdf(sheet(title="Offices"), PrintOptions(font="serif"))
    fonts = [font.get_object() for font in pdf_pages(file)[0]["/Resources"]["/Font"].values()]
    assert len({font["/BaseFont"] for font in fonts if "NotoSerif" in font["/BaseFont"]}) == 2
    assert pdf_texts(file)[0].startswith("Offices")


@pytest.mark.parametrize(
    ("page", "dpi", "size"), [("letter", 300, (2550, 3300)), ("a4", 72, (595, 842))]
)
def test_a_png_has_the_pixels_of_its_page_and_says_its_resolution(page, dpi, size):
    picture = picture_of(sheet(), page=page, dpi=dpi)
    assert picture.size == size
    assert picture.info["dpi"] == pytest.approx((dpi, dpi), abs=0.1)
    assert picture.getextrema() == (0, 255)


def test_a_png_is_the_whole_puzzle_or_one_page_of_its_pdf():
    long = sheet(words=MANY_WORDS[:400])
    assert picture_of(long, dpi=72).height > picture_of(long, dpi=72, page_number=2).height == 842
    solved = picture_of(sheet(), dpi=72, solution=True)
    assert picture_of(sheet(), dpi=72, solution=True, page_number=2).tobytes() == solved.tobytes()
    assert picture_of(sheet(), dpi=72, solution=True, page_number=1).tobytes() != solved.tobytes()
    with pytest.raises(InvalidRequest, match="no page 2; expected at most 1"):
        picture_of(sheet(), page_number=2)


def test_a_png_of_too_many_pixels_is_refused():
    with pytest.raises(CannotExport, match="expected at most 40,000,000"):
        picture_of(sheet(words=MANY_WORDS[:400]), dpi=600)
