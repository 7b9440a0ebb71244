"""Planned meetings, as a flat table or on one page."""

from dataclasses import replace
from pathlib import Path

from core.reports.export import PDF, write_composed
from core.reports.flat import SUFFIXES, write_table
from core.reports.model import Part, Report
from core.views.tables import Table
from core.views.text import shortened

PLAN_FORMATS = {PDF.suffix: PDF.name, **SUFFIXES}
_ONE_LINE = 70  # characters
_LINES = 28  # that the page holds


def write_plan(table: Table, title: str, subtitle: str, path: Path) -> None:
    if path.suffix.lower() != PDF.suffix:
        rows = [list(map(str, row)) for row in table.rows]
        write_table(path, [column.title.lower() for column in table.columns], rows, len(rows))
        return
    room = _ONE_LINE * (_LINES // len(table.rows))
    fitted = replace(table, rows=[(*row[:-1], shortened(str(row[-1]), room)) for row in table.rows])
    write_composed(Report(title, subtitle, (), [Part("The next meetings", [fitted])]), path)
