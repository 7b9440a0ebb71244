"""Groups of one size drawn for an experiment. Nobody is in two of them."""

import math

import numpy as np

from core import progress
from core.arrays import Floats, Indices, Sparse
from core.grouping.rows import holding, means_by, row_of
from core.grouping.settings import Sampling

_POOL = 1000  # users who are compared with each other
_SMALL_POOL = 250  # when there are too many members for that
_MANY_MEMBERS = 20_000
_CHOICE = 4  # users in a pool for each place, where there are enough
_MOST_COMPARED = 20  # a newcomer is compared with so many of a group's first members
_FULL_OVERLAP = 25  # shared items, below which a correlation counts for less


def sampled_members(stars: Sparse, count: int, size: int, sampling: Sampling, seed: int) -> Indices:
    """Groups x members, as ascending user positions."""
    shuffled = np.random.default_rng(seed).permutation(stars.shape[0])
    if sampling is Sampling.RANDOM or size == 1:
        return np.sort(shuffled[: count * size].reshape(count, size))
    pool = _POOL if count * size <= _MANY_MEMBERS else _SMALL_POOL
    drawn = shuffled[: max(_CHOICE * count * size, pool)]
    pools = min(math.ceil(len(drawn) / pool), count)
    unplaced = np.array_split(drawn[count * size :], pools)
    placed = np.array_split(drawn[: count * size].reshape(count, size), pools)
    sign = 1 if sampling is Sampling.SIMILAR else -1
    groups = []
    for place in progress.counted(range(pools), "Drawing groups"):
        users = np.concatenate((placed[place].ravel(), unplaced[place]))
        groups.append(users[_matched(stars[users], len(placed[place]), size, sign)])
    return np.sort(np.concatenate(groups))


def _matched(stars: Sparse, count: int, size: int, sign: int) -> Indices:
    """Groups x members. The first users each found a group, and all grow together, so that none gets leftovers."""
    from scipy.optimize import linear_sum_assignment

    likeness = Likeness(stars)
    members = np.empty((count, size), dtype=np.int64)
    members[:, 0] = np.arange(count)
    free = np.arange(count, stars.shape[0])
    fit = np.zeros((count, stars.shape[0]))
    for place in range(1, size):
        if place <= _MOST_COMPARED:
            fit += sign * likeness.to(members[:, place - 1])
        chosen = linear_sum_assignment(fit[:, free], maximize=True)[1]
        members[:, place], free = free[chosen], np.delete(free, chosen)
    return members


class Likeness:
    """Pearson's correlation over the items that two users both rated, damped when those are few.

    The overlap of their items breaks ties, and so decides alone where all ratings are equal.
    """

    def __init__(self, stars: Sparse) -> None:
        stars = stars[:, np.unique(stars.indices)]
        rows = row_of(stars)
        centred = stars.data - means_by(rows, stars.data, stars.shape[0])[rows]
        self._powers = [holding(stars, centred**power) for power in range(3)]
        self._columns = [table.T.tocsr() for table in self._powers]
        self._lengths = np.sqrt(np.diff(stars.indptr))

    def to(self, users: Indices) -> Floats:
        """The likeness of these users x all users."""
        ours = [table[users] for table in self._powers]
        overlap, x, xx, y, yy, xy = (
            (ours[left] @ self._columns[right]).toarray()
            for left, right in ((0, 0), (1, 0), (2, 0), (0, 1), (0, 2), (1, 1))
        )
        our_spread, their_spread = overlap * xx - x * x, overlap * yy - y * y
        defined = (our_spread > 1e-4 * overlap * xx) & (their_spread > 1e-4 * overlap * yy)
        spread = np.sqrt(np.where(defined, our_spread * their_spread, np.inf))
        correlation = (overlap * xy - x * y) / spread
        damping = np.minimum(overlap / _FULL_OVERLAP, 1)
        likeness: Floats = correlation * damping + 1e-4 * overlap / np.outer(self._lengths[users], self._lengths)
        return likeness
