"""Arithmetic on tables with a row for each user, whether dense or sparse."""

from typing import Any, TypeAlias

import numpy as np

from core.arrays import Floats, Indices, Sparse
from core.data import Ratings

Points: TypeAlias = "Floats | Sparse"


def star_rows(ratings: Ratings) -> Sparse:
    """The stars as users x items, in single precision, which wipes out the rounding of a rescaled file."""
    from scipy.sparse import csr_array

    items, starts = (positions.astype(np.int32, copy=False) for positions in (ratings.item_of, ratings.starts))
    return csr_array((ratings.stars.astype(np.float32), items, starts), shape=ratings.shape)


def holding(rows: Sparse, values: Floats, precision: type[np.floating[Any]] = np.float32) -> Sparse:
    """A table with the same cells as `rows`, and other values."""
    return type(rows)((values.astype(precision, copy=False), rows.indices, rows.indptr), shape=rows.shape)


def row_sums(rows: Sparse, values: Floats) -> Floats:
    """The sum of each row's values, in double precision. A product is several times as quick as `np.bincount`."""
    sums: Floats = holding(rows, values, np.float64) @ np.ones(rows.shape[1])
    return sums


def row_of(rows: Sparse) -> Indices:
    return np.repeat(np.arange(rows.shape[0]), np.diff(rows.indptr))


def means_by(labels: Indices, values: Floats, count: int, caution: float = 0) -> Floats:
    """Each label's mean, as if it had `caution` more values of 0. A label with no values gets 0."""
    means: Floats = np.bincount(labels, values, count) / np.maximum(np.bincount(labels, minlength=count) + caution, 1)
    return means


def membership(groups: Indices, members: Indices, shape: tuple[int, int]) -> Sparse:
    """A table of groups x users with 1 for each member. Its product with another sums each group's rows."""
    from scipy.sparse import csr_array

    return csr_array((np.ones(len(members), np.float32), (groups.astype(np.int32), members.astype(np.int32))), shape)


def dense(table: Any) -> Floats:
    return table if isinstance(table, np.ndarray) else table.toarray()


def some_of(total: int, most: int, seed: int) -> Indices:
    """Ascending positions: all of them, or `most` at random."""
    return np.arange(total) if total <= most else np.sort(np.random.default_rng(seed).choice(total, most, False))
