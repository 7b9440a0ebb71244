"""The one greedy loop by which re-rankers choose."""

import math
from collections.abc import Callable

import numpy as np

from core.arrays import DECIMALS, Floats, Indices
from core.reranking.pool import Pool

# From the places chosen so far and the places left, a value for each that is left.
PlaceValues = Callable[[Indices, Indices], Floats]

_ROUNDING_NOISE = 1e-12


def greedy(size: int, k: int, value: PlaceValues) -> Indices:
    """Choose k of `size` places, each time the one of highest value. Of equals, the earliest."""
    chosen = np.empty(min(k, size), dtype=np.int64)
    is_left = np.ones(size, dtype=bool)
    for slot in range(len(chosen)):
        left = is_left.nonzero()[0]
        chosen[slot] = left[value(chosen[:slot], left).round(DECIMALS).argmax()]
        is_left[chosen[slot]] = False
    return chosen


def traded(pool: Pool, strength: float, k: int, gain: PlaceValues) -> Indices:
    """Choose greedily by relevance and by a gain in standard scores, which weighs as much as the strength."""

    def value(chosen: Indices, left: Indices) -> Floats:
        return (1 - strength) * standardised(pool.relevance[left]) + strength * gain(chosen, left)

    return greedy(len(pool), k, value)


def standardised(values: Floats) -> Floats:
    """The standard scores of the values. They are 0 where a value is undefined, and where all are the same."""
    mean = float(values.sum()) / len(values)
    if math.isnan(mean):
        defined, scores = ~np.isnan(values), np.zeros(len(values))
        if defined.any():
            scores[defined] = standardised(values[defined])
        return scores
    centred = values - mean
    spread = math.sqrt(centred @ centred / len(values))
    return centred / spread if spread > _ROUNDING_NOISE * abs(mean) else np.zeros(len(values))
