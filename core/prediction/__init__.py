"""Predicted ratings."""

from core.prediction.predictor import PREDICTORS, Model, Models, Predictor

__all__ = ["PREDICTORS", "Model", "Models", "Predictor"]
