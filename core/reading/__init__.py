"""From the files that analysts have to ratings, with an account of how they were read."""

from core.reading.account import Account, LeftOut, Reading, Source
from core.reading.members import read_members
from core.reading.options import Choice, DateOrder, DecimalMark, Layout, OpenQuestion, ReadOptions, Values
from core.reading.reader import read

__all__ = [
    "Account",
    "Choice",
    "DateOrder",
    "DecimalMark",
    "Layout",
    "LeftOut",
    "OpenQuestion",
    "ReadOptions",
    "Reading",
    "Source",
    "Values",
    "read",
    "read_members",
]
