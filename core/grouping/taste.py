"""A user's taste as a point."""

import numpy as np

from core.arrays import Floats
from core.data import Ratings


def taste(ratings: Ratings, seed: int) -> Floats:
    from sklearn.utils.extmath import randomized_svd

    means = np.add.reduceat(ratings.stars, ratings.starts[:-1]) / ratings.activity
    parts = []
    for values in (np.ones(len(ratings)), ratings.stars - means[ratings.user_of]):
        left, strengths, _ = randomized_svd(ratings.matrix(values), min(20, *ratings.shape), random_state=seed)
        parts.append(left * strengths)
    points = np.hstack(parts)
    unit: Floats = points / np.maximum(np.linalg.norm(points, axis=1, keepdims=True), 1e-9)
    return unit
