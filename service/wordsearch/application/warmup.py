"""Compiling, or loading, every kernel before the first request needs it."""

from functools import cache

from wordsearch.core import warmup as core
from wordsearch.formats import warmup as formats
from wordsearch.generator import warmup as generator
from wordsearch.rover import warmup as rover


@cache
def warm_up() -> None:
    for package in (core, formats, generator, rover):
        package.warm_up()
