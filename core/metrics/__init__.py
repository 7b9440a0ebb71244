"""How good lists are, by aspect. Importing an aspect registers its metrics."""

# isort: off
from core.metrics import accuracy, diversity, novelty, coverage, popularity_bias, fairness

# isort: on
from core.metrics.holdout import Holdout
from core.metrics.metric import METRICS, Aspect, Metric, MetricFacts, Needs, Shares, Unit
from core.metrics.panel import Panel
from core.metrics.published import PUBLISHED_NDCG
from core.metrics.trial import Estimates, Trial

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


def metric_for(key: str) -> MetricFacts:
    """Any metric that results can hold."""
    return PUBLISHED_NDCG if key == PUBLISHED_NDCG.key else METRICS[key]


__all__ = [
    "HEADLINE_METRICS",
    "METRICS",
    "Aspect",
    "Estimates",
    "Holdout",
    "Metric",
    "MetricFacts",
    "Needs",
    "Panel",
    "Shares",
    "Trial",
    "Unit",
    "accuracy",
    "coverage",
    "diversity",
    "fairness",
    "metric_for",
    "novelty",
    "popularity_bias",
]
