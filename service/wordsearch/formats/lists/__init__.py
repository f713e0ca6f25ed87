"""Word lists, wherever they stand: around a grid, in a file of their own, or pasted.

1. `columns` finds what stands below what, and `entries` takes each line apart.
2. `chooser` picks the lines of the list by their `scores`, with a `probe` of the grid.
3. `answers` hands the entries to the core, and warns of the lines that were left out.
"""
