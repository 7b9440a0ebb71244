"""Predicted ratings. Importing a family registers its predictors."""

from core.prediction import factors, neighbours  # noqa: F401
from core.prediction.choice_matrix import ChoiceMatrix
from core.prediction.predictor import PREDICTORS, Models
from core.prediction.sampling import stand_ins

__all__ = ["PREDICTORS", "ChoiceMatrix", "Models", "stand_ins"]
