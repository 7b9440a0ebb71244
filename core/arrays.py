"""Array types, and the few array idioms that several packages need."""

from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Floats: TypeAlias = NDArray[np.floating[Any]]
Indices: TypeAlias = NDArray[np.signedinteger[Any]]
Mask: TypeAlias = NDArray[np.bool_]
Sparse: TypeAlias = "csr_array"  # by name, as the window must not load SciPy

DECIMALS = 9  # figures that agree to this many decimals are a tie
_FEWEST_FOR_SINGLE_PRECISION = 500_000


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


def places_among(chosen: Indices, total: int) -> Indices:
    """For each of `total` positions, its place among the chosen, or -1."""
    places = np.full(total, -1)
    places[chosen] = np.arange(len(chosen))
    return places


def sorted_with_positions(keys: Indices) -> tuple[Indices, Indices]:
    """The sorted keys (64-bit, -1 or more) and where each stood. Equals keep their order. It overwrites `keys`."""
    bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits < 63:
        # With the position packed below the key, a plain sort does the work of a far slower stable argsort.
        keys <<= bits
        keys |= np.arange(len(keys), dtype=np.int32)
        keys.sort()
        order = keys.astype(np.int32) & ((1 << bits) - 1)
        keys >>= bits
    else:
        order = np.argsort(keys, kind="stable").astype(np.int32)
        keys = keys[order]
    return keys, order


def ranks_of_sorted(keys: Indices) -> Floats:
    """The ranks of sorted keys, from 0 upward. Equal keys share their mean rank."""
    is_new = keys[1:] != keys[:-1]
    if is_new.all():
        return np.arange(len(keys), dtype=np.float64)
    edges = np.flatnonzero(np.concatenate(([True], is_new, [True])))
    return np.repeat((edges[:-1] + edges[1:] - 1) / 2, np.diff(edges))


def mean_ranks(keys: Indices) -> Floats:
    """The ranks of keys of 0 or more in any order, from 0 upward. Equal keys share their mean rank."""
    ordered, order = sorted_with_positions(keys.astype(np.int64))
    ranks = np.empty(len(keys))
    ranks[order] = ranks_of_sorted(ordered)
    return ranks


def ratio(above: Floats | Indices, below: Floats | Indices) -> Floats:
    """The quotient, which is NaN (undefined) where the denominator is 0."""
    quotient: Floats = np.divide(above, np.where(below != 0, below, np.nan))
    return quotient


def defined_mean(values: Floats, axis: int = -1) -> Floats:
    """The mean without the NaNs. It is NaN if nothing else is left."""
    is_defined = ~np.isnan(values)
    with np.errstate(invalid="ignore"):
        means: Floats = np.where(is_defined, values, 0).sum(axis) / is_defined.sum(axis)
    return means


def precision_for(ratings: int) -> type[np.floating[Any]]:
    """Single precision halves the work on large data. Small data has exact ties, which only double precision keeps."""
    return np.float32 if ratings >= _FEWEST_FOR_SINGLE_PRECISION else np.float64


def counts_of(codes: Indices, distinct: int) -> Indices:
    """How often each code occurs. `np.bincount` alone would first copy all the codes to 64 bits."""
    step, counts = max(1 << 17, 4 * distinct), np.zeros(distinct, dtype=np.int64)
    for start in range(0, len(codes), step):
        counts += np.bincount(codes[start : start + step], minlength=distinct)
    return counts
