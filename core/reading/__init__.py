"""From the files that analysts have to ratings, with a report of how they were read."""

from core.reading.corrections import reversed_scale, swapped, with_use
from core.reading.gist import Gist, gist_of
from core.reading.guessing.arrangement import Use
from core.reading.guessing.words import UnknownAnswers
from core.reading.import_report import ImportReport, Reading, Source
from core.reading.options import Answer, Duplicates, Layout, OpenQuestion, ReadOptions, Sameness, Values
from core.reading.preview import Preview, preview
from core.reading.reader import rating_files, read
from core.reading.side_tables.choices import read_choices
from core.reading.side_tables.members import read_members
from core.reading.side_tables.people import read_people

__all__ = [
    "Answer",
    "Duplicates",
    "Gist",
    "ImportReport",
    "Layout",
    "OpenQuestion",
    "Preview",
    "ReadOptions",
    "Reading",
    "Sameness",
    "Source",
    "UnknownAnswers",
    "Use",
    "Values",
    "gist_of",
    "preview",
    "rating_files",
    "read",
    "read_choices",
    "read_members",
    "read_people",
    "reversed_scale",
    "swapped",
    "with_use",
]
