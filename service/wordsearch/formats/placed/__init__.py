"""The grid finder for text with boxes: a PDF's glyphs, a sheet's cells, a document's paragraphs.

1. `flow` makes up boxes for documents that have only paragraphs and tables.
2. `words` cuts the pieces into words, and later joins those outside the grids into phrases.
3. `lattice` finds single letters in rows and columns, and `solid_rows` finds rows without spaces.
4. `finder` decides which of these blocks are grids, and `joining` mends those that were cut in two.
"""
