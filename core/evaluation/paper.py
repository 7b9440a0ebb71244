"""What Seo et al. (2018) report: the legible cells of their Tables 9 and 10, and their weights."""

import csv
from functools import cache
from pathlib import Path

import numpy as np

from core.aggregation import UL_PRESETS, UlWeights
from core.data import Ratings
from core.evaluation.results import Evaluation, View

COUNTS = (4, 8, 16, 32, 64, 128)
REPEATS = 100
RIVALS_OF_UL = ("AU", "Avg", "MP", "SC", "AV", "BC", "CR", "MR", "AwM", "LM")
VARIANTS = ("UL_Avg_Dev", "UL_AV_Dev", "UL_All")
TABLES = {"ndcg_published": "Table 9", "diversity": "Table 10"}

# These are illegible in our copy, so they continue the trend of their neighbours.
_INFERRED_WEIGHTS = {
    (32, "UL_All"): UlWeights(0.3, 0.1, 0.6),
    (128, "UL_AV_Dev"): UlWeights(0, 0.2, 0.8),
    (128, "UL_All"): UlWeights(0.2, 0.1, 0.7),
}


@cache
def _rows() -> list[dict[str, str]]:
    return list(csv.DictReader(Path(__file__).with_name("published_tables.csv").read_text().splitlines()))


@cache
def figures() -> dict[tuple[int, str, str, int], float]:
    """The paper's means, by number of groups, method, metric and list length."""
    return {(int(row["groups"]), row["method"], row["metric"], int(row["k"])): float(row["mean"]) for row in _rows()}


def weights(count: int, variant: str) -> UlWeights:
    """The paper's weights for a variant, or the preset for a number of groups that it did not try."""
    for row in _rows():
        if (int(row["groups"]), row["method"]) == (count, variant):
            return UlWeights(float(row["alpha"]), float(row["beta"]), float(row["gamma"]))
    return _INFERRED_WEIGHTS.get((count, variant), UL_PRESETS[variant][1])


def belongs_to(variant: str, weights: UlWeights) -> bool:
    """Whether a weighting uses just the parts that the variant is named for."""
    return [weight > 0 for weight in weights.values] == [weight > 0 for weight in UL_PRESETS[variant][1].values]


def is_its_data(ratings: Ratings) -> bool:
    """Whether these are the paper's ratings, MovieLens 100K, going by their sizes and their sum."""
    return (*ratings.shape, len(ratings), ratings.stars.sum()) == (943, 1682, 100_000, 352_986)


def differences(evaluation: Evaluation, metric: str) -> list[float]:
    """Our figure less the paper's, for every cell that both have."""
    pairs = [
        (evaluation.figures(View(count, k, metric, key))[key].mean, theirs)
        for (count, key, cell_metric, k), theirs in figures().items()
        if cell_metric == metric
        and count in evaluation.counts
        and k in evaluation.tops
        and metric in evaluation.metrics
    ]
    return [ours - theirs for ours, theirs in pairs if evaluation.on_papers_data and not np.isnan(ours)]
