"""Runs every `bench_*` module here, or those named: `python -m tests.benchmarks solver rover`."""

import importlib
import sys
from pathlib import Path

from tests.benchmarks import measure

known = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(known):
        sys.exit(f"No benchmark named {', '.join(unknown)}; there are {', '.join(known)}.")
    for name in sys.argv[1:] or known:
        print(f"\n== {name} ==", flush=True)
        importlib.import_module(f"tests.benchmarks.bench_{name}").run()
    if measure.missed:
        sys.exit("\nMissed: " + "; ".join(measure.missed))
