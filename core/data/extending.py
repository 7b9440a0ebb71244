"""Adding newer rows to the ratings that are there."""

from dataclasses import replace

import numpy as np

from core.arrays import Indices
from core.data.labels import Labels, merged_ids
from core.data.ratings import Ratings


def extended(earlier: Ratings, newer: Ratings, adds_up: bool) -> Ratings:
    """All the ratings of both. Where both have a cell, the later one counts, or with `adds_up` their sum."""
    users = Labels.of(merged_ids(earlier.users, newer.users))
    items = Labels.of(merged_ids(earlier.items, newer.items))
    cells = np.append(earlier.cells_among(users, items), newer.cells_among(users, items))
    values, times = np.append(earlier.values, newer.values), _times(earlier, newer)
    order = np.lexsort((cells,) if times is None else (times, cells))
    cells, values = cells[order], values[order]
    outdated = np.flatnonzero(cells[1:] == cells[:-1])
    if adds_up:
        values[outdated + 1] += values[outdated]
    user_of, item_of = np.divmod(np.delete(cells, outdated), len(items))
    values, times = np.delete(values, outdated), None if times is None else np.delete(times[order], outdated)
    ratings, _, _ = replace(earlier, users=users, items=items).with_rows(user_of, item_of, values, times)
    return ratings.on_fitting_scale()


def _times(earlier: Ratings, newer: Ratings) -> Indices | None:
    """The times of both. Rows without a date come just before the newer ones, or just after the earlier ones."""
    if newer.times is not None:
        undated = np.full(len(earlier), newer.times.min() - 1)
        return np.append(undated if earlier.times is None else earlier.times, newer.times)
    if earlier.times is not None:
        return np.append(earlier.times, np.full(len(newer), earlier.times.max(initial=0) + 1))
    return None
