"""From the lists of one split to the numbers that are kept of it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.evaluation.entrant_lists import EntrantLists
from core.evaluation.results import LORENZ_SHARES
from core.evaluation.statistics import PairedTests, Scatter, over_repeats
from core.metrics import Judges, Metric, Unit
from core.metrics.popularity_bias import lorenz_curve


@dataclass(frozen=True, eq=False)
class Scores:
    values: Floats  # metrics x list lengths x entrants
    totals: Floats  # the same x groups
    counts: Floats
    lorenz: Floats
    scatter: list[list[Scatter]]  # metrics x list lengths


def score(entrant_lists: EntrantLists, metrics: Sequence[Metric], tops: Sequence[int]) -> Scores:
    judges = entrant_lists.judges
    values, by_group, lorenz = [], [], []
    scatter: list[list[Scatter]] = [[] for _ in metrics]
    for k in tops:
        judged_lists = list(entrant_lists.judged_lists(k))
        lorenz.append([lorenz_curve(judged.listing_counts, LORENZ_SHARES) for judged in judged_lists])
        for metric, by_top in zip(metrics, scatter, strict=True):
            # Totals and counts x entrants x units.
            shares = np.array([(own.totals, own.counts) for own in map(metric.measure, judged_lists)], float).swapaxes(
                0, 1
            )
            values.append(metric.value(*shares.sum(axis=2)))
            by_group.append(_by_group(shares, metric.unit, judges))
            person_totals, person_counts = _by_person(shares, metric.unit, judges)
            by_top.append(Scatter.of(person_totals, person_counts, metric.is_root))
    shape = len(tops), len(metrics), len(judged_lists)
    totals, counts = np.array(by_group).swapaxes(0, 1).reshape(2, *shape, -1).swapaxes(1, 2)
    return Scores(np.reshape(values, shape).swapaxes(0, 1), totals, counts, np.array(lorenz), scatter)


def paired_tests(repeats: Sequence[Scores], overlap: float) -> list[list[PairedTests]]:
    """For each metric and list length."""
    return [
        [
            over_repeats(samples, overlap, True, Scatter.mean([own.scatter[metric][top] for own in repeats]))
            for top, samples in enumerate(by_top)
        ]
        for metric, by_top in enumerate(np.stack([own.values for own in repeats], axis=-1))
    ]


def _by_group(shares: Floats, unit: Unit, judges: Judges) -> Floats:
    if unit is Unit.MEMBER:
        return judges.by_group(shares)
    return shares if unit is Unit.GROUP else np.zeros((*shares.shape[:2], len(judges.groups)))


def _by_person(shares: Floats, unit: Unit, judges: Judges) -> Floats:
    """A user who is in several groups counts once, with all their seats."""
    if unit is not Unit.MEMBER or not len(judges.user_of):
        return shares
    order = np.argsort(judges.user_of, kind="stable")
    firsts = np.flatnonzero(np.diff(judges.user_of[order], prepend=-1))
    return shares if len(firsts) == len(order) else np.add.reduceat(shares[:, :, order], firsts, axis=2)
