"""Which items a user is likely to turn to next, whether or not they will like them."""

import math

import numpy as np

from core import progress
from core.arrays import Floats, Indices, places_among, precision_for, runs
from core.data import Ratings, is_liked
from core.parallel import sum_on_threads
from core.prediction import ease

MOST_ITEMS = 3_000  # the model links every pair of them
_RIDGE = 200.0
OTHER_RATING = 0.5  # what a rating says about a user's interests, where a liked one says 1
STEADYING = 20.0  # ratings added to both sides of an item's correction, so that a rare item's stays near 1
_MOST_CHECKED = 10_000  # users
_BATCH = 64
_NOTHING = 1e-12  # no more than rounding leaves of a link that is 0
_ALL = slice(None)


class Interest:
    """Each user shares their interest out among the much-rated items that they have not rated.

    The shares come from EASE (Steck 2019), a ridge regression of each item on all the others. Each item is then
    corrected so that, over everybody, it draws as much interest as it has drawn ratings. A user counts as the square
    root of their number of ratings: an active one will take up more, but should not drown out the others.
    """

    def __init__(self, ratings: Ratings, approval: float) -> None:
        progress.report(ease.TEXT, 0)
        self.items: Indices = np.sort(np.argsort(-ratings.popularity, kind="stable")[:MOST_ITEMS])
        self.place_of = places_among(self.items, len(ratings.items))
        self._precision = precision_for(len(ratings))
        signals = np.where(is_liked(ratings.stars, approval), self._precision(1), self._precision(OTHER_RATING))
        self._signals = ratings.matrix(signals)[:, self.items]
        self._voices = np.sqrt(np.diff(self._signals.indptr))
        with progress.stage(0, 0.8):
            self._fitted = ease.fitted(self._signals, np.sqrt(ratings.activity.mean() / ratings.activity), _RIDGE)
        with progress.stage(0.8, 1):
            self._corrections = self._rated_over_expected().astype(self._precision)

    def of(self, users: Indices, among: Indices | slice = _ALL) -> Floats:
        """The interest of users x `items`, 0 for what they have rated. With `among`, only those places share it."""
        interest = self._shared_out(users, among)
        interest *= self._corrections[among]
        return interest

    def _shared_out(self, users: Indices, among: Indices | slice = _ALL) -> Floats:
        """Each user's interest before the corrections. It sums to their weight, or voice."""
        shares = self._fitted(users, among)
        positions, lengths = runs(self._signals.indptr, users)
        place_of = places_among(np.arange(len(self.items))[among], len(self.items))
        rows, places = np.arange(len(users)).repeat(lengths), place_of.take(self._signals.indices.take(positions))
        shares[rows[places >= 0], places[places >= 0]] = 0
        shares *= shares > _NOTHING
        # The regression spreads interest too evenly, so it is raised to the power of 2.5.
        roots = np.sqrt(shares)
        shares *= shares
        shares *= roots
        totals = shares.sum(axis=1)
        shares *= (self._voices[users] / np.where(totals > 0, totals, np.inf)).astype(shares.dtype)[:, None]
        return shares

    def _rated_over_expected(self) -> Floats:
        users = np.flatnonzero(self._voices)
        users = users[:: math.ceil(len(users) / _MOST_CHECKED)]

        def sums(start: int) -> Floats:
            shares = self._shared_out(batch := users[start : start + _BATCH])
            rated = (shares.any(axis=1) / self._voices[batch]) @ self._signals[batch].sign()
            return np.array([rated, shares.sum(axis=0)])

        rated, expected = sum_on_threads(sums, range(0, len(users), _BATCH), self._signals.nnz, ease.TEXT)
        steadying = STEADYING * np.mean(1 / self._voices[users])
        corrections: Floats = (rated + steadying) / (expected + steadying)
        return corrections
