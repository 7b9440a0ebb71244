"""One CSV file, with the tables one below another under their titles."""

from collections.abc import Iterator, Sequence

from core import progress
from core.reports.delimited import delimited
from core.reports.model import Block, Callout, Facts, Heading, Paragraph, Points, Report
from core.views.tables import Cell, Table

_ROWS_THAT_EXCEL_OPENS = 1_000_000


def write(report: Report) -> bytes:
    # Excel takes a file for UTF-8 only if it starts with the byte order mark.
    return delimited(_rows(report), ",", "\r\n").encode("utf-8-sig")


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
