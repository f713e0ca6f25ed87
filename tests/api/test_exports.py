import subprocess
import sys
from dataclasses import fields
from io import BytesIO
from urllib.parse import unquote

import pytest
from PIL import Image

from tests.api.checks import refusal
from tests.printing.reading import pdf_pages, pdf_texts, svg_texts, write_font
from wordsearch.api.exports.routes import BookQuery
from wordsearch.cli import build_parser
from wordsearch.printing.options import PrintOptions

PETS = {"title": "Pets", "grid": ["CATS", "XGOD"], "words": ["cat", "dog"]}


def convert(client, puzzle=PETS, **query):
    return client.post("/v1/convert", json=puzzle, params=query)


@pytest.mark.parametrize("to", ["text", "legacy", "json", "csv"])
def test_a_file_reads_back_with_the_same_grid_and_words(client, to):
    file = convert(client, PETS | {"grid": ["CAT.", "XGOD"]}, to=to).content
    again = client.post("/v1/convert?to=json", content=file).json()
    assert again["grid"] == [["C", "A", "T", None], list("XGOD")]
    assert again["words"] == ["CAT", "DOG"]


@pytest.mark.parametrize(
    ("to", "media_type", "name"),
    [
        ("text", "text/plain; charset=utf-8", "Pets.txt"),
        ("legacy", "application/octet-stream", "Pets.wrd"),
        ("json", "application/json", "Pets.json"),
        ("csv", "text/csv; charset=utf-8", "Pets.csv"),
        ("svg", "image/svg+xml", "Pets.svg"),
        ("png", "image/png", "Pets.png"),
        ("pdf", "application/pdf", "Pets.pdf"),
    ],
)
def test_each_format_has_its_media_type_and_file_name(client, to, media_type, name):
    headers = convert(client, to=to).headers
    assert headers["content-type"] == media_type
    assert headers["content-disposition"] == f'attachment; filename="{name}"'


@pytest.mark.parametrize(
    ("title", "plain", "full"),
    [
        (None, "wordsearch", None),
        ('../a/b\\c"; x=y%0d', "a-b-c-x-y-0d", None),
        ("?!", "wordsearch", None),
        ("NUL", "wordsearch-NUL", None),
        ("fdp.\u202eexe", "fdp-exe", None),
        ("x" * 2048, "x" * 60, None),
        ("Café crème", "Cafe-creme", "Café-crème"),
        ("हिन्दी शब्द", "wordsearch", "हिन्दी-शब्द"),
        ("⑴ ½", "1-12", "⑴-½"),
    ],
)
def test_any_title_gives_a_safe_file_name(client, title, plain, full):
    header = convert(client, PETS | {"title": title}, to="json").headers["content-disposition"]
    start, _, encoded = header.partition("; filename*=UTF-8''")
    assert header.isascii()
    assert start == f'attachment; filename="{plain}.json"'
    assert unquote(encoded) == (f"{full}.json" if full else "")


def test_the_options_reach_the_picture(client):
    file = convert(client, to="pdf", page="6x9", letter_case="lower", solution=True).content
    assert [page.mediabox.width for page in pdf_pages(file)] == [432, 432]
    assert "dog" in pdf_texts(file)[0]
    assert convert(client, to="svg", large_print=True).content != convert(client, to="svg").content


def test_the_query_and_the_command_have_every_print_option(capsys):
    options = {field.name: field.default for field in fields(PrintOptions)}
    del options["font_folder"]
    assert dict(BookQuery()) == options | {"to": "pdf", "charset": None}
    with pytest.raises(SystemExit):
        build_parser().parse_args(["book", "--help"])
    usage = capsys.readouterr().out
    assert [name for name in options if f"--{name.replace('_', '-')}" not in usage] == []


def test_a_png_comes_at_the_chosen_resolution(client):
    file = convert(client, to="png", page="8x10", dpi=50).content
    assert Image.open(BytesIO(file)).size == (400, 500)


def test_a_preview_of_one_page_says_how_many_there_are(client):
    preview = convert(client, to="png", dpi=36, page_number=1, solution=True)
    assert preview.headers["x-page-count"] == "2"
    assert "x-page-count" not in convert(client, to="csv").headers


def test_a_clue_sheet_prints_under_the_chosen_headings(client):
    puzzle = PETS | {"clues": {"cat": "It purrs"}, "secret_words": ["dog"]}
    file = convert(client, puzzle, to="svg", heading_language="es", name_line=False).content
    long_texts = [text for text in svg_texts(file) if len(text) > 1]
    instruction = "Resuelve las pistas y encuentra las palabras. Direcciones: → ←"
    assert sorted(long_texts) == ["1.", "It purrs", "Palabras secretas: 1", "Pets", instruction]


def test_an_uploaded_file_prints_with_the_language_of_the_query(client):
    files = {"file": b"WORDSEARCH 3 1 CAT {CAT}"}
    answer = client.post("/v1/convert?to=svg&language=fr", files=files)
    assert "Mots mêlés" in svg_texts(answer.content)
    assert "default-src 'none'" in answer.headers["content-security-policy"]


@pytest.mark.parametrize("to", ["text", "svg"])
def test_a_stored_puzzle_exports_as_it_converts(client, to):
    stored = client.post("/v1/puzzles", json=PETS).json()["id"]
    exported = client.get(f"/v1/puzzles/{stored}/export", params={"to": to})
    assert exported.status_code == 200
    assert exported.content == convert(client, to=to).content


def test_only_its_owner_exports_a_puzzle(serve):
    client = serve(api_keys=f"ann:{'a' * 32},bo:{'b' * 32}")
    ann, bo = ({"Authorization": f"Bearer {letter * 32}"} for letter in "ab")
    path = client.post("/v1/puzzles", json=PETS, headers=ann).headers["location"]
    assert client.get(f"{path}/export?to=text", headers=ann).status_code == 200
    refusal(client.get(f"{path}/export?to=text", headers=bo), 404, "not_found")


@pytest.mark.parametrize(
    ("query", "parameter"),
    [
        ("", "to"),
        ("to=overlay", "to"),
        ("to=png&dpi=601", "dpi"),
        ("to=pdf&font=Nope", "font"),
        ("to=png&page_number=2", "page_number"),
        ("to=pdf&page=a3", "page"),
    ],
)
def test_a_bad_option_is_named(client, query, parameter):
    [finding] = refusal(client.get(f"/v1/puzzles/sample/export?{query}"), 422, "invalid_request")
    assert finding["parameter"] == parameter


@pytest.mark.parametrize(
    ("row", "to", "code"),
    [
        ("É", "legacy", "invalid_letter"),
        ("A" * 101, "svg", "too_large_to_print"),
        ("猫", "pdf", "missing_glyph"),
    ],
)
def test_what_a_format_cannot_hold_is_refused(client, row, to, code):
    [finding] = refusal(convert(client, {"grid": [row]}, to=to), 422, "cannot_export")
    assert finding["code"] == code


def test_the_fonts_setting_adds_letters(serve, tmp_path):
    write_font(tmp_path / "squares.otf", "猫")
    answer = convert(serve(fonts=tmp_path), {"grid": ["猫"]}, to="pdf")
    assert pdf_texts(answer.content) == ["猫"]


def test_the_service_starts_without_the_drawing_libraries():
    script = "import sys, wordsearch.api.app; print(*sys.modules)"
    command = [sys.executable, "-c", script]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())
    assert "wordsearch.printing.preparing" in loaded
    assert loaded.isdisjoint({"fpdf", "fontTools", "uharfbuzz", "pymupdf_fonts"})


def test_a_converted_file_tells_of_the_warnings_in_its_headers(client):
    def headers(body):
        told = client.post("/v1/convert?to=text", content=body).headers
        return told["X-Warning-Count"], told.get("X-Warning-Codes")

    assert headers("CATS\nXGOD\nOWLQ") == ("1", "no_word_list")
    assert headers("CATS\nXGOD\nOWLQ\n\ncat, dog") == ("0", None)
