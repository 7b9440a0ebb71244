"""k-means with a minimum group size."""

import warnings

import numpy as np

from core import progress
from core.arrays import Floats, Indices
from core.grouping.fill import filled
from core.grouping.rows import Points, dense, membership, some_of
from core.grouping.settings import check_count
from core.grouping.threads import one_thread

_MOST_STARTED_ON = 5000  # users
_START_BUDGET = 2_000_000  # users x groups, over all starts
_REFINING_BUDGET = 1_500_000_000  # values x groups, over all passes
_MOST_PASSES = 30
_BLOCK = 2_000_000  # distances held at once
_TASK = "Finding groups"


def clusters(points: Points, count: int, min_size: int, seed: int, *, starts: int | None = None) -> Indices:
    """Each row's group, numbered from 0, largest first. The rows may be dense or sparse.

    By default k-means has one random start, as in Seo et al. With `starts`, it keeps the best of up to so many
    k-means++ starts. Very many rows are started on a sample and then refined on all.
    """
    users = points.shape[0]
    check_count(count, users, min_size)
    if count == 1:
        return np.zeros(users, dtype=np.int64)
    points = points.astype(np.float32, copy=False)
    with one_thread():
        sample = some_of(users, max(_MOST_STARTED_ON, 10 * count), seed)
        if len(sample) == users:
            centres, labels = _k_means(points, count, seed, starts)
        else:
            progress.report(_TASK, 0)
            centres, labels = _refined(points, _k_means(points[sample], count, seed, starts)[0])
        return _largest_first(filled(points, centres, labels, min_size))


def _k_means(points: Points, count: int, seed: int, starts: int | None) -> tuple[Floats, Indices]:
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    tries = min(starts or 1, max(_START_BUDGET // (points.shape[0] * count), 1))
    model = KMeans(count, init="k-means++" if starts else "random", n_init=tries, random_state=seed % 2**32)
    # It warns of fewer distinct users than groups, which the fill puts right.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(points)
    return model.cluster_centers_, model.labels_.astype(np.int64)


def _refined(points: Points, centres: Floats) -> tuple[Floats, Indices]:
    """Lloyd's passes, without the copies of the points that scikit-learn would make."""
    count, labels = len(centres), _nearest(points, centres)
    passes = min(max(_REFINING_BUDGET // (points.size * count), 1), _MOST_PASSES)
    for _ in progress.counted(range(passes), _TASK):
        sizes = np.bincount(labels, minlength=count)[:, None]
        sums = dense(membership(labels, np.arange(len(labels)), (count, len(labels))) @ points)
        np.divide(sums, sizes, out=centres, where=sizes > 0)
        labels, before = _nearest(points, centres), labels
        if np.array_equal(labels, before):
            break
    return centres, labels


def _nearest(points: Points, centres: Floats) -> Indices:
    columns, halves = np.ascontiguousarray(centres.T), np.einsum("gf,gf->g", centres, centres) / 2
    step = max(_BLOCK // len(centres), 1)
    blocks = (points[start : start + step] for start in range(0, points.shape[0], step))
    return np.concatenate([(halves - block @ columns).argmin(axis=1) for block in blocks])


def _largest_first(labels: Indices) -> Indices:
    """Of groups of one size, that with the earliest member comes first."""
    _, earliest, sizes = np.unique(labels, return_index=True, return_counts=True)
    return np.argsort(np.lexsort((earliest, -sizes)))[labels]
