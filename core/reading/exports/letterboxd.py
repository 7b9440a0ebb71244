"""Letterboxd's ratings.csv, in which Name is the film."""

from core.data import Scale
from core.reading.exports.export import Export, own_list
from core.reading.options import ReadOptions, Values
from core.reading.sources.table import SourceTable

_COLUMNS = ReadOptions(item="Name", rating="Rating", time="Date", scale=Scale(0.5, 5), values=Values.RATINGS)


def recognise(table: SourceTable, options: ReadOptions) -> Export | None:
    return own_list("Letterboxd", table, ("letterboxd uri", "name", "rating"), _COLUMNS)
