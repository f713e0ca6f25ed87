"""Puzzles to put into documents, and small makers of such documents."""

import random
from io import BytesIO
from string import ascii_uppercase
from typing import NamedTuple
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

import pypdfium2
from fpdf import FPDF

from wordsearch.formats.documents.workbook import cell_name


class Sample(NamedTuple):
    rows: list[str]  # a blank is a full stop
    labels: list[str]

    @property
    def words(self):
        return ["".join(filter(str.isalnum, label)).upper() for label in self.labels]

    @property
    def content(self):
        return self.rows, self.words


def hiding(labels, seed=0, width=12, height=12, is_open=lambda row, col: True, missing=()):
    """A grid with the words across and down, except for the `missing` ones."""
    rng = random.Random(seed)
    cells = [(row, col) for row in range(height) for col in range(width) if is_open(row, col)]
    placed = {}
    for word in Sample([], [label for label in labels if label not in missing]).words:
        while True:
            (row, col), (down, right) = rng.choice(cells), rng.choice([(0, 1), (1, 0)])
            line = {(row + at * down, col + at * right): each for at, each in enumerate(word)}
            if all(cell in cells and placed.get(cell, new) == new for cell, new in line.items()):
                placed |= line
                break
    letters = {cell: placed.get(cell) or rng.choice(ascii_uppercase) for cell in cells}
    rows = ["".join(letters.get((row, col), ".") for col in range(width)) for row in range(height)]
    return Sample(rows, list(labels))


# WALRUS is listed, and not in the grid. OCEAN is in the grid, and in the title.
SEA = hiding(
    ["Dolphin", "Sea turtle", "Whale", "Ocean", "Walrus", "Crab", "Coral reef", "Shark", "Squid"],
    missing=["Walrus"],
)
FARM = hiding(["Goat", "Horse", "Sheep", "Tractor", "Barn", "Duck"], seed=1)
DIAMOND = hiding(
    ["Ruby", "Opal", "Topaz", "Jade"], 2, 13, 13, lambda row, col: abs(row - 6) + abs(col - 6) < 7
)
RING = hiding(
    ["Gold", "Band", "Vow"],
    3,
    14,
    14,
    lambda row, col: 15 < (row - 6.5) ** 2 + (col - 6.5) ** 2 < 50,
)
TALL = hiding(["Giraffe", "Tower", "Ladder", "Redwood", "Mast"], 4, 12, 30)


def zipped(parts):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content, 0 if name == "mimetype" else None)
    return file.getvalue()


def cells_of(sample, top=0, left=0):
    return {
        (top + row, left + col): letter
        for row, letters in enumerate(sample.rows)
        for col, letter in enumerate(letters)
        if letter != "."
    }


def column_of(texts, top, col):
    return {(top + row, col): text for row, text in enumerate(texts)}


def xlsx(hidden=(), **sheets):
    """Each sheet is its cells' texts or numbers, by row and column."""
    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    relationships = "<Relationships>{}</Relationships>".format
    parts = {
        "_rels/.rels": relationships(
            f'<Relationship Id="r" Type="{office}/officeDocument" Target="xl/workbook.xml"/>'
        )
    }
    listed = links = ""
    for number, (name, cells) in enumerate(sheets.items(), 1):
        state = "hidden" if name in hidden else "visible"
        listed += f'<sheet name="{name}" sheetId="{number}" state="{state}" r:id="r{number}"/>'
        target = f"worksheets/sheet{number}.xml"
        links += f'<Relationship Id="r{number}" Type="{office}/worksheet" Target="{target}"/>'
        rows = {}
        for (row, col), value in sorted(cells.items()):
            typed = f"><v>{value}</v>"
            if isinstance(value, str):
                typed = f' t="inlineStr"><is><t xml:space="preserve">{escape(value)}</t></is>'
            rows.setdefault(row, []).append(f'<c r="{cell_name(row, col)}"{typed}</c>')
        data = "".join(f'<row r="{row + 1}">{"".join(each)}</row>' for row, each in rows.items())
        parts[f"xl/{target}"] = f"<worksheet><sheetData>{data}</sheetData></worksheet>"
    parts["xl/workbook.xml"] = f'<workbook xmlns:r="{office}"><sheets>{listed}</sheets></workbook>'
    parts["xl/_rels/workbook.xml.rels"] = relationships(links)
    return zipped(parts)


def open_document(kind, body, **parts):
    names = ("office", "text", "table", "draw")
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name.replace("aw", "awing")}:1.0"'
        for name in names
    )
    inside = f"<office:body><office:{kind}>{body}</office:{kind}></office:body>"
    content = f"<office:document-content {spaces}>{inside}</office:document-content>"
    mimetype = f"application/vnd.oasis.opendocument.{kind}"
    manifest = {"META-INF/manifest.xml": "<manifest/>"}
    return zipped({"mimetype": mimetype, "content.xml": content} | manifest | parts)


def open_table(rows, repeats=None, attributes=""):
    """With `repeats`, each row and cell is marked as standing that many times."""
    times = f' table:number-{{}}-repeated="{repeats}"' if repeats else ""
    cell = f'<table:table-cell office:value-type="string"{times.format("columns")}><text:p>{{}}'
    cells = (
        "".join(f"{cell.format(each)}</text:p></table:table-cell>" for each in row) for row in rows
    )
    inside = "".join(
        f"<table:table-row{times.format('rows')}>{each}</table:table-row>" for each in cells
    )
    return f'<table:table table:name="Sheet" {attributes}>{inside}</table:table>'


def word_file(body, prologue=""):
    spaces = 'xmlns:w="urn:w" xmlns:mc="urn:mc"'
    document = f"{prologue}<w:document {spaces}><w:body>{body}</w:body></w:document>"
    return zipped({"word/document.xml": document})


def word_paragraphs(texts, properties=""):
    return "".join(f"<w:p><w:r>{properties}<w:t>{text}</w:t></w:r></w:p>" for text in texts)


def word_table(rows, properties=""):
    cells = ("".join(f"<w:tc>{word_paragraphs([each])}</w:tc>" for each in row) for row in rows)
    return f"<w:tbl>{properties}{''.join(f'<w:tr>{each}</w:tr>' for each in cells)}</w:tbl>"


class Drawing(FPDF):
    """A PDF with text at chosen points."""

    def __init__(self):
        super().__init__(unit="pt")
        self.add_page()
        self.set_font("helvetica", size=12)

    def grid(self, sample, left=60, top=100, pitch=20):
        for (row, col), letter in cells_of(sample).items():
            self.text(
                left + col * pitch - self.get_string_width(letter) / 2, top + row * pitch, letter
            )
        return self

    def lines(self, texts, left=60, top=400, step=16):
        for row, text in enumerate(texts):
            self.text(left, top + row * step, text)
        return self

    def page_break(self):
        self.add_page()
        return self

    def file(self):
        return bytes(self.output())


def picture_of(drawing, box=None):
    with pypdfium2.PdfDocument(drawing.file()) as pdf:
        return pdf[0].render(scale=2).to_pil().crop(box)
