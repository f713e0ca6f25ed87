"""Dictionaries, offensive words and letter frequencies: data that is passed in to the rest."""
