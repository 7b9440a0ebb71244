"""The Decide page."""

from ui.pages.decide.page import DecidePage

__all__ = ["DecidePage"]
