"""A table as the clipboard carries it to Excel and Word."""

from collections.abc import Iterable
from html import escape

from core.formulas import defused
from core.reports.writers.csv_file import delimited
from core.text import one_line
from core.views.tables import Cell, Column, Table

_RULED = "border:0.5pt solid #c4cad2;padding:2pt 5pt"
# How Excel and LibreOffice are told that a cell is text, which keeps 007 and 1-2 from becoming a number and a date.
_AS_TEXT = f'''style="{_RULED};text-align:left;mso-number-format:'\\@'" sdnum="1033;0;@"'''
_START = '<html xmlns:x="urn:schemas-microsoft-com:office:excel"><head><meta charset="utf-8"></head><body>'


def copied(table: Table) -> tuple[str, str]:
    """The table as tab-separated text with numbers in full, and as HTML with numbers as the window shows them."""
    table = table.for_spreadsheet()
    titles, rows = [column.title for column in table.columns], list(table.rows)
    header = [f"<th {_AS_TEXT}>{_escaped(title)}</th>" for title in titles]
    html = html_table([header, *(map(_html_cell, table.columns, row) for row in rows)])
    return delimited([titles, *rows], "\t"), html


def html_table(rows: Iterable[Iterable[str]], above: str = "") -> str:
    """A page with one table. Its cells, and what stands above it, are HTML already."""
    lines = "".join(f"<tr>{''.join(row)}</tr>\n" for row in rows)
    return f'{_START}{above}<table style="border-collapse:collapse">\n{lines}</table></body></html>'


def _escaped(text: str) -> str:
    return escape(defused(one_line(text)))


def _html_cell(column: Column, cell: Cell) -> str:
    if not isinstance(cell, int | float):
        return f"<td {_AS_TEXT}>{_escaped(column.text(cell))}</td>"
    # The attributes give Excel and LibreOffice the unrounded number, whatever the machine's decimal mark.
    shown = f"{cell:.10g}" if column.decimals is None else column.text(cell)
    return f'<td style="{_RULED};text-align:right" x:num="{cell}" sdval="{cell}" sdnum="1033;">{shown}</td>'
