"""Whether generated grids keep out offensive words, judged by the exhaustive scan."""

from itertools import product

from tests.benchmarks.measure import goal
from tests.generator.languages import ANIMALS, offensive_readings

SEEDS = 1000


def run():
    for language, named in product(ANIMALS, (True, False)):
        spoiled = sum(
            bool(offensive_readings(language, seed, named=named)) for seed in range(SEEDS)
        )
        request = f"{language}, {'with' if named else 'without'} language"
        goal(f"Grids with an offensive word, of {SEEDS:,}: {request}", spoiled, at_most=0)
