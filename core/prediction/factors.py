"""Biases plus matrix factorisation, fitted by alternating least squares."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from core import progress
from core.arrays import Floats, Indices, Mask, precision_for
from core.data import Ratings
from core.parallel import map_on_threads
from core.prediction.predictor import predictor
from core.prediction.ridge import ridge_regressions, short_ridge_regressions

FACTORS = 20
SWEEPS = 10
# The ridges are for ratings of unit spread, so that they suit any data set.
FACTOR_RIDGE = 12.0
BIAS_RIDGE = 5.0
_FEW = 10  # users, for whom predicting every item is quicker than picking out most of them
_BATCH = 8_192  # ratings gathered at once; few enough to stay in the processor's cache
_ROWS_IN_A_CHUNK = 600
_BATCHES_IN_A_CHUNK = 30
_FEWEST_FOR_PRIMAL = 14  # ratings in a row


@dataclass(frozen=True, eq=False)
class FactorModel:
    """A prediction is the product of a user's row and an item's row. The mean and the biases are columns of them."""

    users: Floats
    items: Floats
    note: str = ""

    def predict(self, users: Indices, items: Indices) -> Floats:
        return self.quickly(users, items).astype(np.float64, copy=False)

    def quickly(self, users: Indices, items: Indices) -> Floats:
        """The predictions, in the precision that the model was fitted in."""
        if len(users) < _FEW and 2 * len(items) > len(self.items):
            stars: Floats = (self.users[users] @ self._by_factor).take(items, axis=1)
        else:
            stars = self.users[users] @ self.items.take(items, axis=0).T
        return np.clip(stars, 1, 5, out=stars)

    @cached_property
    def _by_factor(self) -> Floats:
        return np.ascontiguousarray(self.items.T)

    def predict_pairs(self, users: Indices, items: Indices) -> Floats:
        stars = np.empty(len(users))
        for start in range(0, len(users), _BATCH):
            batch = slice(start, start + _BATCH)
            stars[batch] = np.einsum("pf,pf->p", self.users[users[batch]], self.items[items[batch]])
        return np.clip(stars, 1, 5, out=stars)

    def covers(self, users: Indices, items: Indices) -> Mask:
        return np.ones((len(users), len(items)), dtype=bool)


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
    text = "Learning people's tastes"
    progress.report(text, 0)
    stars = ratings.stars.round(9)  # the same bits whatever the file's scale
    mean, spread = stars.mean(), stars.std()
    standard = ((stars - mean) / (spread or 1)).astype(precision_for(len(ratings)), copy=False)
    del stars

    def arranged(by_item: bool) -> list[list[_Batch]]:
        table = ratings.matrix(standard).tocsc() if by_item else ratings.matrix(standard)
        return _chunks(table.indptr, table.indices, table.data)

    by_user, by_item = map_on_threads(arranged, (False, True), len(ratings))

    # In each row the bias comes first, and then the factors.
    users: Floats = np.zeros((len(ratings.users), 1 + FACTORS))
    user_weights = np.ones(len(ratings.users))
    users[:, 1:] = np.random.default_rng(seed).normal(0, 0.1, (len(users), FACTORS))
    for _ in progress.counted(range(SWEEPS), text):
        items = _solve(by_item, item_weights, users, user_weights)
        users = _solve(by_user, user_weights, items, item_weights)
    users *= spread
    users[:, 0] += mean
    return FactorModel(np.insert(users, 0, spread, axis=1), np.insert(items, 1, 1, axis=1))


@dataclass(frozen=True, eq=False)
class _Batch:
    """Rows of about the same number of ratings, padded to one length with the partner -1."""

    rows: Indices
    partners: Indices
    values: Floats

    @property
    def is_short(self) -> bool:
        return bool(self.partners.shape[1] < _FEWEST_FOR_PRIMAL)


def _chunks(starts: Indices, partners: Indices, values: Floats) -> list[list[_Batch]]:
    """The rows in batches, and the batches in chunks that are solved together. A batch of short rows stands alone."""
    lengths = np.diff(starts)
    order = np.argsort(lengths, kind="stable")
    bands = np.floor(4 * np.log2(lengths[order]))
    chunks: list[list[_Batch]] = []
    for first, end in pairwise([0, *(np.flatnonzero(np.diff(bands)) + 1), len(order)]):
        step = max(_BATCH // lengths[order[end - 1]], 1)
        for start in range(first, end, step):
            rows = order[start : min(start + step, end)]
            offsets = np.arange(lengths[rows[-1]], dtype=starts.dtype)
            is_real = offsets < lengths[rows, None]
            positions = (starts[rows, None] + offsets) * is_real
            if not chunks or _is_full(chunks[-1]):
                chunks.append([])
            chunks[-1].append(
                _Batch(rows, np.where(is_real, partners.take(positions), -1), values.take(positions) * is_real)
            )
    return chunks


def _is_full(chunk: list[_Batch]) -> bool:
    rows = sum(len(batch.rows) for batch in chunk)
    return chunk[0].is_short or len(chunk) == _BATCHES_IN_A_CHUNK or rows >= _ROWS_IN_A_CHUNK


def _solve(chunks: list[list[_Batch]], weights: Floats, fixed: Floats, fixed_weights: Floats) -> Floats:
    """Each row's best bias and factors, given those of the other side. A rating weighs the product of two weights."""
    # Scaling the columns makes the ridge 1, and scaling the rows applies their weights. The last row is the padding's.
    precision = chunks[0][0].values.dtype
    shrink = np.array([BIAS_RIDGE, *[FACTOR_RIDGE] * FACTORS], dtype=precision) ** -0.5
    design = np.zeros((len(fixed) + 1, 2 + FACTORS), dtype=precision)
    np.multiply(fixed, shrink, out=design[:-1, :-1])
    design[:-1, 0], design[:-1, -1] = shrink[0], -fixed[:, 0]
    if is_weighted := (fixed_weights != 1).any():
        design[:-1] *= np.sqrt(fixed_weights)[:, None]

    def cases(batch: _Batch) -> Floats:
        stack = design.take(batch.partners, axis=0)
        stack[:, :, -1] += batch.values * stack[:, :, 0] / shrink[0] if is_weighted else batch.values
        return stack

    def solve(chunk: list[_Batch]) -> None:
        rows = np.concatenate([batch.rows for batch in chunk])
        if chunk[0].is_short:
            solved[rows] = short_ridge_regressions(cases(chunk[0]), 1 / weights[rows]) * shrink
        else:
            solved[rows] = ridge_regressions(map(cases, chunk), 1 / weights[rows]) * shrink

    solved = np.empty((len(weights), 1 + FACTORS), dtype=precision)
    list(map_on_threads(solve, chunks, sum(batch.values.size for chunk in chunks for batch in chunk)))
    return solved
