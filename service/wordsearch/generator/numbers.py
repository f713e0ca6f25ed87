"""Keeping the kernels' integers to one type."""

from collections.abc import Callable
from typing import cast

import numpy as np

# Numba compiles a kernel anew for each constant, and each width of integer, that it is passed.
as_int = cast("Callable[[int | np.integer], int]", np.int64)
