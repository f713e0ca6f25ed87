"""Word lists, wherever they stand: around a grid, in a file of their own, or pasted.

1. `columns` finds what stands below what, and `entries` takes each line apart.
2. `chooser` finds the `sure` lines with a `probe` of the grid, and the rest by their `scores`.
3. `answers` hands the entries to the core, and warns of the lines that were left out.
"""
