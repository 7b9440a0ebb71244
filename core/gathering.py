"""Looking up millions of positions in an array."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from core.arrays import Indices
from core.parallel import map_on_threads

Value = TypeVar("Value", bound=np.generic)

_BLOCK = 1 << 18  # positions


def gathered(values: NDArray[Value], positions: Indices) -> NDArray[Value]:
    """`values[positions]`, on threads. Blocks stay in the cache while NumPy widens their positions to 64 bits."""
    found = np.empty(len(positions), dtype=values.dtype)

    def gather(start: int) -> None:
        found[start : start + _BLOCK] = values.take(positions[start : start + _BLOCK])

    list(map_on_threads(gather, range(0, len(positions), _BLOCK), len(positions)))
    return found
