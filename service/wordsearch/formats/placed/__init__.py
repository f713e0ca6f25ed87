"""From text with places on a page to puzzles: the step that all document formats share.

A PDF's glyphs, a sheet's cells and the lines read from a photo are all pieces of text with a box.

1. `page` cuts the pieces into words and sorts those into lines. `flow` first makes up boxes for
   documents that have only paragraphs and tables.
2. `lattice` finds single letters that stand in rows and columns, and `solid_rows` finds rows typed
   without spaces. `grids` decides which of these blocks are grids. `parts` joins those that a
   page break cut in two, and `keys` sets the answer keys aside.
3. `lists` takes as the word list the columns of text whose entries are mostly in the grid.
4. `puzzles` picks the puzzle that was asked for, and makes its draft.
"""
