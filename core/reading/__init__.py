"""From the files that analysts have to ratings, with a report of how they were read."""

from core.reading.import_report import ImportReport, Reading, Source
from core.reading.options import OpenQuestion, ReadOptions
from core.reading.reader import read

__all__ = ["ImportReport", "OpenQuestion", "ReadOptions", "Reading", "Source", "read"]
