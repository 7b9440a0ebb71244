"""Bringing short groups up to the minimum size, with the users who are cheapest to move."""

import numpy as np

from core import progress
from core.arrays import Floats, Indices
from core.grouping.rows import Points

_MOST_PAIRS = 3_000_000  # places x users, up to which the cheapest moves are found exactly
_BLOCK = 4_000_000  # distances held at once


def filled_to_size(points: Points, centres: Floats, labels: Indices, min_size: int) -> Indices:
    """The labels after the moves. A move costs the squared distance that it adds, and leaves no group short."""
    spare = np.bincount(labels, minlength=len(centres)) - min_size
    if spare.min() >= 0:
        return labels
    exact = len(centres) * min_size * len(labels) <= _MOST_PAIRS
    return (_all_at_once if exact else _group_by_group)(points, centres, labels.copy(), spare)


def _all_at_once(points: Points, centres: Floats, labels: Indices, spare: Indices) -> Indices:
    from scipy.optimize import linear_sum_assignment

    movable = np.flatnonzero(spare[labels] > 0)
    homes = labels[movable]
    costs = _distances(points[movable], centres).T
    costs = costs - costs[homes, np.arange(len(homes))]
    # A group that could give too many away gets places of its own, which only its members can take.
    donors = np.flatnonzero((spare > 0) & (spare < -spare[spare < 0].sum()))
    costs[donors] = np.where(homes == donors[:, None], 0, np.inf)
    places = np.maximum(-spare, 0)
    places[donors] = np.bincount(homes)[donors] - spare[donors]
    group_of_place = np.repeat(np.arange(len(centres)), places)
    labels[movable[linear_sum_assignment(costs[group_of_place])[1]]] = group_of_place
    return labels


def _group_by_group(points: Points, centres: Floats, labels: Indices, spare: Indices) -> Indices:
    at_home = np.empty(len(labels), dtype=centres.dtype)
    step = max(_BLOCK // len(centres), 1)
    for start in range(0, len(labels), step):
        block = slice(start, start + step)
        at_home[block] = np.take_along_axis(_distances(points[block], centres), labels[block, None], axis=1)[:, 0]

    short, step = np.flatnonzero(spare < 0), max(_BLOCK // len(labels), 1)
    for start in progress.counted(range(0, len(short), step), "Filling up small groups"):
        groups = short[start : start + step]
        for group, distances in zip(groups, _distances(points, centres[groups]).T, strict=True):
            _take_cheapest(group, distances - at_home, labels, spare)
    return labels


def _take_cheapest(group: int, costs: Floats, labels: Indices, spare: Indices) -> None:
    while (wanted := -spare[group]) > 0:
        movable = np.flatnonzero(spare[labels] > 0)
        prices = costs[movable]
        # A partition's own order among equals depends on the processor, so it only finds the highest price.
        cheap = movable[prices <= np.partition(prices, wanted - 1)[wanted - 1]]
        for user in cheap[np.argsort(costs[cheap], kind="stable")[:wanted]]:
            if spare[labels[user]] > 0:
                spare[labels[user]] -= 1
                spare[group] += 1
                labels[user] = group


def _distances(points: Points, centres: Floats) -> Floats:
    """Points x centres: the squared distances, less each point's own squared length, which no move changes."""
    distances: Floats = np.einsum("gf,gf->g", centres, centres) - 2 * (points @ centres.T)
    return distances
