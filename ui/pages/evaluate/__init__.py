"""The Evaluate page."""

from ui.pages.evaluate.page import EvaluatePage

__all__ = ["EvaluatePage"]
