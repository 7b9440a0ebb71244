"""Who is who in two files whose people have no names, and go by the numbers of their rows."""

from collections import defaultdict, deque

import numpy as np

from core.arrays import Indices
from core.data.ratings import Ratings

_MOSTLY = 0.75


def same_people(before: Ratings, after: Ratings) -> Indices:
    """For each earlier user, their position now, or -1. Rows may have moved, so people are known by their answers.

    Someone whose answers were partly corrected is recognised only if their id is still the same.
    """
    shared = after.items.positions(before.items)
    earlier = _answers(before, shared)
    later = _answers(after, np.where(before.items.positions(after.items) >= 0, np.arange(len(after.items)), -1))
    by_id, places = after.users.positions(before.users), np.full(len(earlier), -1)
    for user, place in enumerate(by_id):
        if place >= 0 and earlier[user] == later[place]:
            places[user] = place
    free: defaultdict[frozenset[tuple[int, float]], deque[int]] = defaultdict(deque)
    for place in np.setdiff1d(np.arange(len(later)), places).tolist():
        free[later[place]].append(place)
    for user in np.flatnonzero(places < 0):
        if earlier[user] and free[earlier[user]]:
            places[user] = free[earlier[user]].popleft()
    for user in np.flatnonzero((places < 0) & (by_id >= 0) & ~np.isin(by_id, places)):
        if len(earlier[user] & later[by_id[user]]) > _MOSTLY * len(earlier[user]):
            places[user] = by_id[user]
    return places


def _answers(ratings: Ratings, item_places: Indices) -> list[frozenset[tuple[int, float]]]:
    """Each user's ratings of the items that have a place."""
    items, values = (np.split(own, ratings.starts[1:-1]) for own in (item_places[ratings.item_of], ratings.values))
    return [
        frozenset(zip(own[own >= 0].tolist(), given[own >= 0].tolist(), strict=True))
        for own, given in zip(items, values, strict=True)
    ]
