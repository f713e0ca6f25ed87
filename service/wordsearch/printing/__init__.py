"""Puzzles on paper: one page layout, drawn as SVG, PDF or PNG.

    Puzzle -> Sheet (preparing) -> Pages (puzzle_page, book) -> bytes (svg, pdf, png)

Callers import `options`, `sheet`, `preparing` and `jobs`. The rest loads the font and PDF
libraries, so only the process that draws imports it.
"""
