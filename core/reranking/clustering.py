"""Re-rankers that share a list's places among clusters of similar items."""

import numpy as np

from core.arrays import DECIMALS, Floats, Indices, defined_mean
from core.data import Dataset, Ratings
from core.reranking.group_taste import GroupTaste
from core.reranking.pool import Pool
from core.reranking.reranker import Family, by_order, reranker
from core.reranking.selection import greedy

_TASTES = 5
_KINDS = 20
# Clustering compares every pair, so it looks at only this many of the most liked or most rated items.
_MOST_CLUSTERED = 500


@reranker(
    "profile-clusters",
    "A share for each of the group's tastes",
    "Sorts what the members liked into five tastes, and gives each taste places in proportion to its size.",
    Family.CLUSTERING,
    is_our_reading=True,
)
@by_order
def profile_clusters(pool: Pool) -> Indices:
    group_taste = pool.group_taste
    sizes = np.array([group_taste.taste[cluster].sum() for cluster in group_taste.once(_liked_clusters)])
    if not len(sizes):
        return np.arange(len(pool))
    quotients = sizes / (2 * np.arange(len(pool))[:, None] + 1)
    turns = np.argsort(-quotients.round(DECIMALS), axis=None, kind="stable") % len(sizes)
    fit = pool.relevance[:, None] * group_taste.per_item(_likeness_to_clusters, pool.items)
    return greedy(len(pool), len(pool), lambda chosen, left: fit[left, turns[len(chosen)]])


def _liked_clusters(group_taste: GroupTaste) -> list[Indices]:
    liked = _heaviest(group_taste.dataset, group_taste.taste)
    if not len(liked):
        return []
    distances = group_taste.dataset.distances(liked, liked)
    cluster = _nearest(distances[:, _centres(distances, group_taste.taste[liked], _TASTES)])
    return [liked[cluster == label] for label in np.unique(cluster)]


def _likeness_to_clusters(group_taste: GroupTaste, items: Indices) -> Floats:
    clusters = group_taste.once(_liked_clusters)
    distances = group_taste.dataset.distances(items, np.concatenate(clusters)).T
    by_cluster = np.split(distances, np.cumsum([len(cluster) for cluster in clusters[:-1]], dtype=np.int64))
    return np.nan_to_num(1 - np.column_stack([defined_mean(rows, axis=0) for rows in by_cluster]))


@reranker(
    "item-clusters",
    "One of each kind in turn",
    "Sorts the catalogue into twenty kinds of item, and takes the best of each kind before a second of any.",
    Family.CLUSTERING,
    is_our_reading=True,
)
@by_order
def item_clusters(pool: Pool) -> Indices:
    kind = pool.group_taste.per_item(_kind, pool.items)
    better_of_its_kind = np.tril(kind[:, None] == kind, -1).sum(axis=1)
    return np.argsort(better_of_its_kind, kind="stable")


def _kind(group_taste: GroupTaste, items: Indices) -> Floats:
    """Each item's nearest centre. Items without genres form a separate kind."""
    distances = group_taste.dataset.distances(items, group_taste.models.once(_catalogue_centres, group_taste.dataset))
    return np.where(np.isnan(distances).all(axis=1), -1.0, _nearest(distances))


def _catalogue_centres(ratings: Ratings, dataset: Dataset) -> Indices:
    items = _heaviest(dataset, ratings.popularity.astype(np.float64))
    return items[_centres(dataset.distances(items, items), np.ones(len(items)), _KINDS)]


def _heaviest(dataset: Dataset, weights: Floats) -> Indices:
    """The items of most weight, among those that have a distance."""
    items = np.flatnonzero(weights * dataset.catalogue.in_genre.any(axis=1) if dataset.has_genres else weights)
    return items[np.argsort(-weights[items].round(12), kind="stable")[:_MOST_CLUSTERED]]


def _centres(distances: Floats, weights: Floats, count: int) -> Indices:
    """Greedy k-medoids: each new centre is the item that leaves the least weighted distance to the nearest centre."""

    def closeness(chosen: Indices, left: Indices) -> Floats:
        remaining: Floats = np.minimum(distances[left], distances[chosen].min(axis=0, initial=1))
        return -remaining @ weights

    return greedy(len(distances), count, closeness)


def _nearest(distances: Floats) -> Indices:
    """Each row's nearest column; of equals, the first."""
    if not distances.shape[1]:
        return np.zeros(len(distances), dtype=np.int64)
    nearest: Indices = distances.round(DECIMALS).argmin(axis=1)
    return nearest
