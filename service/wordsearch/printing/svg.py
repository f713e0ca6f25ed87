"""A page as SVG. Its text stays text, in fonts that the file carries."""

from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from html import escape

from wordsearch.printing.font_repairs import shaping_language
from wordsearch.printing.marks import (
    BLACK,
    GridLetters,
    Mark,
    Page,
    Rectangle,
    Rule,
    TextMark,
    TextStyle,
)
from wordsearch.printing.typesetter import Typesetter, reads_right_to_left

# For programs that ignore embedded fonts. None is wider than ours, so columns stay apart.
_FALLBACK_FONTS = {
    "sans": "FiraGO,'Fira Sans',Arial,Helvetica,sans-serif",
    "serif": "'Noto Serif','Times New Roman',serif",
    "mono": "'Fira Mono','Courier New',monospace",
}


def write_svg(page: Page, typesetter: Typesetter, title: str, language: str) -> bytes:
    faces, groups = [], []
    fallback = _FALLBACK_FONTS.get(typesetter.family, _FALLBACK_FONTS["sans"])
    for bold in (False, True):
        weight = "bold" if bold else "normal"
        families = []
        for file in typesetter.subsets([page], bold=bold).values():
            # SVGs inlined in one web page share font names, so name each font by its hash.
            families.append(f"f{sha256(file).hexdigest()[:12]}")
            faces.append(
                f"@font-face{{font-family:{families[-1]};font-weight:{weight};"
                f"src:url(data:font/otf;base64,{b64encode(file).decode()})}}"
            )
        groups.append(f'font-family="{",".join([*families, fallback])}" font-weight="{weight}"')

    width, height = _number(page.width), _number(page.height)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
        f'viewBox="0 0 {width} {height}" text-rendering="geometricPrecision" '
        f'xml:lang="{escape(shaping_language(language))}">',
        *([f"<title>{escape(title)}</title>"] if title else []),
        f"<style>{''.join(faces)}</style>",
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
    ]
    for bold, attributes in zip((False, True), groups, strict=True):
        marks = (mark for mark in page.marks if _style(mark).bold == bold)
        lines += [
            f"<g {attributes}>",
            *(each for mark in marks for each in _elements(mark)),
            "</g>",
        ]
    return "\n".join([*lines, "</svg>", ""]).encode()


def _style(mark: Mark) -> TextStyle:
    return mark.style if isinstance(mark, TextMark | GridLetters) else TextStyle()


def _elements(mark: Mark) -> Iterator[str]:
    match mark:
        case TextMark():
            yield _text(mark)
        case GridLetters():
            yield f'<g font-size="{_number(mark.size)}" text-anchor="middle">'
            for letter, x, y in mark.placed():
                size = mark.sizes[letter]
                own_size = "" if size == mark.size else f' font-size="{_number(size)}"'
                yield f'<text x="{_number(x)}" y="{_number(y)}"{own_size}>{escape(letter)}</text>'
            yield "</g>"
        case Rectangle():
            yield _box(mark)
        case Rule():
            yield (
                f'<path d="M{_number(mark.x)} {_number(mark.y)}h{_number(mark.length)}" '
                f"{_stroke(mark)}/>"
            )


def _text(text: TextMark) -> str:
    right_to_left = reads_right_to_left(text.text)
    begins = "right" if right_to_left else "left"
    anchor = "middle" if text.align == "centre" else "start" if text.align == begins else "end"
    attributes = f'x="{_number(text.x)}" y="{_number(text.y)}" font-size="{_number(text.size)}"'
    attributes += f' text-anchor="{anchor}"' if anchor != "start" else ""
    attributes += ' direction="rtl"' if right_to_left else ""
    attributes += f' fill="{_grey(text.shade)}"' if text.shade != BLACK else ""
    return f"<text {attributes}>{escape(text.text, quote=False)}</text>"


def _box(box: Rectangle) -> str:
    paint = f'fill="none" {_stroke(box)}' if box.line_width else f'fill="{_grey(box.shade)}"'
    turn = f"rotate({_number(box.angle)} {_number(box.x)} {_number(box.y)})"
    return (
        f'<rect x="{_number(box.x - box.width / 2)}" y="{_number(box.y - box.height / 2)}" '
        f'width="{_number(box.width)}" height="{_number(box.height)}" rx="{_number(box.radius)}" '
        + (f'{paint} transform="{turn}"/>' if box.angle else f"{paint}/>")
    )


def _stroke(mark: Rectangle | Rule) -> str:
    return f'stroke="{_grey(mark.shade)}" stroke-width="{_number(mark.line_width)}"'


def _grey(shade: float) -> str:
    return "#" + f"{round(shade * 255):02x}" * 3


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")
