"""Puzzles on paper: one page layout, drawn as SVG and as PDF.

    Puzzle -> Sheet (preparing) -> pages of marks (puzzle_page, book) -> bytes (svg, pdf)

Callers import `options`, `sheet`, `preparing` and `jobs`. The rest loads the font and PDF
libraries, so only the process that draws imports it.
"""
