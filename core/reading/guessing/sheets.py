"""Which sheet of a workbook to read."""

from collections.abc import Sequence
from dataclasses import replace

from core.errors import InputError
from core.reading.cells import folded, quoted
from core.reading.exports import export_of
from core.reading.guessing.guess import Evidence
from core.reading.guessing.heading import heading_of
from core.reading.guessing.shapes import arrangement_of
from core.reading.names import VALUE_ROLES, names_items, role_of
from core.reading.options import ALL_PARTS, Answer, OpenQuestion, ReadOptions
from core.reading.sources.table import SourceTable


def rating_sheets(tables: Sequence[SourceTable], name: str, options: ReadOptions) -> list[SourceTable]:
    if options.sheet not in (None, ALL_PARTS) and tables and tables[0].sheet:
        return [_chosen(tables, name, options.sheet or "")]
    filled = filled_sheets(tables, name)
    if len(filled) == 1:
        return filled
    promise = [_promise(table, options) for table in filled]
    best = [table for table, score in zip(filled, promise, strict=True) if score == max(promise)]
    named = [table for table in best if role_of(table.sheet) in VALUE_ROLES]
    if len(best) == 1 or options.sheet == ALL_PARTS:
        return best
    if len(named) == 1 and max(promise) < 2:
        return named
    choices = [Answer(table.sheet, replace(options, sheet=table.sheet)) for table in best]
    choices.insert(4, Answer("All of them, as parts of one table", replace(options, sheet=ALL_PARTS)))
    sheets = quoted((table.sheet for table in best), 6)
    raise OpenQuestion(f"“{name}” has several sheets: {sheets}. Which one has the ratings?", "sheet", tuple(choices))


def filled_sheets(tables: Sequence[SourceTable], name: str) -> list[SourceTable]:
    """The sheets that hold something. Hidden ones count only if no other does."""
    for hidden in (False, True):
        if filled := [table for table in tables if table.hidden == hidden and table.sample]:
            return filled
    raise InputError(f"“{name}” is empty. Choose another file.")


def _chosen(tables: Sequence[SourceTable], name: str, sheet: str) -> SourceTable:
    by_number = {str(place): table for place, table in enumerate(tables, 1)}
    if chosen := (by_number | {folded(table.sheet): table for table in tables}).get(folded(sheet)):
        return chosen
    raise InputError(f"“{name}” has no sheet “{sheet}”, only {quoted((t.sheet for t in tables), 12)}.", "sheet")


def _promise(table: SourceTable, options: ReadOptions) -> int:
    """A score: 2 for a sheet that reads as ratings or asks which to take, 1 for one that might, 0 for the rest."""
    if names_items(table.sheet) and len(table.sample[0].cells) < 4:
        return 0
    try:
        export = export_of(table, options)
        options = export.options_under(options)
        arrangement, _ = arrangement_of(export, heading_of(export.table, options), options, Evidence())
    except OpenQuestion as question:
        return 2 if {*question.settings} & {"rating", "columns", "values"} else 1
    except InputError:
        return 0
    has_ratings = any(field.is_numeric or field.is_worded for field in arrangement.values)
    return 2 if arrangement.layout.is_ballots or has_ratings else 1
