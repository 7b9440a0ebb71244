"""BoardGameGeek's collection, in which 0 is a game that has not been rated."""

from core.data import Scale
from core.reading.exports.export import Export, own_list
from core.reading.options import ReadOptions, Values
from core.reading.sources.table import SourceTable

_COLUMNS = ReadOptions(
    item="objectid", rating="rating", time="", missing=("0",), scale=Scale(1, 10), values=Values.RATINGS
)


def recognise(table: SourceTable, options: ReadOptions) -> Export | None:
    return own_list("BoardGameGeek", table, ("objectname", "objectid", "rating"), _COLUMNS)
