"""Writing puzzles and their occurrences."""
