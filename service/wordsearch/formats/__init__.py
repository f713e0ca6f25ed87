"""Bytes to Puzzle and back, one module per format."""
