"""The generator's source of randomness: SplitMix64.

It is written out here, in integers alone, so that a seed means the same in every process, on
every processor and with every version of NumPy.
"""

import numpy as np
from numpy.typing import NDArray

from wordsearch.generator.numbers import as_int
from wordsearch.kernel import kernel

Chance = NDArray[np.uint64]  # one number of state, which each draw moves on


def seeded(seed: int) -> Chance:
    return np.array([seed], np.uint64)


@kernel
def below(chance: Chance, bound: int) -> int:
    """A random integer from 0 to `bound - 1`, for a bound up to 2**31."""
    chance[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = chance[0]
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    bits ^= bits >> np.uint64(31)
    return as_int(bits >> np.uint64(32)) * bound >> 32
