"""The Groups page."""

from ui.pages.groups.page import GroupsPage

__all__ = ["GroupsPage"]
