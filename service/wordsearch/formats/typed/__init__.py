"""The `plain` format: a grid and a word list as people type, paste or export them.

1. `lines` classifies each line by its looks. `blanks` finds the blank cells of shapes, and
   `margins` cuts off what stands beside the rows.
2. `sections` gives each of several puzzles its own lines, and sets answer keys aside.
3. `proposals` lists the ranges of lines that could be the grid.
4. `choice` takes the proposal that the size line and the words confirm, or refuses.
5. `rows` takes the cells out of those lines. Among the other lines, `words` finds the list, and
   `entries` splits it up.

Wherever looks leave doubt, `probe` searches the rows for the words. `reader` runs the steps, and
`pasted` reads a list that has no grid.
"""
