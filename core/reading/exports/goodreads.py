"""Goodreads' library, in which 0 is a book that has not been rated."""

from core.data import Scale
from core.reading.exports.export import Export, own_list
from core.reading.options import ReadOptions, Values
from core.reading.sources.table import SourceTable

_COLUMNS = ReadOptions(
    item="Title", rating="My Rating", time="Date Added", missing=("0",), scale=Scale(1, 5), values=Values.RATINGS
)


def recognise(table: SourceTable, options: ReadOptions) -> Export | None:
    return own_list("Goodreads", table, ("title", "my rating", "exclusive shelf"), _COLUMNS)
