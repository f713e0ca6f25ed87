"""The `plain` format: a grid and a word list as people type, paste or export them.

1. `lines` says what each line looks like, and `margins` cuts off what stands beside the rows.
2. `proposals` says which lines could be the grid.
3. `choice` takes the proposal that the size line and the words bear out, or refuses.

`rows` then takes the cells out of those lines. Among the others, `words` finds the list, and
`entries` cuts it up. Wherever looks leave doubt, `probe` tries words against the grid.
"""
