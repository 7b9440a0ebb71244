"""Members who stand in for a group that is too large to predict for."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats, Indices


def stand_ins(weights: Floats, size: int, seed: int, certain: Sequence[int] = ()) -> tuple[Indices, Floats]:
    """The places of at most `size` members, ascending, and their new weights, which keep the group's total.

    It is priority sampling: a member who weighs much is not left to luck, and the others share the rest of the weight.
    """
    if len(weights) <= size:
        return np.arange(len(weights)), weights
    priorities = weights / (1 - np.random.default_rng(seed).random(len(weights)))
    priorities[list(certain)] = np.inf
    order = np.argsort(-priorities, kind="stable")
    places = np.sort(order[:size])
    stood_for = np.maximum(weights[places], priorities[order[size]])
    return places, stood_for * (weights.sum() / stood_for.sum())
