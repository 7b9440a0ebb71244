"""Adding newer rows to the ratings that are there."""

from dataclasses import replace

import numpy as np

from core.arrays import Indices, starts_of
from core.data.labels import Labels, natural_order
from core.data.ratings import Ratings


def extended(earlier: Ratings, newer: Ratings, adds_up: bool) -> Ratings:
    """All the ratings of both. Where both have a cell, the later one counts, or with `adds_up` their sum."""
    users, items = _union(earlier.users, newer.users), _union(earlier.items, newer.items)
    cells = np.append(earlier.cells_among(users, items), newer.cells_among(users, items))
    values, times = np.append(earlier.values, newer.values), _times(earlier, newer)
    order = np.lexsort((cells,) if times is None else (times, cells))
    cells, values = cells[order], values[order]
    outdated = np.flatnonzero(cells[1:] == cells[:-1])
    if adds_up:
        values[outdated + 1] += values[outdated]
    user_of, item_of = np.divmod(np.delete(cells, outdated), len(items))
    ratings = replace(
        earlier,
        users=users,
        items=items,
        starts=starts_of(np.bincount(user_of, minlength=len(users))),
        item_of=item_of.astype(np.int32),
        values=np.delete(values, outdated),
        times=None if times is None else np.delete(times[order], outdated),
    )
    return ratings.on_fitting_scale()


def _union(earlier: Labels, newer: Labels) -> Labels:
    ids = list(dict.fromkeys((*earlier, *newer)))
    return earlier if len(ids) == len(earlier) else Labels.of(ids[at] for at in natural_order(ids))


def _times(earlier: Ratings, newer: Ratings) -> Indices | None:
    """The times of both. Rows without a date come just before the newer ones, or just after the earlier ones."""
    if newer.times is not None:
        undated = np.full(len(earlier), newer.times.min() - 1)
        return np.append(undated if earlier.times is None else earlier.times, newer.times)
    if earlier.times is not None:
        return np.append(earlier.times, np.full(len(newer), earlier.times.max(initial=0) + 1))
    return None
