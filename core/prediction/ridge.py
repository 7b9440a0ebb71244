"""Thousands of small ridge regressions at once."""

from collections.abc import Iterable

import numpy as np

from core.arrays import Floats

_FEWEST_SIDE_BY_SIDE = 100


def ridge_regressions(stacks: Iterable[Floats], ridges: Floats) -> Floats:
    """The weights, as regressions x inputs. Each stack is regressions x cases x (the inputs, then the target)."""
    products = np.concatenate([stack.transpose(0, 2, 1) @ stack for stack in stacks])
    return _solved(products[:, :, :-1], ridges)


def short_ridge_regressions(stack: Floats, ridges: Floats) -> Floats:
    """The weights of regressions with fewer cases than inputs, for which the dual system is the smaller."""
    # With the regressions side by side, NumPy does not call BLAS once for each tiny product.
    cases = np.ascontiguousarray(stack.transpose(1, 2, 0))
    inputs, targets = cases[:, :-1], cases[:, -1:]
    systems = np.concatenate((np.einsum("air,bir->abr", inputs, inputs), targets), axis=1)
    weights: Floats = np.einsum("rc,cir->ri", _solved(systems.transpose(2, 1, 0), ridges), inputs)
    return weights


def _solved(systems: Floats, ridges: Floats) -> Floats:
    """The solutions of systems that are each a symmetric matrix with its right-hand side as a last row.

    LAPACK spends most of its time on getting to each small matrix. Cholesky's steps, taken for all at once, do not.
    """
    size = systems.shape[2]
    np.einsum("rii->ri", systems[:, :size])[...] += ridges[:, None]
    if len(systems) < _FEWEST_SIDE_BY_SIDE:
        return np.linalg.solve(systems[:, :size], systems[:, size, :, None])[:, :, 0]
    lower = np.ascontiguousarray(systems.transpose(2, 1, 0))  # column, row, system
    for column in range(size):
        entries = lower[column, column:]
        entries -= np.einsum("crs,cs->rs", lower[:column, column:], lower[:column, column])
        entries /= np.sqrt(entries[0])
    solution = lower[:, size].copy()
    for row in reversed(range(size)):
        solution[row] /= lower[row, row]
        solution[:row] -= lower[:row, row] * solution[row]
    return solution.T
