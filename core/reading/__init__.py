"""From the files that analysts have to ratings, with an account of how they were read."""

from core.reading.choices import read_choices
from core.reading.corrections import reversed_scale, swapped, with_use
from core.reading.gist import Gist, gist_of
from core.reading.guessing.arrangement import Use
from core.reading.guessing.words import UnknownAnswers
from core.reading.import_report import ImportReport, LeftOut, Reading, Source
from core.reading.members import read_members
from core.reading.options import (
    ALL_PARTS,
    LAYOUTS,
    Answer,
    Blanks,
    Commas,
    DateOrder,
    DecimalMark,
    Duplicates,
    End,
    Fractions,
    Layout,
    OpenQuestion,
    OtherAnswers,
    ReadOptions,
    Rows,
    Sameness,
    Scales,
    Unnamed,
    Values,
)
from core.reading.people import read_people
from core.reading.preview import Preview, preview
from core.reading.reader import rating_files, read
from core.reading.sources.decoding import ENCODINGS
from core.reading.sources.delimited import SEPARATORS

__all__ = [
    "ALL_PARTS",
    "ENCODINGS",
    "LAYOUTS",
    "SEPARATORS",
    "Answer",
    "Blanks",
    "Commas",
    "DateOrder",
    "DecimalMark",
    "Duplicates",
    "End",
    "Fractions",
    "Gist",
    "ImportReport",
    "Layout",
    "LeftOut",
    "OpenQuestion",
    "OtherAnswers",
    "Preview",
    "ReadOptions",
    "Reading",
    "Rows",
    "Sameness",
    "Scales",
    "Source",
    "UnknownAnswers",
    "Unnamed",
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
