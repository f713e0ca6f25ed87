"""Making puzzles: drawing words, placing them, filling the rest, and shapes."""
