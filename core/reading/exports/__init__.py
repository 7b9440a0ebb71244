"""The exports of common programs, each known by its signature."""

from core.reading.exports import (
    boardgamegeek,
    date_polls,
    goodreads,
    google_forms,
    imdb,
    letterboxd,
    microsoft_forms,
    own_grid,
    preflib,
    qualtrics,
    surveymonkey,
)
from core.reading.exports.export import Export
from core.reading.options import ReadOptions
from core.reading.sources.table import SourceTable

_PROGRAMS = (
    *(own_grid, preflib, qualtrics, surveymonkey, microsoft_forms, google_forms, date_polls),
    *(letterboxd, imdb, goodreads, boardgamegeek),
)


def export_of(table: SourceTable, options: ReadOptions) -> Export:
    """One with no program, where none is recognised or the user says where the table begins."""
    if table.sample and options.skip_rows is None and options.header_rows is None:
        for program in _PROGRAMS:
            export: Export | None = program.recognise(table, options)
            if export:
                return export
    return Export("", table)


__all__ = ["Export", "export_of"]
