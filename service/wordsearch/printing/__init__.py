"""Puzzles on paper: one page layout, drawn as SVG and as PDF.

    Puzzle -> Sheet (preparing) -> pages of marks (layout, book) -> bytes (svg, pdf)

`options`, `sheet` and `preparing` are light. The rest loads the font and PDF libraries, so only
the process that draws imports it, through `documents`.
"""
