"""How much of the catalogue do the lists draw on?"""

import numpy as np

from core.metrics.metric import Aspect, Needs, Shares, Unit, metric
from core.metrics.trial import Trial


@metric(
    "catalogue_coverage",
    "Catalogue coverage",
    "The share of all items that are on some group's list.",
    Aspect.COVERAGE,
    Unit.SYSTEM,
    best_possible=lambda places, items: min(places / items, 1),
)
def catalogue_coverage(trial: Trial) -> Shares:
    return Shares.of(float(np.mean(trial.listing_counts > 0)))


@metric(
    "aggregate_diversity",
    "Distinct items",
    "How many different items are on the groups' lists.",
    Aspect.COVERAGE,
    Unit.SYSTEM,
    decimals=1,
    best_possible=min,
)
def aggregate_diversity(trial: Trial) -> Shares:
    return Shares.of(float(np.count_nonzero(trial.listing_counts)))


@metric(
    "prediction_coverage",
    "Prediction coverage",
    "The share of the items that a method can score for a member, without falling back on a mean.",
    Aspect.COVERAGE,
    Unit.GROUP,
    needs=Needs.ESTIMATES,
)
def prediction_coverage(trial: Trial) -> Shares:
    assert trial.estimates is not None
    return Shares(trial.estimates.scored_pairs, trial.estimates.open_pairs)
