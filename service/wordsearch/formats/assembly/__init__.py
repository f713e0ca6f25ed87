"""From the blocks and phrases that any grid finder gives to all of a file's puzzles.

1. `sharing` gives each grid its phrases. Together they are a `section`, with a list and a `title`.
2. `keys` tells the answer keys from the puzzles.
3. `puzzles` makes each puzzle's draft, and `check` says what is doubtful about it.
"""
