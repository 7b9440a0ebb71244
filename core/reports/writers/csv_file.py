"""One CSV file, with the tables one below another under their titles."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from core import progress
from core.formulas import defused
from core.reports.model import Block, Callout, Facts, Heading, Paragraph, Points, Report
from core.text import one_line
from core.views.tables import Cell, Table

_ROWS_THAT_EXCEL_OPENS = 1_000_000


def write(report: Report) -> bytes:
    # Excel takes a file for UTF-8 only if it starts with the byte order mark.
    return delimited(_rows(report), ",", "\r\n").encode("utf-8-sig")


def delimited(rows: Iterable[Iterable[Cell]], delimiter: str, line_end: str = "\n") -> str:
    """The rows as text, in which no cell breaks its line or passes for a formula."""
    stream = io.StringIO()
    writer = csv.writer(stream, delimiter=delimiter, lineterminator=line_end)
    writer.writerows([defused(one_line(cell)) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return stream.getvalue()


def _rows(report: Report) -> Iterator[Sequence[Cell]]:
    yield from ([text] for text in (report.title, report.subtitle, *report.notices))
    if report.row_count > _ROWS_THAT_EXCEL_OPENS:
        yield ["This file has more rows than Excel may be able to open. The Excel export holds them all."]
    for part in progress.counted(report.parts, "Writing the tables"):
        yield from ([], [part.title.upper()])
        for block in part.blocks:
            yield from _rows_of(block)


def _rows_of(block: Block) -> Iterator[Sequence[Cell]]:
    match block:
        case Heading():
            yield from ([], [block.text])
        case Paragraph():
            yield [block.text]
        case Points():
            yield from ([text] for text in block.texts)
        case Callout():
            yield from ([text] for text in (block.headline, *block.texts))
        case Facts():
            yield from ([], [block.title], *block.pairs, [])
        case Table():
            table = block.for_spreadsheet()
            yield from ([], [table.title], [column.title for column in table.columns])
            yield from table.rows
            yield from ([], [table.note]) if table.note else ([],)
