"""Which items a user is likely to turn to next, whether or not they will like them."""

import numpy as np

from core import progress
from core.arrays import Floats, Indices
from core.data import Ratings, is_liked

MOST_ITEMS = 3_000  # the model links every pair of them
RIDGE = 200.0
OTHER_RATING = 0.5  # what a rating says about a user's interests, where a liked one says 1
SHARPNESS = 2.5
LEADING = 50  # a user's strongest interests, against which the others are measured
_BATCH = 250  # items


class Interest:
    """EASE (Steck 2019): a ridge regression of each much-rated item on all the others, in closed form."""

    def __init__(self, ratings: Ratings, approval: float) -> None:
        from scipy.linalg import inv

        text = "Learning which items go together"
        progress.report(text, 0)
        self.items: Indices = np.sort(np.argsort(-ratings.popularity, kind="stable")[:MOST_ITEMS])
        self._signals = ratings.matrix(np.where(is_liked(ratings.stars, approval), 1, OTHER_RATING))[:, self.items]

        # Someone who rates everything says less about what goes together.
        weighted = self._signals.tocsc().T
        weighted.data *= np.sqrt(ratings.activity.mean() / ratings.activity)[weighted.indices]
        together = RIDGE * np.eye(len(self.items))
        with progress.stage(0, 0.9):
            for start in progress.counted(range(0, len(self.items), _BATCH), text):
                together[start : start + _BATCH] += (weighted[start : start + _BATCH] @ self._signals).toarray()
        self._links = np.ascontiguousarray(inv(together, assume_a="pos"))
        self._links /= -self._links.diagonal()

    def of(self, users: Indices) -> Floats:
        """Users x `items`; 0 for what they have rated.

        The regression spreads interest too evenly, so it is sharpened around the level of the user's leading items.
        """
        own = self._signals[users]
        interest = np.maximum(own @ self._links, 0)
        interest[own.nonzero()] = 0
        leading = min(LEADING, len(self.items))
        unrated = len(self.items) - np.diff(own.indptr)[:, None]
        level = np.partition(interest, -leading, axis=1)[:, -leading:].sum(axis=1, keepdims=True)
        level /= unrated.clip(1, leading)
        sharpened: Floats = level * (interest / np.where(level > 0, level, 1)) ** SHARPNESS
        return sharpened
