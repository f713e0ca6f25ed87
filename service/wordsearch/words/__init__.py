"""Word data: dictionaries, offensive words and letter frequencies."""
