"""Playing: games, links to share, and their results."""
