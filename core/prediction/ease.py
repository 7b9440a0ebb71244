"""EASE (Steck 2019): a ridge regression of each item on all the others."""

from collections.abc import Callable

import numpy as np

from core import progress
from core.arrays import Floats, Indices, Sparse

# From rows of the table, and which columns are wanted: the fitted values, where the table has none.
Fitted = Callable[[Indices, Indices | slice], Floats]

TEXT = "Learning which items go together"
_BAND = 500  # items


def fitted(table: Sparse, weights: Floats, ridge: float) -> Fitted:
    """The regression fitted to a table of users x items, with a weight for each user."""
    users, items = table.shape
    return (_by_users if users < items else _by_items)(table, weights, ridge)


def links_of(together: Floats, ridge: float) -> Floats:
    """Items x items: what having one says about having the other. Overwrites `together`, the items' inner products."""
    np.einsum("ii->i", together)[...] += ridge
    links = _inverse(together)
    links /= -links.diagonal()
    np.fill_diagonal(links, 0)
    return links


def inner_products(table: Sparse, weights: Floats) -> Floats:
    """Items x items, with a weight for each user. Only the upper triangle is sure to be filled."""
    items = table.shape[1]
    weighted = table.tocsc().T
    weighted.data *= weights.astype(table.dtype).take(weighted.indices)
    together = np.zeros((items, items), dtype=table.dtype)
    for start in progress.counted(range(0, items, _BAND), TEXT):
        together[start : start + _BAND, start:] = dense_product(weighted[start : start + _BAND], table[:, start:])
    return together


def dense_product(left: Sparse, right: Sparse) -> Floats:
    """The product of two sparse tables. SciPy would first make a sparse one, which takes three times as long."""
    from sklearn.utils.extmath import safe_sparse_dot

    return np.ascontiguousarray(safe_sparse_dot(left, right, dense_output=True))


def _by_items(table: Sparse, weights: Floats, ridge: float) -> Fitted:
    links = links_of(inner_products(table, weights), ridge)
    return lambda rows, columns: table[rows].tocsc() @ np.ascontiguousarray(links[:, columns])


def _by_users(table: Sparse, weights: Floats, ridge: float) -> Fitted:
    """The same fit by Woodbury's identity: with fewer users than items, it has a smaller inverse."""
    by_item = np.ascontiguousarray(table.T.toarray(), dtype=np.float64)
    together = table @ by_item
    np.einsum("ii->i", together)[...] += ridge / weights
    leverage = table.T @ _inverse(together)
    leverage *= (ridge / (np.einsum("iu,iu->i", by_item, leverage) - 1))[:, None]
    values = np.divide(leverage.T, weights[:, None], out=np.empty(table.shape, dtype=table.dtype))
    return lambda rows, columns: values[rows][:, columns]


def _inverse(matrix: Floats) -> Floats:
    """The inverse of a positive definite matrix. It reads only the upper triangle, and overwrites the matrix."""
    from scipy.linalg.lapack import get_lapack_funcs

    factor, invert = get_lapack_funcs(("potrf", "potri"), (matrix,))
    upper: Floats = invert(factor(matrix.T, lower=True, overwrite_a=True)[0], lower=True, overwrite_c=True)[0].T
    inverse: Floats = upper + upper.T
    np.fill_diagonal(inverse, upper.diagonal())
    return inverse
