"""Compiling, or loading, every kernel before the first request needs it."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

_PACKAGES = ("core", "formats", "words", "generator", "rover")
_modules = [
    import_module(f"wordsearch.{name}.warmup")
    for name in _PACKAGES
    if find_spec(f"wordsearch.{name}") and find_spec(f"wordsearch.{name}.warmup")
]


@cache
def warm_up() -> None:
    for module in _modules:
        module.warm_up()
