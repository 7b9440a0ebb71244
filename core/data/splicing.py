"""A few changes to long arrays, at the cost of one copy."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core.arrays import Indices, starts_of
from core.data.ratings import Ratings
from core.parallel import map_on_threads


@dataclass(frozen=True, eq=False)
class Splice:
    """Some entries leave an array, and others enter it. Both go by ascending positions in the array as it was."""

    removed: Indices
    before: Indices  # for each new entry, the one that it will stand before

    def applied_to(self, array: np.ndarray, new: np.ndarray) -> np.ndarray:
        """The array afterwards. It is the same object if nothing in it changes."""
        removed, before = self.removed, self.before
        places = before - removed.searchsorted(before) + np.arange(len(before))
        if np.array_equal(places, removed) and np.array_equal(array[removed], new):
            return array
        result = np.empty(len(array) - len(removed) + len(before), array.dtype)
        result[places] = new
        cuts = np.unique(np.concatenate(([0, len(array)], removed, removed + 1, before)))
        is_kept = ~np.isin(cuts[:-1], removed)
        starts, ends = cuts[:-1][is_kept], cuts[1:][is_kept]
        shifts = before.searchsorted(starts, "right") - removed.searchsorted(starts)
        for start, end, shift in zip(starts.tolist(), ends.tolist(), shifts.tolist(), strict=True):
            result[start + shift : end + shift] = array[start:end]
        return result

    def of_ratings(self, ratings: Ratings, user_of: Indices, new: Ratings) -> Ratings:
        """The ratings with the rows of `new`, which are those users', and with its ids and scale."""
        activity = ratings.activity.copy()
        np.subtract.at(activity, users_at(ratings, self.removed), 1)
        np.add.at(activity, user_of, 1)
        names = [name for name in ("values", "times", "item_of") if getattr(ratings, name) is not None]
        arrays = map_on_threads(
            lambda name: self.applied_to(getattr(ratings, name), getattr(new, name)), names, len(ratings)
        )
        columns: dict[str, Any] = dict(zip(names, arrays, strict=True))
        return replace(new, starts=starts_of(activity), **columns)


def users_at(ratings: Ratings, positions: Indices) -> Indices:
    """The user of each of these ratings, without a table of every rating's user."""
    return ratings.starts.searchsorted(positions, "right") - 1
