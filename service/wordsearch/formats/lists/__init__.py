"""Word lists: their entries, and whether a grid has them."""
