"""One table and nothing else, for another program to take as it is."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

from core.errors import InputError, Setting
from core.files import replacing
from core.reports.formulas import defused
from core.reports.writers.excel_cells import MOST_ROWS, workbook, write_text

Row = Sequence[str | float]

SUFFIXES = {".csv": "CSV file", ".xlsx": "Excel workbook"}
_NEEDS_QUOTES = re.compile('[,"\r\n]')
_ROWS_AT_ONCE = 20_000


def csv_text(header: Row, rows: Iterable[Row], line_end: str) -> Iterator[str]:
    """In pieces. Most cells recur, so each is made safe and quoted once."""
    cell = lru_cache(maxsize=1 << 16, typed=True)(_cell)
    lines = (",".join(map(cell, row)) + line_end for row in chain([header], rows))
    while piece := "".join(islice(lines, _ROWS_AT_ONCE)):
        yield piece


def check_table_name(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"“{path.name}” is not a name for a table. End it with .csv or .xlsx.", Setting.REPORT_FILE)


def write_table(path: Path, header: Row, rows: Iterable[Row], most_rows: int) -> None:
    check_table_name(path)
    is_csv = path.suffix.lower() == ".csv"
    if not is_csv and most_rows > MOST_ROWS:
        raise InputError(
            f"The table has up to {most_rows:,} rows, and a sheet of Excel holds {MOST_ROWS:,}. Write it as CSV.",
            Setting.REPORT_FILE,
        )
    with replacing(path) as stream:
        if is_csv:
            # Excel takes a file for UTF-8 only if it starts with the byte order mark.
            stream.writelines(piece.encode() for piece in chain("\ufeff", csv_text(header, rows, "\r\n")))
        else:
            _write_sheet(stream, header, rows, most_rows)


def _cell(value: str | float) -> str:
    if not isinstance(value, str):
        return str(value)
    text = defused(value)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _write_sheet(stream: BinaryIO, header: Row, rows: Iterable[Row], most_rows: int) -> None:
    with workbook(stream, most_rows) as book:
        sheet, as_text = book.add_worksheet("Table"), book.add_format({"quote_prefix": True})
        sheet.freeze_panes(1, 0)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        for at, name in enumerate(header):
            sheet.set_column(at, at, 44 if name in ("title", "name") else 14)
            write_text(sheet, 0, at, str(name), book.add_format({"bold": True}))
        for line, row in enumerate(rows, 1):
            for at, cell in enumerate(row):
                if isinstance(cell, str):
                    write_text(sheet, line, at, cell, as_text)
                else:
                    sheet.write_number(line, at, cell)
