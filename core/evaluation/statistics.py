"""Intervals and paired tests."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.metrics.trial import ratio

SIGNIFICANCE = 0.05


@dataclass(frozen=True, eq=False)
class Comparison:
    """Of several methods on one metric. Intervals are the half-widths of 95% ones; NaN is undefined."""

    mean: Floats
    interval: Floats
    gap_interval: Floats  # methods x methods, of the difference
    p: Floats  # methods x methods


def over_repeats(samples: Floats, overlap: float = 0.0, adjust: bool = False) -> Comparison:
    """Paired t-tests on methods x repeats.

    Repeats that share data vary less than new data would. `overlap`, the hidden ratings over the kept, widens
    the variance for that (Nadeau and Bengio 2003). `adjust` applies Holm's method to all pairs.
    """
    mean, variance, count = _moments(samples)
    gap, gap_variance, gap_count = _moments(samples[:, None] - samples)
    error, gap_error = (
        np.sqrt(variance * (ratio(count, count**2) + overlap)),
        np.sqrt(gap_variance * (ratio(gap_count, gap_count**2) + overlap)),
    )
    return _compare(mean, error, count - 1, gap, gap_error, gap_count - 1, adjust)


def over_resamples(mean: Floats, resamples: Floats, units: int) -> Comparison:
    """The same from one repeat, with the errors of methods x bootstrap resamples of so many members or groups."""
    error = np.sqrt(_moments(resamples)[1])
    gap_error = np.sqrt(_moments(resamples[:, None] - resamples)[1])
    freedom = np.array(units - 1.0)
    return _compare(mean, error, freedom, mean[:, None] - mean, gap_error, freedom, adjust=True)


def holm(p: Floats) -> Floats:
    """Adjusted for the number of tests, of which the undefined are none."""
    order = np.argsort(p)[: np.count_nonzero(~np.isnan(p))]
    adjusted = np.full(len(p), np.nan)
    adjusted[order] = np.maximum.accumulate(p[order] * np.arange(len(order), 0, -1)).clip(max=1)
    return adjusted


def defined_mean(values: Floats, axis: int = -1) -> Floats:
    return ratio(np.nansum(values, axis=axis), (~np.isnan(values)).sum(axis=axis))


def _moments(samples: Floats) -> tuple[Floats, Floats, Floats]:
    count = (~np.isnan(samples)).sum(axis=-1).astype(np.float64)
    mean = defined_mean(samples)
    return mean, ratio(np.nansum((samples - mean[..., None]) ** 2, axis=-1), (count - 1).clip(0)), count


def _compare(
    mean: Floats, error: Floats, freedom: Floats, gap: Floats, gap_error: Floats, gap_freedom: Floats, adjust: bool
) -> Comparison:
    from scipy.special import stdtr, stdtrit

    with np.errstate(divide="ignore", invalid="ignore"):
        t = np.abs(gap) / gap_error
    p = np.where(np.abs(gap) + gap_error < 1e-12, 1.0, 2 * stdtr(gap_freedom, -t))
    p[np.broadcast_to(gap_freedom < 1, p.shape)] = np.nan
    if adjust:
        above, below = np.triu_indices(len(mean), 1)
        p[above, below] = p[below, above] = holm(p[above, below])
    level = 1 - SIGNIFICANCE / 2
    return Comparison(mean, error * stdtrit(freedom, level), gap_error * stdtrit(gap_freedom, level), p)
