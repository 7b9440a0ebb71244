"""The lists of one member's ratings that Letterboxd, IMDb, Goodreads and BoardGameGeek export."""

from dataclasses import replace

from core.data import Scale
from core.reading.cells import folded
from core.reading.exports.export import Export, header_with
from core.reading.names import Role, role_of
from core.reading.options import Layout, ReadOptions, Values
from core.reading.sources.table import SourceTable

# For each site: the column names by which its export is known, and how to read it.
_SITES = {
    "Letterboxd": (
        ("letterboxd uri", "name", "rating"),
        ReadOptions(item="Name", rating="Rating", time="Date", scale=Scale(0.5, 5)),
    ),
    "IMDb": (
        ("const", "your rating"),  # it holds the site's rating too
        ReadOptions(item="Const", rating="Your Rating", time="Date Rated", scale=Scale(1, 10)),
    ),
    "Goodreads": (
        ("title", "my rating", "exclusive shelf"),
        ReadOptions(item="Title", rating="My Rating", time="Date Added", missing=("0",), scale=Scale(1, 5)),
    ),
    "BoardGameGeek": (
        ("objectname", "objectid", "rating"),
        ReadOptions(item="objectid", rating="rating", time="", missing=("0",), scale=Scale(1, 10)),
    ),
}


def recognise(table: SourceTable, options: ReadOptions) -> Export | None:
    for site, (signature, columns) in _SITES.items():
        if header := header_with(table, *signature):
            place, names = header
            # Someone may have joined several members' lists, and added a column of names.
            layout = Layout.LONG if Role.USER in map(role_of, names) else Layout.PER_PERSON
            time = columns.time if folded(columns.time or "") in names else None
            defaults = replace(columns, layout=layout, values=Values.RATINGS, time=time, skip_rows=place, header_rows=1)
            return Export(site, table, defaults)
    return None
