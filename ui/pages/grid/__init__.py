"""The grid, in which ratings are typed and corrected."""

from ui.pages.grid.page import GridPage

__all__ = ["GridPage"]
