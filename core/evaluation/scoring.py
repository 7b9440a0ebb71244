"""From one contest to the numbers that are kept of it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Indices
from core.evaluation.contest import Contest
from core.evaluation.results import LORENZ_SHARES
from core.evaluation.statistics import Comparison, over_resamples
from core.metrics import Metric, Panel, Unit
from core.metrics.popularity_bias import lorenz_curve

_MOST_RESAMPLES, _FEWEST_RESAMPLES, _DRAWS_IN_ALL = 2000, 200, 15_000_000


@dataclass(frozen=True, eq=False)
class Scores:
    values: Floats  # metrics x list lengths x entrants
    totals: Floats  # the same x groups
    counts: Floats
    lorenz: Floats
    resampled: list[list[Comparison]]  # metrics x list lengths; filled on request


def score(contest: Contest, metrics: Sequence[Metric], tops: Sequence[int], bootstrap_seed: int | None) -> Scores:
    panel = contest.panel
    values, by_group, lorenz = [], [], []
    resampled: list[list[Comparison]] = [[] for _ in metrics]
    for k in tops:
        trials = list(contest.trials(k))
        lorenz.append([lorenz_curve(trial.listing_counts, LORENZ_SHARES) for trial in trials])
        for metric, comparisons in zip(metrics, resampled, strict=True):
            # Totals and counts x entrants x units.
            shares = np.array([(own.totals, own.counts) for own in map(metric.measure, trials)], float).swapaxes(0, 1)
            values.append(metric.value(*shares.sum(axis=2)))
            by_group.append(_by_group(shares, metric.unit, panel))
            if bootstrap_seed is not None:
                comparisons.append(_bootstrap(metric, shares, panel, bootstrap_seed))
    shape = len(tops), len(metrics), len(trials)
    totals, counts = np.array(by_group).swapaxes(0, 1).reshape(2, *shape, -1).swapaxes(1, 2)
    return Scores(np.reshape(values, shape).swapaxes(0, 1), totals, counts, np.array(lorenz), resampled)


def _by_group(shares: Floats, unit: Unit, panel: Panel) -> Floats:
    if unit is Unit.MEMBER:
        return panel.by_group(shares)
    return shares if unit is Unit.GROUP else np.zeros((*shares.shape[:2], len(panel.groups)))


def _bootstrap(metric: Metric, shares: Floats, panel: Panel, seed: int) -> Comparison:
    """Resample the members, or the groups for a metric that has one value per group."""
    mean = metric.value(*shares.sum(axis=2))
    if metric.unit is Unit.MEMBER:
        # A user who is in several groups is drawn with all their seats.
        order = np.argsort(panel.user_of, kind="stable")
        firsts = np.flatnonzero(np.diff(panel.user_of[order], prepend=-1))
        shares = np.add.reduceat(shares[:, :, order], firsts, axis=2)
    shares = shares[:, :, shares[1].any(axis=0)]
    units = shares.shape[2]
    if units < 2:
        return over_resamples(mean, np.full((len(mean), 1), np.nan), units)
    draws = panel.once(_draws, units, seed)
    sums = np.concatenate([shares @ chunk.T.astype(np.float64) for chunk in np.array_split(draws, 10)], axis=2)
    return over_resamples(mean, metric.value(*sums), units)


def _draws(panel: Panel, units: int, seed: int) -> Indices:
    """Resamples x units: how often each is drawn."""
    rng = np.random.default_rng(seed)
    resamples = min(max(_DRAWS_IN_ALL // units, _FEWEST_RESAMPLES), _MOST_RESAMPLES)
    return np.array(
        [np.bincount(rng.integers(units, size=units), minlength=units).astype(np.int8) for _ in range(resamples)]
    )
