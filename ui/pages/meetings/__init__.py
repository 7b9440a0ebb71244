"""The next pick for one group, and its history."""

from ui.pages.meetings.page import MeetingsPage

__all__ = ["MeetingsPage"]
