"""Predicted ratings. Importing a family registers its predictors."""

from core.prediction import factors, neighbours
from core.prediction.error import PredictionError, prediction_error
from core.prediction.predictor import PREDICTORS, Model, Models, Predictor

__all__ = [
    "PREDICTORS",
    "Model",
    "Models",
    "PredictionError",
    "Predictor",
    "factors",
    "neighbours",
    "prediction_error",
]
