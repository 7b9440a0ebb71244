"""One group that meets again and again, and picks fairly over time."""

from core.meetings.history import Meeting, MeetingSettings, Series
from core.meetings.organiser import Organiser, Proposal
from core.meetings.pick_rules import PICK_RULES, PickRule
from core.meetings.record import Record
from core.meetings.tastes import Tastes, tastes_of

__all__ = [
    "PICK_RULES",
    "Meeting",
    "MeetingSettings",
    "Organiser",
    "PickRule",
    "Proposal",
    "Record",
    "Series",
    "Tastes",
    "tastes_of",
]
