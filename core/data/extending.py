"""Adding newer rows to the ratings that are there."""

from dataclasses import replace

import numpy as np

from core.arrays import Indices, starts_of
from core.data.labels import Labels, natural_order
from core.data.ratings import Ratings
from core.data.scale import guess_scale


def extended(earlier: Ratings, newer: Ratings, adds_up: bool) -> Ratings:
    """All the ratings of both. Where both have a cell, the later one counts, or with `adds_up` their sum.

    A count that is dated no later than the one that is there comes from the same events, and is not added again.
    """
    users, items = _union(earlier.users, newer.users), _union(earlier.items, newer.items)
    cells = np.concatenate(
        [
            np.repeat(users.positions(part.users), part.activity) * len(items)
            + items.positions(part.items)[part.item_of]
            for part in (earlier, newer)
        ]
    )
    order = np.argsort(cells, kind="stable")
    cells, values, times = cells[order], np.append(earlier.values, newer.values)[order], _times(earlier, newer)
    old = np.flatnonzero(cells[1:] == cells[:-1])
    new, is_later, is_older = old + 1, np.ones(len(old), dtype=bool), np.zeros(len(old), dtype=bool)
    if times is not None:
        times = times[order]
        is_later, is_older = times[new] > times[old], times[new] < times[old]
        times[new] = np.maximum(times[old], times[new])
    if adds_up:
        values[new] = np.where(is_later, values[old] + values[new], np.maximum(values[old], values[new]))
    else:
        values[new] = np.where(is_older, values[old], values[new])
    user_of, item_of = np.divmod(np.delete(cells, old), len(items))
    ratings = replace(
        earlier,
        users=users,
        items=items,
        starts=starts_of(np.bincount(user_of, minlength=len(users))),
        item_of=item_of.astype(np.int32),
        values=np.delete(values, old),
        times=None if times is None else np.delete(times, old),
    )
    low, high = float(ratings.on_scale.min()), float(ratings.on_scale.max())
    is_on_scale = earlier.scale.low <= low and high <= earlier.scale.high
    return ratings if is_on_scale else replace(ratings, scale=guess_scale(low, high))


def _union(earlier: Labels, newer: Labels) -> Labels:
    ids = list(dict.fromkeys((*earlier, *newer)))
    return earlier if len(ids) == len(earlier) else Labels.of(ids[at] for at in natural_order(ids))


def _times(earlier: Ratings, newer: Ratings) -> Indices | None:
    """Rows without a date come just before the newer ones, or just after the earlier ones."""
    if newer.times is not None:
        undated = np.full(len(earlier), newer.times.min() - 1)
        return np.append(undated if earlier.times is None else earlier.times, newer.times)
    if earlier.times is not None:
        return np.append(earlier.times, np.full(len(newer), earlier.times.max(initial=0) + 1))
    return None
