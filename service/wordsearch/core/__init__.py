"""Puzzles and the solver: plain Python and arrays, with no transport or storage."""
