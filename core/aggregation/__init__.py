"""The aggregation methods, by family. Importing a family registers its methods."""

from core.aggregation import baseline, borderline, consensus, copeland, majority, turns, upward_leveling
from core.aggregation.ballots import Ballots
from core.aggregation.method import METHODS, Input, Method, ScoreKind
from core.aggregation.ranking import Ranking
from core.aggregation.settings import UL_PRESETS, MethodSettings, UlWeights
from core.aggregation.upward_leveling import UlParts

PAPER_METHODS = ("AU", "Mu", "Avg", "MP", "PV", "SC", "AV", "BC", "Fa", "CR", "MR", "AwM", "LM", "Fa2", "UL")
BASELINE = "Popular"

__all__ = [
    "BASELINE",
    "METHODS",
    "PAPER_METHODS",
    "UL_PRESETS",
    "Ballots",
    "Input",
    "Method",
    "MethodSettings",
    "Ranking",
    "ScoreKind",
    "UlParts",
    "UlWeights",
    "baseline",
    "borderline",
    "consensus",
    "copeland",
    "majority",
    "turns",
    "upward_leveling",
]
