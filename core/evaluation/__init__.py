"""Which method does best, and is the difference real?"""

from core.evaluation.held_out import sweep
from core.evaluation.plan import EvaluationPlan, EvaluationSettings, Protocol, Split
from core.evaluation.protocols import entrants_of, evaluate
from core.evaluation.results import Evaluation, Figure, Tuning, View
from core.evaluation.tuning import tune

__all__ = [
    "Evaluation",
    "EvaluationPlan",
    "EvaluationSettings",
    "Figure",
    "Protocol",
    "Split",
    "Tuning",
    "View",
    "entrants_of",
    "evaluate",
    "sweep",
    "tune",
]
