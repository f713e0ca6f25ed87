"""Puzzles on paper: one page layout, drawn as SVG, PDF or PNG.

    Puzzle -> Sheet (preparing) -> Pages (puzzle_page, book) -> bytes (svg, pdf, png)

`options`, `sheet` and `preparing` are cheap to import. `rendering`, the entry point for drawing,
loads the font and PDF libraries, so callers import it only when they are about to draw.
"""
