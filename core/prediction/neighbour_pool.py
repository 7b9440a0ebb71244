"""The users who can serve as neighbours, and how alike anyone is to them."""

import numpy as np

from core.arrays import Floats, Indices
from core.data import Ratings

FULL_OVERLAP = 25  # a correlation over fewer shared items counts for less
# Past either size, the pool is the most active users, who overlap with the most people.
MOST_USERS = 10_000
MOST_RATINGS = 1_200_000


class NeighbourPool:
    def __init__(self, ratings: Ratings, item_weights: Floats | None = None) -> None:
        self.ratings = ratings
        self._item_weights = np.ones(len(ratings.items)) if item_weights is None else item_weights
        self.means = np.add.reduceat(ratings.stars.round(9), ratings.starts[:-1]) / ratings.activity

        # One rating correlates with nothing.
        able = np.flatnonzero(ratings.activity > 1)
        most_active = able[np.argsort(-ratings.activity[able], kind="stable")][:MOST_USERS]
        self.users: Indices = np.sort(most_active[np.cumsum(ratings.activity[most_active]) <= MOST_RATINGS])
        self.is_complete = len(self.users) == len(able)

        self.deviations = ratings.matrix()[self.users]  # pool x items: the stars less the user's mean
        user_means = self.means[self.users].repeat(ratings.activity[self.users])
        self.deviations.data = self.deviations.data.round(9) - user_means
        self.by_item = self.deviations.tocsc()

    def similarities(self, user: int) -> Floats:
        """The user's similarity to each of the pool: Pearson's correlation over shared items, less if those are few.

        It is 0 where either gave all those items the same rating, and to the user themselves.
        """
        span = slice(self.ratings.starts[user], self.ratings.starts[user + 1])
        items = self.ratings.item_of[span]
        ours = self.ratings.stars[span].round(9) - self.means[user]
        weights = self._item_weights[items]

        shared = self.by_item[:, items]
        theirs = shared.data
        their_sum, products = shared @ weights, shared @ (weights * ours)
        shared.data = theirs**2
        their_squares = shared @ weights
        shared.data = np.ones(len(theirs))
        overlap, total, our_sum, our_squares = (
            shared @ np.column_stack((np.ones(len(ours)), weights, weights * ours, weights * ours**2))
        ).T

        our_spread, their_spread = total * our_squares - our_sum**2, total * their_squares - their_sum**2
        # Rounding leaves a trace where the spread is nothing.
        varies = (np.minimum(our_spread, their_spread) > 1e-12 * total**2) & (self.users != user)
        spread = np.sqrt(np.where(varies, our_spread * their_spread, np.inf))
        correlation = (total * products - our_sum * their_sum) / spread
        similarities: Floats = (correlation * np.minimum(overlap, FULL_OVERLAP) / FULL_OVERLAP).round(9)
        return similarities
