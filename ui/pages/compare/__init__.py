"""The Compare page."""

from ui.pages.compare.page import ComparePage

__all__ = ["ComparePage"]
