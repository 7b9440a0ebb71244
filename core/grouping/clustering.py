"""k-means with a minimum group size."""

import warnings
from collections.abc import Callable
from functools import partial
from operator import call
from typing import Any

import numpy as np

from core import progress
from core.arrays import Floats, Indices
from core.grouping.fill import filled_to_size
from core.grouping.rows import Points, dense, membership, some_of
from core.grouping.settings import check_count
from core.parallel import map_on_threads, one_thread

_MOST_STARTED_ON = 5000  # users
_START_BUDGET = 2_000_000  # users x groups, over all starts
_REFINING_BUDGET = 1_500_000_000  # values x groups, over all passes
_MOST_PASSES = 30
_MOST_MERGED = 64  # groups
_BLOCK = 200_000  # distances held at once
_TASK = "Finding groups"


def clusters(points: Points, count: int, min_size: int, seed: int, *, starts: int | None = None) -> Indices:
    """Each row's group, numbered from 0, largest first. The rows may be dense or sparse.

    By default k-means has one random start, as in Seo et al. With `starts`, which takes dense rows, it keeps the best
    of up to so many k-means++ starts and one more made by merging. Very many rows are started on a sample and then
    refined on all.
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
        return largest_first(filled_to_size(points, centres, labels, min_size))


def _k_means(points: Points, count: int, seed: int, starts: int | None) -> tuple[Floats, Indices]:
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    users = points.shape[0]

    def fitted(start: Floats | str) -> Any:
        groups = count if isinstance(start, str) else len(start)
        with one_thread():  # OpenMP has a limit for each thread
            return KMeans(groups, init=start, n_init=1, random_state=seed).fit(points)

    def fitted_by_merging() -> Any:
        # Most starts split one true group and join two others. Too many groups, merged, seldom do.
        fine = fitted(_spread_starts(points, min(2 * count, users), 1, seed)[0])
        return fitted(_merged(fine.cluster_centers_, np.bincount(fine.labels_, minlength=fine.n_clusters), count))

    # It warns of fewer distinct users than groups, which the fill puts right.
    with one_thread(), warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        if starts is None:
            best = fitted("random")
        else:
            tries = min(starts, max(_START_BUDGET // (users * count), 1))
            fits: list[Callable[[], Any]] = [fitted_by_merging] if count <= _MOST_MERGED else []
            fits += [partial(fitted, start) for start in _spread_starts(points, count, tries, seed)]
            # Merging takes longest, so it begins first. It must be strictly better to win.
            models = list(map_on_threads(call, fits, points.size * count))
            best = min(models[-tries:] + models[:-tries], key=lambda model: model.inertia_)
    return best.cluster_centers_, best.labels_.astype(np.int64)


def _spread_starts(points: Floats, count: int, tries: int, seed: int) -> list[Floats]:
    """So many sets of `count` rows, each drawn by k-means++."""
    from sklearn.cluster import kmeans_plusplus

    # It would otherwise convert all the points to double precision for each row that it draws.
    draws, exact = np.random.RandomState(seed), points.astype(np.float64)
    return [points[kmeans_plusplus(exact, count, random_state=draws)[1]] for _ in range(tries)]


def _merged(centres: Floats, sizes: Indices, count: int) -> Floats:
    """Join the two groups whose union adds the least squared distance (Ward's rule), until `count` remain."""
    weights = sizes + 1e-9
    while len(centres) > count:
        squares = np.einsum("gf,gf->g", centres, centres)
        costs = (squares[:, None] + squares - 2 * centres @ centres.T) / (1 / weights[:, None] + 1 / weights)
        np.fill_diagonal(costs, np.inf)
        pair = np.array(np.unravel_index(costs.argmin(), costs.shape))
        joined = np.average(centres[pair], axis=0, weights=weights[pair])
        centres = np.vstack((np.delete(centres, pair, axis=0), joined))
        weights = np.append(np.delete(weights, pair), weights[pair].sum())
    return centres


def _refined(points: Points, centres: Floats) -> tuple[Floats, Indices]:
    """Lloyd's passes, without the copies of the points that scikit-learn would make."""
    count = len(centres)
    labels = nearest_centres(points, centres)
    passes = min(max(_REFINING_BUDGET // (points.size * count), 1), _MOST_PASSES)
    for _ in progress.counted(range(passes), _TASK):
        sizes = np.bincount(labels, minlength=count)[:, None]
        sums = dense(membership(labels, np.arange(len(labels)), (count, len(labels))) @ points)
        np.divide(sums, sizes, out=centres, where=sizes > 0)
        labels, before = nearest_centres(points, centres), labels
        if np.array_equal(labels, before):
            break
    return centres, labels


def nearest_centres(points: Points, centres: Floats) -> Indices:
    columns, halves = np.ascontiguousarray(centres.T), np.einsum("gf,gf->g", centres, centres) / 2
    step = max(_BLOCK // len(centres), 1)

    def of_block(start: int) -> Indices:
        nearest: Indices = (halves - points[start : start + step] @ columns).argmin(axis=1)
        return nearest

    return np.concatenate(list(map_on_threads(of_block, range(0, points.shape[0], step), points.size)))


def largest_first(labels: Indices) -> Indices:
    """The labels renumbered by size. Of groups of one size, that with the earliest member comes first."""
    _, earliest, sizes = np.unique(labels, return_index=True, return_counts=True)
    return np.argsort(np.lexsort((earliest, -sizes)))[labels]
