"""The generator's source of randomness: SplitMix64.

It is written out here, in integers alone, so that a seed means the same in every process, on
every processor and with every version of NumPy.
"""

import numpy as np
from numpy.typing import NDArray

from wordsearch.kernel import as_int, kernel

Rng = NDArray[np.uint64]  # one number of state, which each pick moves on


def seeded(seed: int) -> Rng:
    return np.array([seed], np.uint64)


@kernel
def random_below(rng: Rng, bound: int) -> int:
    """A random integer from 0 to `bound - 1`, for a bound up to 2**31."""
    rng[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = rng[0]
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    bits ^= bits >> np.uint64(31)
    return as_int(bits >> np.uint64(32)) * bound >> 32
