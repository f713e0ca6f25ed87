"""The formats that leave nothing to guess: `legacy`, `text` and `json`."""
