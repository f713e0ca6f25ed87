"""Worksheets as web pages, each laid out in another way, with the puzzles that they hold."""

from tests.formats.documents.samples import DIAMOND, FARM, RING, SEA, TALL, Sample

_STYLE = "body {font: 11pt sans-serif} .grid td {width: 22px; height: 22px; text-align: center}"
_HEAD = (
    "<p>Name: ______________ Date: ________</p><h1>Ocean</h1>"
    "<p>Find the words below. They go across and down.</p>"
)
_FOOT = "<p><br></p><p>Made for class 3 by the school library</p><p>© 2024 www.example.org</p>"
_NEW_PAGE = '<p style="page-break-before: always">'


def page(*parts, style=""):
    head = f'<head><meta charset="utf-8"><title>Sheet</title><style>{_STYLE} {style}</style></head>'
    return f"<!DOCTYPE html><html>{head}<body>{''.join(parts)}</body></html>"


def table(rows, attributes=""):
    cells = ("".join(f"<td>{cell}</td>" for cell in row) for row in rows)
    return f"<table {attributes}>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"


def grid(sample, blank="&nbsp;"):
    rows = [[blank if cell == "." else cell for cell in row] for row in sample.rows]
    return table(rows, f'class="grid" width="{26 * len(rows[0])}"')


def each(tag, texts, attributes=""):
    return "".join(f"<{tag} {attributes}>{text}</{tag}>" for text in texts)


def bullets(sample, tag="ul"):
    return f"<{tag}>{each('li', sample.labels)}</{tag}>"


def in_columns(texts, count=3):
    return table([texts[at : at + count] for at in range(0, len(texts), count)], 'width="100%"')


def spaced(sample):
    return [" ".join(row).replace(".", " ") for row in sample.rows]


def only_answers(sample):
    """A key that shows the words that read across."""
    rows = []
    for row in sample.rows:
        shown = ["."] * len(row)
        for word in filter(row.__contains__, sample.words):
            shown[row.index(word) : row.index(word) + len(word)] = word
        rows.append("".join(shown))
    return Sample(rows, [])


_NEW_LINE = "\n"
_NUMBERED = [[" ", *"ABCDEFGHIJKL"], *([str(n), *row] for n, row in enumerate(SEA.rows, 1))]

# These need only what a word processor can do.
WORKSHEETS = {
    "columns_below": (
        page(_HEAD, grid(SEA), "<h3>Word bank</h3>", in_columns(SEA.labels), _FOOT),
        [SEA],
    ),
    "list_beside": (
        page(_HEAD, table([[grid(SEA), "<b>Can you spot</b>" + bullets(SEA)]]), _FOOT),
        [SEA],
    ),
    "list_on_the_left": (
        page(_HEAD, table([["<br>".join(SEA.labels), grid(SEA)]], 'width="100%"')),
        [SEA],
    ),
    "list_above": (page(_HEAD, bullets(SEA, "ol"), grid(SEA), _FOOT), [SEA]),
    "list_on_the_next_page": (page(_HEAD, grid(SEA), _NEW_PAGE, "Words:</p>", bullets(SEA)), [SEA]),
    "list_in_the_grids_table": (
        page(
            table(
                [
                    [*row, label]
                    for row, label in zip(SEA.rows, [*SEA.labels, "", "", ""], strict=True)
                ],
                'cellpadding="4"',
            )
        ),
        [SEA],
    ),
    "commas": (
        page(_HEAD, grid(SEA), f'<p style="width: 240px">Words: {", ".join(SEA.labels)}</p>'),
        [SEA],
    ),
    "tick_boxes": (
        page(_HEAD, grid(SEA), in_columns([f"☐ {each}" for each in SEA.labels]), _FOOT),
        [SEA],
    ),
    "clues": (
        page(
            grid(FARM), each("p", [f"{each} - you may see one on a farm" for each in FARM.labels])
        ),
        [FARM],
    ),
    "translations": (
        page(
            grid(FARM),
            table(
                zip(
                    FARM.labels,
                    ["Ziege", "Pferd", "Schaf", "Trecker", "Scheune", "Ente"],
                    strict=True,
                ),
                'width="300"',
            ),
        ),
        [FARM],
    ),
    "spaced_lines": (
        page(_HEAD, each("p", spaced(SEA)), "<p><br></p>", each("p", SEA.labels)),
        [SEA],
    ),
    "centred_lines": (
        page("<h2>W O R D S</h2>", each("p", spaced(FARM), 'align="center"'), bullets(FARM)),
        [FARM],
    ),
    "solid_lines": (page(_HEAD, f"<p>{'<br>'.join(SEA.rows)}</p>", bullets(SEA)), [SEA]),
    "typewritten": (
        page(f"<pre>FARM\n\n{_NEW_LINE.join(spaced(FARM))}\n\n{'   '.join(FARM.words)}</pre>"),
        [FARM],
    ),
    "numbered_rows": (page(table(_NUMBERED, 'class="grid" width="360"'), bullets(SEA)), [SEA]),
    "diamond": (page("<h1>Gems</h1>", grid(DIAMOND), bullets(DIAMOND)), [DIAMOND]),
    "typed_diamond": (
        page(f"<pre>{_NEW_LINE.join(spaced(DIAMOND))}</pre>", bullets(DIAMOND)),
        [DIAMOND],
    ),
    "ring": (page(grid(RING), bullets(RING)), [RING]),
    "across_a_page_break": (page("<p><br></p>" * 12, grid(TALL), bullets(TALL)), [TALL]),
    "with_a_key": (
        page(
            _HEAD,
            grid(SEA),
            bullets(SEA),
            _NEW_PAGE,
            "For the teacher</p>",
            grid(SEA),
            bullets(SEA),
        ),
        [SEA],
    ),
    "with_a_dotted_key": (
        page(grid(FARM), bullets(FARM), "<p>Check your work</p>", grid(only_answers(FARM), ".")),
        [FARM],
    ),
    "with_a_bare_key": (page(grid(SEA), bullets(SEA), grid(only_answers(SEA))), [SEA]),
    "two_puzzles": (
        page(
            "<h2>Ocean</h2>",
            grid(SEA),
            in_columns(SEA.labels),
            "<h2>Farm</h2>",
            grid(FARM),
            in_columns(FARM.labels),
        ),
        [SEA, FARM],
    ),
    "two_with_lists_above": (
        page(in_columns(SEA.labels), grid(SEA), "<p><br></p>", in_columns(FARM.labels), grid(FARM)),
        [SEA, FARM],
    ),
    "two_side_by_side": (
        page(table([[grid(SEA), "&nbsp;" * 8, grid(FARM)], [bullets(SEA), "", bullets(FARM)]])),
        [SEA, FARM],
    ),
}

# These need a style sheet.
WEB_PAGES = {
    "css_grid": (
        page(
            '<nav><a href="/">Home</a> <a href="/more">More puzzles</a></nav><h1>Tall</h1>',
            f'<div id="g">{each("div", "".join(TALL.rows))}</div>',
            f"<div>{each('span', TALL.labels, 'class=word')}</div>",
            style="#g {display: grid; grid-template-columns: repeat(12, 24px)} .word {margin: 1em}",
        ),
        [TALL],
    ),
    "flex_rows": (
        page(
            each("div", [each("div", row) for row in SEA.rows], "class=row"),
            f'<div style="columns: 3">{bullets(SEA)}</div><script>let x = "A B C";</script>',
            style=".row {display: flex} .row div {width: 2em; text-align: center}",
        ),
        [SEA],
    ),
    "letter_spacing": (
        page(
            f'<div style="font-family: monospace; letter-spacing: .8em">{"<br>".join(FARM.rows)}',
            "</div>",
            f'<div style="letter-spacing: .25em">{bullets(FARM)}</div>',
        ),
        [FARM],
    ),
    "wrapped_entries": (
        page(grid(SEA), f'<div style="width: 95px">{bullets(SEA)}</div>'),
        [SEA],
    ),
}
