"""A table as the clipboard carries it to Excel and Word."""

import math
import re
from collections.abc import Iterable
from html import escape

from core.formulas import defused
from core.reports.delimited import delimited
from core.text import one_line
from core.views.tables import Cell, Column, Table, Written

_RULED = "border:0.5pt solid #c4cad2;padding:2pt 5pt"
# How Excel and LibreOffice are told that a cell is text, which keeps 007 and 1-2 from becoming a number and a date.
_AS_TEXT = f'''style="{_RULED};text-align:left;mso-number-format:'\\@'" sdnum="1033;0;@"'''
_FIGURE = re.compile(r"(?:[▲▼] )?([-+]?\d[\d,]*(?:\.\d+)?(?:e[-+]\d+)?%?)", re.ASCII)
_START = '<html xmlns:x="urn:schemas-microsoft-com:office:excel"><head><meta charset="utf-8"></head><body>'


def copied(table: Table) -> tuple[str, str]:
    """The table as tab-separated text and as HTML. Both have the numbers that the window shows."""
    table = table.with_estimates_apart()
    titles = [column.title for column in table.columns]
    rows = [list(map(_as_shown, table.columns, row)) for row in table.rows]
    header = [f"<th {_AS_TEXT}>{_escaped(title)}</th>" for title in titles]
    html = html_table([header, *(map(_html_cell, row) for row in rows)])
    return delimited(
        [titles, *([cell if isinstance(cell, str) else cell.text for cell in row] for row in rows)], "\t"
    ), html


def html_table(rows: Iterable[Iterable[str]], above: str = "") -> str:
    """A page with one table. Its cells, and what stands above it, are HTML already."""
    lines = "".join(f"<tr>{''.join(row)}</tr>\n" for row in rows)
    return f'{_START}{above}<table style="border-collapse:collapse">\n{lines}</table></body></html>'


def _escaped(text: str) -> str:
    return escape(defused(one_line(text)))


def _as_shown(column: Column, cell: Cell) -> str | Written:
    """The cell's text, or its rounded number without the marks that would make a spreadsheet take it for text."""
    text = column.text(cell)
    if isinstance(cell, str) or not (match := _FIGURE.fullmatch(text)):
        return text
    figure = match[1].replace(",", "")
    value = float(figure.replace("%", "e-2"))
    return Written(value, figure) if math.isfinite(value) else text


def _html_cell(cell: str | Written) -> str:
    if isinstance(cell, str):
        return f"<td {_AS_TEXT}>{_escaped(cell)}</td>"
    # The attributes give Excel and LibreOffice the number and its format, whatever the machine's decimal mark.
    pattern = "General" if "e" in cell.text else re.sub(r"\d", "0", re.sub(r"^[-+]?\d+", "0", cell.text))
    number = f'x:num="{cell.value}" sdval="{cell.value}" sdnum="1033;1033;{pattern}"'
    return f"""<td style="{_RULED};text-align:right;mso-number-format:'{pattern}'" {number}>{cell.text}</td>"""
