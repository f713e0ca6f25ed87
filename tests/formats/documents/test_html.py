import pytest

from tests.builders import codes
from tests.formats.documents.samples import FARM, SEA, Drawing, Sample, picture_of
from tests.formats.documents.worksheets import bullets, each, grid, page, table
from tests.formats.helpers import contents, reading, refusal
from wordsearch.errors import TooLarge

CZECH = Sample(["KOČKA", "ŽÁBAX", "ŘEŠQW"], ["kočka", "žába"])


def test_a_fragment_needs_no_head_or_end_tags():
    rows = "".join("<tr><td>" + "<td>".join(row) for row in SEA.rows)
    assert contents(f"<TABLE>{rows}</TABLE><ul><li>{'<li>'.join(SEA.labels)}") == SEA.content


@pytest.mark.parametrize(
    ("declared", "saved_as"),
    [
        ("windows-1250", "cp1250"),
        ("windows-1250", "utf-8"),
        ("utf-8", "utf-16"),
        ("?", "utf-8-sig"),
    ],
)
def test_encodings(declared, saved_as):
    html = page(grid(CZECH), bullets(CZECH)).replace("utf-8", declared)
    assert contents(html.encode(saved_as)) == CZECH.content


def test_what_a_browser_hides_is_not_read():
    hidden = f'<div hidden>{grid(FARM)}</div><p style="display: none">Crab</p><!-- {grid(FARM)} -->'
    read = reading(page(grid(SEA), bullets(SEA), hidden))
    assert (read.puzzle_count, read.warnings) == (1, ())


def test_letters_on_buttons_and_in_fields():
    for cell in ("<button>{}</button>", '<input value="{}" readonly>'):
        cells = [map(cell.format, row) for row in SEA.rows]
        assert contents(page(table(cells), bullets(SEA))) == SEA.content


def test_a_square_number_of_boxes_is_a_square():
    assert (
        contents(page(f"<div>{each('span', ''.join(SEA.rows))}</div>", bullets(SEA))) == SEA.content
    )


def test_a_cell_that_spans_the_rows_does_not_shift_them():
    first = f"<tr><td rowspan=12>{bullets(SEA)}</td>{each('td', SEA.rows[0])}</tr>"
    others = each("tr", [each("td", row) for row in SEA.rows[1:]])
    assert contents(page(f"<table>{first}{others}</table>")) == SEA.content


def test_a_page_that_a_script_fills_has_no_grid():
    refused = refusal(page('<h1>Play</h1><div id="grid"></div><script src="grid.js"></script>'))
    assert (codes(refused.findings), refused.format) == (["no_grid"], "html")


def test_a_picture_that_a_page_points_to_is_not_opened(tmp_path):
    picture_of(Drawing().grid(SEA)).save(tmp_path / "grid.png")
    html = page(f'<img src="{(tmp_path / "grid.png").as_uri()}">', bullets(SEA))
    assert codes(refusal(html).findings) == ["no_grid"]


def test_endless_nesting_is_refused():
    with pytest.raises(TooLarge, match="nested too deeply"):
        reading(page("<div>" * 2000, grid(SEA)))
