"""How good lists are, by aspect. Importing an aspect registers its metrics."""

# isort: off
from core.metrics import accuracy, diversity, novelty, coverage, popularity_bias, fairness  # noqa: F401

# isort: on
from core.metrics.holdout import Holdout
from core.metrics.judged_lists import Estimates
from core.metrics.judges import Judges
from core.metrics.metric import CHOICE_METRICS, HIT_RATE, METRICS, Aspect, Needs, Unit, metric_for

# One good metric for each aspect, and the rating that keeps NDCG honest.
HEADLINE_METRICS = (
    "ndcg",
    "held_out_rating",
    "diversity",
    "item_popularity",
    "catalogue_coverage",
    "serendipity",
    "gini",
    "jain",
)


__all__ = [
    "CHOICE_METRICS",
    "HEADLINE_METRICS",
    "HIT_RATE",
    "METRICS",
    "Aspect",
    "Estimates",
    "Holdout",
    "Judges",
    "Needs",
    "Unit",
    "metric_for",
]
