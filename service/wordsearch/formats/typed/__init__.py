"""The grid finder for typed text: the format `plain`, and `<pre>` in a web page.

1. `lines` classifies each line by its looks. `shapes` finds blank cells that are typed as spaces,
   and `margins` cuts off what stands beside the rows.
2. `parts` gives each of several grids its own lines.
3. `proposals` lists the ranges of lines that could be the grid, and `evidence` searches each for
   the words of the other lines.
4. `choice` takes the proposal that the size line and the words confirm, or refuses.
5. `rows` takes the cells out of those lines. `finder` runs the steps.
"""
