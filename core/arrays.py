"""Array types, and the few array idioms that several packages need."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Indices: TypeAlias = NDArray[np.signedinteger[Any]]
Mask: TypeAlias = NDArray[np.bool_]


def starts_of(lengths: Indices) -> Indices:
    """Where each of consecutive runs starts, and then where the last one ends."""
    starts = np.zeros(len(lengths) + 1, dtype=np.int64)
    np.cumsum(lengths, out=starts[1:])
    return starts


def runs(starts: Indices, chosen: Indices) -> tuple[Indices, Indices]:
    """The positions that the chosen runs cover, one run after another, and the runs' lengths."""
    first = starts[chosen]
    lengths = starts[chosen + 1] - first
    shifts = first - (np.cumsum(lengths) - lengths)
    return np.arange(lengths.sum()) + np.repeat(shifts, lengths), lengths


def mean_ranks(keys: Indices) -> Floats:
    """Each key's rank from 0 upward; equal keys share their mean rank."""
    order = np.argsort(keys)
    ordered = keys[order]
    is_new = ordered[1:] != ordered[:-1]
    ranks = np.empty(len(keys))
    if is_new.all():
        ranks[order] = np.arange(len(keys))
    else:
        edges = np.flatnonzero(np.concatenate(([True], is_new, [True])))
        ranks[order] = np.repeat((edges[:-1] + edges[1:] - 1) / 2, np.diff(edges))
    return ranks
