"""A user's taste as a point: which items they rate, joined to how they rate them."""

from itertools import pairwise, starmap

import numpy as np

from core import progress
from core.arrays import Floats, Sparse
from core.grouping.factors import fitted_users, main_axes, trust
from core.grouping.rows import holding, means_by, row_sums, some_of
from core.parallel import map_on_threads

_FACTORS = 20  # of each of the two views
_LEAST_TRUST = 0.35  # weak patterns still help to split the users into many groups
_CHOICE_WEIGHT = 0.8  # of rating an item at all, in stars of liking
_MOST_LEARNED_FROM = 2_000_000  # ratings
_BLOCK = 500_000  # ratings
_REFITTED_FACTORS = 8
_MOST_REFITTED_RATINGS = 500_000
_MOST_REFITTED_ROWS = 30_000  # users and items together
_TASK = "Describing each user's taste"


def taste(stars: Sparse, seed: int) -> Floats:
    """Each user's taste, as a row of factors of unit length. A user who shares in no pattern has all zeros."""
    users = stars.shape[0]
    learners = stars
    if stars.nnz > _MOST_LEARNED_FROM:
        learners = stars[some_of(users, max(users * _MOST_LEARNED_FROM // stars.nnz, 1000), seed)]
    views = _Views(learners)

    def axes_of(view: Sparse) -> Floats:
        main = main_axes(view, _FACTORS, seed)
        return main * np.maximum(trust(view, main), _LEAST_TRUST).astype(np.float32)

    def place(rows: slice) -> None:
        choices, likings = views.of(stars[rows])
        points[rows, :split], points[rows, split:] = choices @ choice_axes, likings @ liking_axes

    with progress.stage(0, 0.6):
        choice_axes, liking_axes = map_on_threads(axes_of, views.of(learners), stars.nnz, _TASK)
    split = choice_axes.shape[1]
    points = np.empty((users, split + liking_axes.shape[1]), dtype=np.float32)
    edges = np.unique([*np.searchsorted(stars.indptr, np.arange(0, stars.nnz, _BLOCK)), users])
    with progress.stage(0.6, 1):
        list(map_on_threads(place, list(starmap(slice, pairwise(edges))), stars.nnz, _TASK))
    if liking_axes.size and stars.nnz <= _MOST_REFITTED_RATINGS and sum(stars.shape) <= _MOST_REFITTED_ROWS:
        _refit(points[:, split : split + _REFITTED_FACTORS], views.surprises(stars), liking_axes)
    lengths = np.sqrt(np.einsum("uf,uf->u", points, points))
    # Stretching what is only rounding error would invent a taste.
    points /= np.where(lengths > 1e-6, lengths, np.inf)[:, None]
    return points


class _Views:
    """The two tables in which taste shows, given what is usual for each item."""

    def __init__(self, stars: Sparse) -> None:
        items = stars.shape[1]
        self._merit = means_by(stars.indices, _less_row_means(stars, stars.data), items, caution=2)
        # Rating what everybody rates says less about a person.
        rarity = np.maximum(np.bincount(stars.indices, minlength=items), 1) ** -0.25
        self._rarity = rarity * _CHOICE_WEIGHT / np.sqrt(np.mean((rarity**2).take(stars.indices)))

    def surprises(self, stars: Sparse) -> Sparse:
        """The stars, less the item's merit and the user's generosity."""
        return holding(stars, _less_row_means(stars, stars.data - self._merit.take(stars.indices)))

    def of(self, stars: Sparse) -> tuple[Sparse, Sparse]:
        """Choices and likings, scaled so that a heavy rater counts no more than a light one."""
        activity = np.diff(stars.indptr)
        share = np.repeat(np.maximum(activity, 1) ** -0.5, activity)
        choices = holding(stars, share * self._rarity.take(stars.indices))
        return choices, holding(stars, share * self.surprises(stars).data)


def _less_row_means(stars: Sparse, values: Floats) -> Floats:
    activity = np.diff(stars.indptr)
    means: Floats = row_sums(stars, values) / np.maximum(activity, 1)
    return values - means.repeat(activity)


def _refit(liking: Floats, surprises: Sparse, axes: Floats) -> None:
    """Replace the strongest liking factors by a sharper estimate that weighs no more than they did."""
    if np.linalg.norm(liking) < 1e-4:
        return
    start = axes[:, : liking.shape[1]].astype(np.float64)
    fitted = fitted_users(surprises, start / np.linalg.norm(start, axis=0))
    # In noise the fit keeps one or two factors. Given the weight of all, those would pass for tastes.
    stretch = max(float(np.linalg.norm(fitted, norm) / np.linalg.norm(liking, norm)) for norm in (None, 2))
    liking[:] = fitted / max(stretch, 1e-30)
