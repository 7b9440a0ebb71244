"""One group that meets again and again, and picks fairly over time."""

from core.meetings.enjoyment import EnjoymentTable, enjoyment_table
from core.meetings.history import Meeting, MeetingSeries, MeetingSettings
from core.meetings.pick_rules import PICK_RULES
from core.meetings.planner import MeetingPlanner, Proposal
from core.meetings.record import Record

__all__ = [
    "PICK_RULES",
    "EnjoymentTable",
    "Meeting",
    "MeetingPlanner",
    "MeetingSeries",
    "MeetingSettings",
    "Proposal",
    "Record",
    "enjoyment_table",
]
