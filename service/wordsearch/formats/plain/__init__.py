"""The `plain` format: a grid and a word list as people type, paste or export them.

`lines` says what each line looks like, `proposals` which lines could be the grid, and `choice`
which of them are. `rows` and `words` then take the grid and the list out of those lines.
"""
