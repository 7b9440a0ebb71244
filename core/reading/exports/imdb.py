"""IMDb's list of one's ratings, which holds the site's own rating too."""

from core.data import Scale
from core.reading.exports.export import Export, own_list
from core.reading.options import ReadOptions, Values
from core.reading.sources.table import SourceTable

_COLUMNS = ReadOptions(item="Const", rating="Your Rating", time="Date Rated", scale=Scale(1, 10), values=Values.RATINGS)


def recognise(table: SourceTable, options: ReadOptions) -> Export | None:
    return own_list("IMDb", table, ("const", "your rating"), _COLUMNS)
