"""The main patterns in a sparse table of users x items."""

import numpy as np

from core.arrays import Floats, Sparse
from core.grouping.rows import holding, row_sums

_SPARE_AXES = 8  # they speed up the convergence of the others
_POWER_PASSES = 4
_FIT_PASSES = 6


def main_axes(table: Sparse, count: int, seed: int) -> Floats:
    """Items x axes: up to `count` right singular vectors, strongest first, and fewer if the rank is lower.

    Unlike scikit-learn's randomised SVD, it never factorises anything with a row for each user.
    """
    axes: Floats = np.random.default_rng(seed).standard_normal((table.shape[1], count + _SPARE_AXES), np.float32)
    for _ in range(_POWER_PASSES):
        axes = table.T @ (table @ axes)
        squares, turn = _spectrum(axes.astype(np.float64))
        real = squares > 1e-11 * squares.max(initial=0)
        axes = axes @ (turn[:, real] / np.sqrt(squares[real])).astype(np.float32)
    return axes @ _spectrum(table @ axes)[1][:, :count]


def trust(table: Sparse, axes: Floats) -> Floats:
    """For each axis, the share of its strength that is signal: 0 if chance alone would give as much.

    It is the optimal shrinker of Gavish and Donoho (2017), with the noise measured where each axis lies.
    """
    values = table.data.astype(np.float64)
    by_item, by_user = (
        np.maximum(row_sums(side, values**2) - row_sums(side, values) ** 2 / side.shape[1], 0)
        for side in (table.T, table)
    )
    squares = table @ axes
    squares **= 2
    strength = squares.sum(axis=0, dtype=np.float64)
    down, across = np.sqrt(by_item @ axes**2), np.sqrt(by_user.astype(np.float32) @ squares / strength)
    above, below = (np.maximum(strength - edge**2, 0) for edge in (down + across, down - across))
    shares: Floats = np.sqrt(above * below) / strength
    return shares


def fitted_users(table: Sparse, start: Floats) -> Floats:
    """Users x factors that fit the filled cells alone, by variational Bayes from the item factors in `start`.

    An SVD reads every gap as a 0, which drowns the signal when users have few ratings.
    """
    filled = holding(table, np.ones(table.nnz), np.float64)
    variance = float(np.mean(table.data.astype(np.float64) ** 2))
    noise = 0.6 * variance
    items = start * np.sqrt((variance - noise) / (start**2).sum(axis=1).mean())
    item_moments = items[:, :, None] * items[:, None, :]
    users, user_moments = _posterior(table, filled, items, item_moments, np.eye(start.shape[1]), noise)
    for _ in range(_FIT_PASSES - 1):
        prior = np.linalg.inv(item_moments.mean(axis=0))
        items, item_moments = _posterior(table.T, filled.T, users, user_moments, prior, noise)
        users, user_moments = _posterior(table, filled, items, item_moments, np.eye(start.shape[1]), noise)
    return users


def _posterior(
    table: Sparse, filled: Sparse, factors: Floats, moments: Floats, prior: Floats, noise: float
) -> tuple[Floats, Floats]:
    """The means and second moments of the rows' factors, given those of the columns."""
    evidence = (filled @ moments.reshape(len(moments), -1)).reshape(-1, *prior.shape)
    covariances = np.linalg.inv(prior + evidence / noise)
    means = np.einsum("rab,rb->ra", covariances, table @ factors / noise)
    return means, covariances + means[:, :, None] * means[:, None, :]


def _spectrum(columns: Floats) -> tuple[Floats, Floats]:
    squares, turn = np.linalg.eigh(columns.T @ columns)
    return squares[::-1], turn[:, ::-1]
