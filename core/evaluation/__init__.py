"""Which method does best, and is the difference real?"""

from core.evaluation.plan import EvaluationPlan, EvaluationSettings, Protocol, Split
from core.evaluation.protocols import evaluate
from core.evaluation.results import Evaluation, Figure, Tuning, View

__all__ = [
    "Evaluation",
    "EvaluationPlan",
    "EvaluationSettings",
    "Figure",
    "Protocol",
    "Split",
    "Tuning",
    "View",
    "evaluate",
]
