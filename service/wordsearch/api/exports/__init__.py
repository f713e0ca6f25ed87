"""Puzzles as files, pictures and books."""
