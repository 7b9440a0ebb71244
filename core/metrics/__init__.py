"""How good lists are, by aspect. Importing an aspect registers its metrics."""

# isort: off
from core.metrics import accuracy, diversity, novelty, coverage, popularity_bias, fairness

# isort: on
from core.metrics.holdout import Holdout
from core.metrics.judged_lists import Estimates, JudgedLists
from core.metrics.judges import Judges
from core.metrics.metric import METRICS, Aspect, Metric, MetricFacts, Needs, Shares, Unit
from core.metrics.published import PUBLISHED_NDCG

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
    "JudgedLists",
    "Judges",
    "Metric",
    "MetricFacts",
    "Needs",
    "Shares",
    "Unit",
    "accuracy",
    "coverage",
    "diversity",
    "fairness",
    "metric_for",
    "novelty",
    "popularity_bias",
]
