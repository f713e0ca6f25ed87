"""Files with known answers from many sources, and a verdict on how each is read."""
