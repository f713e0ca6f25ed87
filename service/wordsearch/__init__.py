"""Reading and solving word search puzzles, without the web layer.

The names below are the whole public Python API; every module is private.

>>> import wordsearch
>>> puzzle = wordsearch.read(b"WORDSEARCH 4 2 CATS XGOD {CAT, DOG}").puzzle
>>> [f"{each.word} {each.direction}" for each in wordsearch.solve(puzzle)]
['CAT E', 'DOG W']
"""

__version__ = "1.0.0"
