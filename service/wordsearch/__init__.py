"""A word search solver."""
