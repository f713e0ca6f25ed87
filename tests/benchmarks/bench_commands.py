"""How long the commands take to start, against importing Numba."""

import os
import subprocess
import sys
from functools import partial
from importlib.resources import files
from pathlib import Path

from tests.benchmarks.measure import figure, goal, race


def run():
    wordsearch = str(Path(sys.executable).with_name("wordsearch"))
    commands = {
        "import numba": [sys.executable, "-c", "import numba"],
        "wordsearch --version": [wordsearch, "--version"],
        "wordsearch solve": [wordsearch, "solve", str(files("wordsearch") / "samples/compass.txt")],
    }
    # An installed package has its bytecode, as Numba does here.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    start = partial(subprocess.run, env=environment, check=True, capture_output=True)
    seconds, _ = race({name: partial(start, each) for name, each in commands.items()}, rounds=10)
    for name, time in seconds.items():
        figure(name, time * 1000, "ms")
    for name, most in (("wordsearch --version", 0.5), ("wordsearch solve", 2)):
        goal(
            f"{name} against import numba",
            seconds[name] / seconds["import numba"],
            "x",
            at_most=most,
        )
