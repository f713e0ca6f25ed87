"""Fuzzes one parser: `python -m tests.fuzz plain -max_total_time=180`. Options are libFuzzer's."""

import importlib
import pkgutil
import sys
import tempfile
from pathlib import Path

import atheris
from numba.extending import is_jitted

from tests.fuzz.targets import TARGETS

PACKAGES = ("wordsearch.core", "wordsearch.formats", "wordsearch.rover")


def modules_of(package):
    found = pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}.")
    return [importlib.import_module(each.name) for each in found]


def instrument(namespace, module_name):
    """All but the kernels, since Numba can't compile instrumented code."""
    for value in list(vars(namespace).values()):
        function = getattr(value, "fget", None) or getattr(value, "func", value)
        if getattr(function, "__module__", None) != module_name or is_jitted(function):
            continue
        if isinstance(function, type):
            instrument(function, module_name)
        elif hasattr(function, "__code__"):
            atheris.instrument_func(function)


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(f"Name a parser: {', '.join(TARGETS)}.")
    program, name, *options = sys.argv
    for module in (module for package in PACKAGES for module in modules_of(package)):
        instrument(module, module.__name__)
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(TARGETS[name].seeds):
            Path(corpus, str(number)).write_bytes(seed)
        atheris.Setup([program, corpus, "-max_len=1000", *options], TARGETS[name].run)
        atheris.Fuzz()
