"""Rover: tile maps, their files, and path searches that run one operation at a time."""
