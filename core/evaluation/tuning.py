"""Searching UL's weights."""

from collections.abc import Sequence

import numpy as np

from core import progress
from core.aggregation import UlWeights
from core.arrays import Floats
from core.data import Dataset
from core.errors import InputError, Setting
from core.evaluation.contest import Contest
from core.evaluation.plan import Entrant, Plan, Split
from core.evaluation.results import Tuning
from core.evaluation.splitting import Fold, counts_of
from core.evaluation.statistics import defined_mean
from core.metrics import METRICS

# One split picks a winner largely by luck.
_SPLITS = 3


def weight_grid(steps: int) -> tuple[UlWeights, ...]:
    """Every weighting in steps of 1 / `steps`: 66 of them for 10."""
    return tuple(
        UlWeights(average / steps, approval / steps, (steps - average - approval) / steps)
        for average in range(steps + 1)
        for approval in range(steps + 1 - average)
    )


def tune(dataset: Dataset, plan: Plan, draw: Sequence[int] = ()) -> Tuning:
    """Score each weighting on splits of this data alone, for the plan's metric and list length.

    Inside an evaluation, `dataset` is the kept ratings and `draw` tells the repeats apart.
    """
    metric, k = METRICS[plan.settings.tune_metric], plan.lists.top
    if missing := metric.missing(dataset):
        raise InputError(f"{metric.name} cannot be measured on this data. {missing}", Setting.TUNE_METRIC)
    grid = weight_grid(plan.settings.tune_steps)
    entrants = [Entrant(str(weights), "UL", ul=weights) for weights in grid]
    splits, counts = 1 if plan.settings.split is Split.TIME else _SPLITS, counts_of(plan)
    values: Floats = np.empty((len(counts), len(grid), splits))
    made = [0] * len(counts)
    for split in range(splits):
        # The extra numbers keep these draws apart from those of an evaluation's repeats.
        fold = Fold.of(dataset, plan, (*draw, split + 1, 1))
        for row, count in enumerate(counts):
            done = split * len(counts) + row
            with progress.stage(done / values[:, 0].size, (done + 1) / values[:, 0].size, "Trying weights"):
                groups = fold.groups(count)
                shares = map(metric.measure, Contest(fold, groups, entrants, [k], [metric]).trials(k))
                values[row, :, split] = [metric.value(own.totals.sum(), own.counts.sum()) for own in shares]
            made[row] = len(groups)
    if np.isnan(values).all():
        raise InputError(
            f"{metric.name} is undefined for Upward leveling with these data and settings.", Setting.TUNE_METRIC
        )
    return Tuning(plan, metric.key, k, tuple(made), grid, defined_mean(values))
