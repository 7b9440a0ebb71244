"""The aggregation methods, by family. Importing a family registers its methods."""

from core.aggregation import (  # noqa: F401
    baseline,
    borderline,
    consensus,
    copeland,
    fair,
    fresh_consensus,
    history,
    majority,
    turns,
    upward_leveling,
)
from core.aggregation.ballots import Ballots
from core.aggregation.method import METHODS, Input, ScoreKind, as_read_by
from core.aggregation.ranking import Ranking
from core.aggregation.settings import UL_PRESETS, MethodSettings, UlWeights
from core.aggregation.upward_leveling import UlParts

PAPER_METHODS = ("AU", "Mu", "Avg", "MP", "PV", "SC", "AV", "BC", "Fa", "CR", "MR", "AwM", "LM", "Fa2", "UL")
FAIR_METHODS = ("GFAR", "EP-FuzzDA", "GreedyLM", "SPGreedy")
FRESH_CONSENSUS = "FC"
BASELINE = "Popular"
BASELINES = (BASELINE, "Popular-new")
HISTORY = "History"
MOST_CHOSEN = "Popular-chosen"  # the baseline where groups' choices are known

__all__ = [
    "BASELINE",
    "BASELINES",
    "FAIR_METHODS",
    "FRESH_CONSENSUS",
    "HISTORY",
    "METHODS",
    "MOST_CHOSEN",
    "PAPER_METHODS",
    "UL_PRESETS",
    "Ballots",
    "Input",
    "MethodSettings",
    "Ranking",
    "ScoreKind",
    "UlParts",
    "UlWeights",
    "as_read_by",
]
