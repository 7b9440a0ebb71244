"""Biases plus matrix factorisation, fitted by alternating least squares."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from core import progress
from core.arrays import Floats, Indices, Mask, starts_of
from core.data import Ratings
from core.parallel import map_on_threads
from core.prediction.predictor import predictor

FACTORS = 20
SWEEPS = 10
# The ridges are for ratings of unit spread, so that they suit any data set.
FACTOR_RIDGE = 12.0
BIAS_RIDGE = 5.0
_BATCH = 8_192  # ratings solved at once; few enough to stay in the processor's cache


@dataclass(frozen=True, eq=False)
class FactorModel:
    """A prediction is the product of a user's row and an item's row. The mean and the biases are columns of them."""

    users: Floats
    items: Floats
    note: str = ""

    def predict(self, users: Indices, items: Indices) -> Floats:
        stars: Floats = self.users[users] @ self.items[items].T
        return np.clip(stars, 1, 5, out=stars)

    def predict_pairs(self, users: Indices, items: Indices) -> Floats:
        stars = np.empty(len(users))
        for start in range(0, len(users), _BATCH):
            batch = slice(start, start + _BATCH)
            stars[batch] = np.einsum("pf,pf->p", self.users[users[batch]], self.items[items[batch]])
        return np.clip(stars, 1, 5, out=stars)

    def covers(self, users: Indices, items: Indices) -> Mask:
        return np.ones((len(users), len(items)), dtype=bool)

    def covers_pairs(self, users: Indices, items: Indices) -> Mask:
        return np.ones(len(users), dtype=bool)


@predictor("mf", "Taste patterns", "Learns the patterns of taste in everyone's ratings, and fills the gaps from them.")
def factorise(ratings: Ratings, seed: int) -> FactorModel:
    return _fit(ratings, np.ones(len(ratings.items)), seed)


@predictor(
    "mf-discounted",
    "Taste patterns, favouring the little known",
    "Learns the patterns of taste, but pays more heed to the ratings of items that few people rated.",
)
def factorise_discounted(ratings: Ratings, seed: int) -> FactorModel:
    weights = ratings.popularity**-0.5
    # An average rating keeps a weight of 1, so the ridges hold the model back no more than usual.
    return _fit(ratings, weights / np.average(weights, weights=ratings.popularity), seed)


def _fit(ratings: Ratings, item_weights: Floats, seed: int) -> FactorModel:
    """Minimise the sum of item weight x squared error, plus the ridges."""
    text = "Learning to predict ratings"
    progress.report(text, 0)
    stars = ratings.stars.round(9)  # the same bits whatever the file's scale
    mean, spread = stars.mean(), stars.std()
    standard = (stars - mean) / (spread or 1)
    transposed = ratings.matrix(standard).tocsc()
    by_user = _batches(ratings.starts, ratings.item_of, standard)
    by_item = _batches(starts_of(ratings.popularity), transposed.indices, transposed.data)
    del stars, standard, transposed

    # In each row the bias comes first, and then the factors.
    users: Floats = np.zeros((len(ratings.users), 1 + FACTORS))
    user_weights = np.ones(len(ratings.users))
    users[:, 1:] = np.random.default_rng(seed).normal(0, 0.1, (len(users), FACTORS))
    for _ in progress.counted(range(SWEEPS), text):
        items = _solve(by_item, item_weights, users, user_weights)
        users = _solve(by_user, user_weights, items, item_weights)
    users *= spread
    users[:, 0] += mean
    return FactorModel(np.column_stack((np.full(len(users), spread), users)), np.insert(items, 1, 1, axis=1))


@dataclass(frozen=True, eq=False)
class _Batch:
    """Rows of about the same number of ratings, padded to one length with the partner -1."""

    rows: Indices
    partners: Indices
    values: Floats


def _batches(starts: Indices, partners: Indices, values: Floats) -> list[_Batch]:
    lengths = np.diff(starts)
    order = np.argsort(lengths, kind="stable")
    bands = np.floor(4 * np.log2(lengths[order]))
    batches = []
    for first, end in pairwise([0, *(np.flatnonzero(np.diff(bands)) + 1), len(order)]):
        step = max(_BATCH // lengths[order[end - 1]], 1)
        for start in range(first, end, step):
            rows = order[start : min(start + step, end)]
            offsets = np.arange(lengths[rows[-1]])
            is_real = offsets < lengths[rows, None]
            positions = (starts[rows, None] + offsets) * is_real
            batches.append(_Batch(rows, np.where(is_real, partners[positions], -1), values[positions] * is_real))
    return batches


def _solve(batches: list[_Batch], weights: Floats, fixed: Floats, fixed_weights: Floats) -> Floats:
    """Each row's best bias and factors, given those of the other side. A rating weighs the product of two weights."""
    # Scaling the columns makes the ridge 1, and scaling the rows applies their weights. The last row is the padding's.
    shrink = np.array([BIAS_RIDGE, *[FACTOR_RIDGE] * FACTORS]) ** -0.5
    roots, biases = np.append(np.sqrt(fixed_weights), 0), np.append(fixed[:, 0], 0)
    design = np.ones((len(fixed) + 1, 1 + FACTORS))
    design[:-1, 1:] = fixed[:, 1:]
    design *= shrink
    design *= roots[:, None]

    def solve(batch: _Batch) -> Floats:
        inputs = design.take(batch.partners, axis=0)
        targets = (batch.values - biases.take(batch.partners)) * roots.take(batch.partners)
        return _ridge_regressions(inputs, targets[:, :, None], 1 / weights[batch.rows])

    solved = np.empty((len(weights), 1 + FACTORS))
    for batch, rows in zip(batches, map_on_threads(solve, batches, len(batches) * _BATCH // 2), strict=True):
        solved[batch.rows] = rows
    solved *= shrink
    return solved


def _ridge_regressions(inputs: Floats, targets: Floats, ridges: Floats) -> Floats:
    """One for each matrix of the stack. With fewer ratings than unknowns, the dual system is the smaller."""
    transposed = inputs.transpose(0, 2, 1)
    is_dual = inputs.shape[1] < inputs.shape[2]
    system = inputs @ transposed if is_dual else transposed @ inputs
    np.einsum("rii->ri", system)[...] += ridges[:, None]
    solved = transposed @ np.linalg.solve(system, targets) if is_dual else np.linalg.solve(system, transposed @ targets)
    return solved[:, :, 0]
