"""The Python API: the functions that `wordsearch` exports, and the checks of their arguments."""
