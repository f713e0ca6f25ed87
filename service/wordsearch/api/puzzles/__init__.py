"""Stored puzzles: the catalogue, and queries on one puzzle."""
