"""Rover: maps, and the searches on them."""
