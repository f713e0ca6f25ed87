"""Runs every `bench_*` module here, or those named: `python -m tests.benchmarks solver rover`."""

import importlib
import sys
import traceback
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
        try:
            importlib.import_module(f"tests.benchmarks.bench_{name}").run()
        except Exception:  # one broken part must not cost the rest of an hour's run
            traceback.print_exc()
            measure.missed.append(f"{name}, which did not finish")
    if measure.missed:
        sys.exit("\nMissed: " + "; ".join(measure.missed))
