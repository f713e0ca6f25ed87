"""The kinds of picture file, their limits and their damage, and the overlay."""

import io
import os
import random
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import platformdirs
import pytest
from PIL import Image, ImageOps

import wordsearch
from tests.pictures.making import draw, encode, make_puzzle, rows_of
from wordsearch.formats.picture import draw_overlay, is_picture
from wordsearch.pictures.decoding import decode

PUZZLE = make_puzzle(size=(7, 8), words=["ANCHOR"])
SHEET = draw(PUZZLE)
KINDS = ["JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF"]


def read(data):
    return wordsearch.read(data, words=b"ANCHOR")


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_file(kind):
    assert rows_of(read(encode(SHEET.image, kind))) == PUZZLE.rows


def test_a_jpeg_needs_no_end_marker():
    assert rows_of(read(encode(SHEET.image).removesuffix(b"\xff\xd9"))) == PUZZLE.rows


def test_heic():
    # This is SHEET.image as libheif's heif-enc saved it.
    assert rows_of(read(Path(__file__).with_name("sheet.heic").read_bytes())) == PUZZLE.rows


def as_mode(mode):
    gray = SHEET.image.convert("L")
    if mode == "I;16":
        return Image.fromarray(np.asarray(gray).astype(np.uint16) * 257)
    if mode == "LA":  # black everywhere, and the letters only in the transparency
        return Image.merge("LA", [Image.new("L", gray.size), ImageOps.invert(gray)])
    return gray.convert(mode)


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("I;16", "PNG"), ("LA", "PNG"), ("LA", "WEBP"), ("P", "PNG"), ("CMYK", "JPEG"), ("F", "TIFF")],
)
def test_each_mode_gives_the_same_pixels(mode, kind):
    pixels = np.asarray(decode(encode(as_mode(mode), kind), "L", 4096).image, int)
    assert np.abs(pixels - np.asarray(SHEET.image.convert("L"))).mean() < 1


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_picture_is_turned_as_its_exif_says(kind, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = encode(Image.linear_gradient("L").rotate(20).resize((80, 48)), kind, exif=exif)
    shown = ImageOps.exif_transpose(Image.open(io.BytesIO(data))).convert("L")
    decoded = decode(data, "L", 40)
    assert decoded.full_size == shown.size
    assert np.abs(np.asarray(decoded.image, int) - np.asarray(shown.reduce(2))).mean() < 3


@pytest.mark.parametrize("text", [b"BMXA\nCATS\nDOGS\nFISH\nBIRD", b"GIF89aXYZ\nABCDEFGHI", b"MM"])
def test_a_typed_grid_that_begins_like_a_picture_is_none(text):
    assert not is_picture(text)


@pytest.mark.parametrize("side", [7_800, 10_000, 100_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    data = bytearray(encode(Image.new("L", (1, 1)), "PNG"))
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    with pytest.raises(wordsearch.TooLarge, match="60 megapixels"):
        read(bytes(data))


def test_too_many_bytes_are_refused():
    with pytest.raises(wordsearch.TooLarge, match="26,214,400"):
        read(encode(SHEET.image).ljust(25 * 2**20 + 1, b"\0"))


@pytest.mark.parametrize("kind", KINDS)
def test_a_picture_that_is_cut_short_is_damaged(kind):
    data = encode(SHEET.image, kind)
    for length in (30, len(data) // 2):
        with pytest.raises(wordsearch.InvalidPuzzle) as caught:
            read(data[:length])
        assert caught.value.findings[0].code == "damaged_picture"


@pytest.mark.parametrize("kind", KINDS)
def test_changed_bytes_give_pixels_or_a_refusal(kind):
    whole, chance, refused = encode(SHEET.image.reduce(10), kind), random.Random(1), 0
    for _ in range(40):
        data = bytearray(whole)
        for _ in range(3):
            data[chance.randrange(4, 120)] = chance.randrange(256)
        try:
            assert decode(bytes(data), "L", 64).image.mode == "L"
        except wordsearch.WordsearchError:
            refused += 1
    assert refused


def test_without_the_extra_a_picture_is_known_and_the_extra_is_named(tmp_path):
    (tmp_path / "page.png").write_bytes(encode(SHEET.image, "PNG"))
    program = """
import sys
sys.modules.update(dict.fromkeys(["cv2", "onnxruntime", "pillow_heif", "rapidocr"]))
import wordsearch
try:
    wordsearch.read(open(sys.argv[1], "rb").read())
except wordsearch.InvalidPuzzle as error:
    print(error.format, error.findings[0].code, error.detail)
"""
    command = [sys.executable, "-c", program, tmp_path / "page.png"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert output.startswith("picture missing_extra")
    assert "[pictures]" in output


def test_reading_a_picture_leaves_no_device_id_of_onnx_runtime(tmp_path):
    (tmp_path / "page.png").write_bytes(encode(SHEET.image, "PNG"))
    home = tmp_path / "home"
    home.mkdir()
    program = """
import os, sys
def stop_unless_telemetry_is_off(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
sys.addaudithook(stop_unless_telemetry_is_off)
import wordsearch
print(*wordsearch.read(open(sys.argv[1], "rb").read()).puzzle.words)
"""
    fresh = {"HOME": str(home), "XDG_CACHE_HOME": str(home), "ORT_DISABLE_TELEMETRY": "0"}
    kernels = {"WORDSEARCH_KERNEL_CACHE": platformdirs.user_cache_dir("wordsearch")}
    command = [sys.executable, "-c", program, tmp_path / "page.png"]

    output = subprocess.check_output(command, env=kernels | dict(os.environ) | fresh, text=True)

    assert (output, list(home.rglob("*"))) == ("ANCHOR\n", [])


def test_the_overlay_marks_the_word_alone():
    data = encode(SHEET.image, "PNG")
    cells = PUZZLE.places["ANCHOR"]
    file, media_type = draw_overlay(data, read(data).picture, [(cells[0], cells[-1])])
    assert media_type == "image/png"
    changed = (np.asarray(Image.open(io.BytesIO(file))) != np.asarray(SHEET.image)).any(axis=2)
    marked = {
        cell
        for cell in np.ndindex(7, 8)
        for x, y in [SHEET.centres[cell].astype(int)]
        if changed[y - 5 : y + 5, x - 5 : x + 5].any()
    }
    assert marked == set(cells)


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_the_overlay_is_upright_and_has_no_metadata(kind):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x013B: "A private name"})
    turned = SHEET.image.rotate(90, expand=True)
    data = encode(turned, kind, exif=exif, comment="A private remark", icc_profile=b"A private")
    file, media_type = draw_overlay(data, read(data).picture, [])
    assert media_type == f"image/{kind.lower()}"
    assert b"A private" in data
    assert b"A private" not in file
    overlay = Image.open(io.BytesIO(file))
    assert (overlay.size, dict(overlay.getexif())) == (SHEET.image.size, {})
    assert "icc_profile" not in overlay.info
