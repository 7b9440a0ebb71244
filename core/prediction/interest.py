"""What a user is likely to turn to next, by EASE (Steck 2019)."""

import numpy as np

from core import progress
from core.arrays import Floats, Indices
from core.data import Ratings, is_liked

MOST_ITEMS = 3_000


class Interest:
    def __init__(self, ratings: Ratings, approval: float) -> None:
        progress.report("Learning which items go together", 0)
        self.items = np.sort(np.argsort(-ratings.popularity, kind="stable")[:MOST_ITEMS])
        self._signals = ratings.matrix(np.where(is_liked(ratings.stars, approval), 1, 0.3))[:, self.items]
        inverse = np.linalg.inv((self._signals.T @ self._signals).toarray() + 300 * np.eye(len(self.items)))
        self._links = inverse / -inverse.diagonal()
        np.fill_diagonal(self._links, 0)

    def of(self, users: Indices) -> Floats:
        own = self._signals[users]
        interest: Floats = np.maximum(own @ self._links, 0)
        interest[own.nonzero()] = 0
        best = np.sort(interest, axis=1)[:, -10:].mean(axis=1, keepdims=True)
        return interest / np.where(best > 0, best, 1)
