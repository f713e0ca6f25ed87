"""A puzzle as Python shows it: what a solver gets to see, as text and as HTML."""

from html import escape
from typing import TYPE_CHECKING

from wordsearch.core.graphemes import graphemes

if TYPE_CHECKING:
    from wordsearch.core.puzzle import Puzzle

_CELL_STYLE = "width:1.8em;height:1.8em;padding:0;text-align:center"


def as_text(puzzle: "Puzzle") -> str:
    grid = "\n".join(" ".join(letter or "." for letter in row) for row in puzzle.grid.rows())
    return "\n\n".join(filter(None, (puzzle.title, grid, "\n".join(_listed(puzzle)))))


def as_html(puzzle: "Puzzle") -> str:
    title = f'<h4 dir="auto">{escape(puzzle.title)}</h4>' if puzzle.title else ""
    rows = "".join(
        '<tr style="background:none">'
        + "".join(f'<td style="{_CELL_STYLE}">{escape(letter or "")}</td>' for letter in row)
        + "</tr>"
        for row in puzzle.grid.rows()
    )
    words = "".join(f'<li dir="auto">{escape(entry)}</li>' for entry in _listed(puzzle))
    # Without these classes, a notebook takes the text between two dollar signs for a formula.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore">{title}'
        f'<table dir="ltr" style="width:auto;margin:0;font-size:1.1em">{rows}</table>'
        f'<ul style="columns:12em;list-style:none;padding:0">{words}</ul></div>'
    )


def _listed(puzzle: "Puzzle") -> list[str]:
    """The word list, with a clue and a length in the place of a word that has one."""
    clues, secret = puzzle.clues, set(puzzle.secret_words)
    return [
        f"{clues[word]} ({len(graphemes(word))})" if word in clues else puzzle.label(word)
        for word in puzzle.words
        if word not in secret
    ]
