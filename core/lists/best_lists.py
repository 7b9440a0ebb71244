"""Choosing lists so that each person's best one is worth as much to them as it can be.

Roy, Lakshmanan and Liu (2015) show that this is NP-hard. We start greedily, from lists that suit neighbourhoods of
people; alternate between giving each person their best list and making each list anew; and then keep swapping a few
lists for others whenever that ends higher.
"""

import math

import numpy as np

from core import progress
from core.arrays import Floats, Indices
from core.grouping.rows import membership, some_of
from core.memo import Remembering
from core.prediction.timeline import DISCOUNTS, LENGTH

_MOST_NEIGHBOURHOODS = 600
_MOST_ASKED = 1000  # people, about which list to try next. Everyone then judges the outcome
_MOST_PASSES = 30
_SWAPS = 30
_MOST_SWAPPED = 4
_TASK = "Choosing the best lists"


class ListSearch(Remembering):
    """The search in a table of people x items. Searches for different numbers of lists share the neighbourhoods."""

    def __init__(self, appeal: Floats, seed: int) -> None:
        self.appeal, self._seed = appeal, seed
        units = directions(appeal)
        self._nearness = units[some_of(len(appeal), _MOST_NEIGHBOURHOODS, seed)] @ units.T
        self._in_order = np.sort(self._nearness)

    def best_lists(self, count: int) -> Indices:
        """Lists x places, of the table's columns."""
        progress.report(_TASK, 0)
        sizes = len(self.appeal) // count, len(self.appeal) // count // 4
        candidates = np.concatenate([self.once(ListSearch._neighbourhood_lists, max(size, 1)) for size in sizes])
        # An item that no neighbourhood would list, even a quarter of a group's size, is left out of the search.
        items, places = np.unique(candidates, return_inverse=True)
        appeal = self.appeal.take(items, axis=1)
        return items[_improved(appeal, places.reshape(candidates.shape), count, np.random.default_rng(self._seed))]

    def _neighbourhood_lists(self, size: int) -> Indices:
        """For some people, the list of so many of their nearest neighbours."""
        is_near = self._nearness >= self._in_order[:, -size, None]
        return top_places(is_near.astype(np.float32) @ self.appeal)


def _improved(appeal: Floats, candidates: Indices, count: int, rng: np.random.Generator) -> Indices:
    by_item = np.ascontiguousarray(appeal.T)
    of_asked = np.ascontiguousarray(by_item[:, :: math.ceil(len(appeal) / _MOST_ASKED)])
    on_offer = worth(of_asked, candidates)

    def completed(lists: Indices, takes_a_chance: bool) -> tuple[Indices, float]:
        best = worth(of_asked, lists).max(axis=0, initial=0)
        while len(lists) < count:
            gains = (np.maximum(on_offer, best) - best).sum(axis=1)
            # Greed alone would only put back what was taken out, so luck has a say in the first pick.
            pick, takes_a_chance = (gains * rng.random(len(gains)) if takes_a_chance else gains).argmax(), False
            lists, best = np.vstack((lists, candidates[pick])), np.maximum(best, on_offer[pick])
        return _settled(appeal, by_item, lists)

    lists, total = completed(candidates[:0], takes_a_chance=False)
    for _ in progress.counted(range(_SWAPS), _TASK):
        swapped = rng.integers(1, min(max(count // 4, 2), _MOST_SWAPPED) + 1)
        tried, reached = completed(lists[rng.permutation(count)[swapped:]], takes_a_chance=True)
        if reached > total:
            lists, total = tried, reached
    return lists


def worth(by_item: Floats, lists: Indices) -> Floats:
    """Lists x people, from a table of items x people: the appeal at each place, discounted as in NDCG."""
    from scipy.sparse import csr_array

    count, length = lists.shape
    discounts = np.tile(DISCOUNTS[:length], count), lists.ravel(), np.arange(count + 1) * length
    values: Floats = csr_array(discounts, (count, len(by_item))) @ by_item
    return values


def lists_for(appeal: Floats, labels: Indices, count: int) -> Indices:
    return top_places(membership(labels, np.arange(len(labels)), (count, len(labels))) @ appeal)


def _settled(appeal: Floats, by_item: Floats, lists: Indices) -> tuple[Indices, float]:
    for _ in range(_MOST_PASSES):
        values = worth(by_item, lists)
        lists, before = lists_for(appeal, values.argmax(axis=0), len(lists)), lists
        if np.array_equal(lists, before):
            break
    return lists, float(values.max(axis=0).sum(dtype=np.float64))


def directions(appeal: Floats) -> Floats:
    units: Floats = appeal / np.linalg.norm(appeal, axis=1, keepdims=True).clip(1e-12)
    return units


def top_places(sums: Floats) -> Indices:
    """The best columns of each row. It overwrites `sums`, as a partition's order would depend on the processor."""
    places, rows = [], np.arange(len(sums))
    for _ in range(min(LENGTH, sums.shape[1])):
        places.append(sums.argmax(axis=1))
        sums[rows, places[-1]] = -1
    return np.column_stack(places)
