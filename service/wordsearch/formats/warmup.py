"""Compiles or loads the kernels that reading uses."""

from wordsearch.formats.reader import read


def warm_up() -> None:
    read(b'{"grid": ["CATS"], "words": ["CAT", "cat", "a-t"]}')
