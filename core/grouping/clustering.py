"""k-means with a minimum group size."""

import warnings

import numpy as np

from core.arrays import Floats, Indices
from core.grouping.settings import check_count
from core.grouping.threads import one_thread


def clusters(points: Floats, count: int, min_size: int, seed: int, *, careful: bool = False) -> Indices:
    """Each point's group, from 0, largest first. One random start, or ten k-means++ starts if `careful`."""
    from sklearn.cluster import KMeans

    check_count(count, points.shape[0], min_size)
    if count == 1:
        return np.zeros(points.shape[0], dtype=np.int64)
    with one_thread(), warnings.catch_warnings(action="ignore"):
        model = KMeans(count, init="k-means++" if careful else "random", n_init=10 if careful else 1, random_state=seed)
        labels = model.fit(points).labels_
        distances = model.transform(points) ** 2
    for group in range(count):
        while (sizes := np.bincount(labels, minlength=count))[group] < min_size:
            costs = distances[:, group] - distances[np.arange(len(labels)), labels]
            labels[np.argmin(np.where(sizes[labels] > min_size, costs, np.inf))] = group
    return np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]
