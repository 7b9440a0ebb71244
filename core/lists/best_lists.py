"""Choosing lists so that each person's best one is worth as much to them as it can be.

Roy, Lakshmanan and Liu (2015) show that this is NP-hard. We start greedily, from lists that suit neighbourhoods of
people; alternate between giving each person their best list and making each list anew; and then keep swapping a few
lists for others whenever that ends higher.
"""

import numpy as np

from core import progress
from core.arrays import Floats, Indices
from core.grouping.rows import membership, some_of

_LENGTH = 10  # of the lists that groups are made for
_MOST_NEIGHBOURHOODS = 600
_MOST_PASSES = 30
_SWAPS = 30
_MOST_SWAPPED = 4
_TASK = "Choosing the best lists"


def best_lists(appeal: Floats, count: int, seed: int) -> Indices:
    """Lists x places, of the columns of a table of people x items."""
    rng, by_item = np.random.default_rng(seed), np.ascontiguousarray(appeal.T)
    progress.report(_TASK, 0)
    candidates = _neighbourhood_lists(appeal, count, seed)
    on_offer = worth(by_item, candidates)

    def completed(lists: Indices, takes_a_chance: bool) -> tuple[Indices, float]:
        best = worth(by_item, lists).max(axis=0, initial=0)
        while len(lists) < count:
            gains = np.maximum(on_offer - best, 0).sum(axis=1)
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
    total = np.zeros((len(lists), by_item.shape[1]), dtype=np.float32)
    for place in range(lists.shape[1]):
        total += by_item[lists[:, place]] / np.float32(np.log2(place + 2))
    return total


def lists_for(appeal: Floats, labels: Indices, count: int) -> Indices:
    return top_places(membership(labels, np.arange(len(labels)), (count, len(labels))) @ appeal)


def _settled(appeal: Floats, by_item: Floats, lists: Indices) -> tuple[Indices, float]:
    for _ in range(_MOST_PASSES):
        values = worth(by_item, lists)
        lists, before = lists_for(appeal, values.argmax(axis=0), len(lists)), lists
        if np.array_equal(lists, before):
            break
    return lists, float(values.max(axis=0).sum(dtype=np.float64))


def _neighbourhood_lists(appeal: Floats, count: int, seed: int) -> Indices:
    """For some people, the list of as many of their nearest neighbours as a group has, and of a quarter of those."""
    people = len(appeal)
    units = directions(appeal)
    nearest = np.argsort(-units[some_of(people, _MOST_NEIGHBOURHOODS, seed)] @ units.T, kind="stable")
    lists = []
    for size in (people // count, people // count // 4):
        is_near = np.zeros(nearest.shape, dtype=np.float32)
        np.put_along_axis(is_near, nearest[:, : max(size, 1)], 1, axis=1)
        lists.append(top_places(is_near @ appeal))
    return np.concatenate(lists)


def directions(appeal: Floats) -> Floats:
    units: Floats = appeal / np.linalg.norm(appeal, axis=1, keepdims=True).clip(1e-12)
    return units


def top_places(sums: Floats) -> Indices:
    """The best columns of each row. It overwrites `sums`, as a partition's order would depend on the processor."""
    places, rows = [], np.arange(len(sums))
    for _ in range(min(_LENGTH, sums.shape[1])):
        places.append(sums.argmax(axis=1))
        sums[rows, places[-1]] = -1
    return np.column_stack(places)
