"""Making puzzles: choosing words, placing them, and filling the rest. Start at `series`."""
