"""From the files that analysts have to ratings, with an account of how they were read."""

from core.reading.account import Account, LeftOut, Reading, Source
from core.reading.guessing.arrangement import LAYOUTS
from core.reading.guessing.fields import span_text
from core.reading.guessing.values import UnknownAnswers
from core.reading.members import read_members
from core.reading.options import Choice, DateOrder, DecimalMark, Layout, OpenQuestion, ReadOptions, Rows, Values
from core.reading.preview import Preview, preview
from core.reading.reader import read
from core.reading.sources.delimited import SEPARATORS
from core.reading.sources.formats import ENCODINGS

__all__ = [
    "ENCODINGS",
    "LAYOUTS",
    "SEPARATORS",
    "Account",
    "Choice",
    "DateOrder",
    "DecimalMark",
    "Layout",
    "LeftOut",
    "OpenQuestion",
    "Preview",
    "ReadOptions",
    "Reading",
    "Rows",
    "Source",
    "UnknownAnswers",
    "Values",
    "preview",
    "read",
    "read_members",
    "span_text",
]
