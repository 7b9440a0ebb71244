"""One table and nothing else, for another program to take as it is."""

import codecs
from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from core.coded_rows import CodedRows, Row
from core.errors import InputError, Setting
from core.files import replacing
from core.formulas import defused
from core.reports.delimited import Guard, write_csv
from core.reports.writers.excel_cells import MOST_ROWS, workbook, write_exactly

SUFFIXES = {".csv": "CSV file", ".xlsx": "Excel workbook"}


def check_table_name(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"“{path.name}” is not a name for a table. End it with .csv or .xlsx.", Setting.REPORT_FILE)


def require_rows(rows: Iterable[Row], why_empty: Callable[[], str]) -> CodedRows:
    """Pass the rows on, or refuse with the reason if there are none: a bare header must never replace a useful file."""
    blocks = CodedRows.of(rows).blocks
    if (first := next((block for block in blocks if block.count), None)) is None:
        raise InputError(f"The table would have no rows, so no file was written. {why_empty()}".strip())
    return CodedRows(chain([first], blocks))


def write_table(path: Path, header: Row, rows: Iterable[Row], most_rows: int, guard: Guard = defused) -> int:
    """Write the file, and return how many cells the guard changed. A workbook marks text as text, so needs none."""
    check_table_name(path)
    is_csv = path.suffix.lower() == ".csv"
    if not is_csv and most_rows > MOST_ROWS:
        raise InputError(
            f"The table has up to {most_rows:,} rows, and a sheet of Excel holds {MOST_ROWS:,}. Write it as CSV.",
            Setting.REPORT_FILE,
        )
    with replacing(path) as stream:
        if not is_csv:
            _write_sheet(stream, header, rows, most_rows)
            return 0
        stream.write(codecs.BOM_UTF8)  # Excel takes a file for UTF-8 only if it starts with this mark
        return write_csv(lambda text: stream.write(text.encode()), header, rows, "\r\n", guard)


def _write_sheet(stream: BinaryIO, header: Row, rows: Iterable[Row], most_rows: int) -> None:
    with workbook(stream, most_rows) as book:
        sheet, as_text = book.add_worksheet("Table"), book.add_format({"quote_prefix": True})
        sheet.freeze_panes(1, 0)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        for column, name in enumerate(header):
            sheet.set_column(column, column, 44 if name in ("title", "name") else 14)
            write_exactly(sheet, 0, column, str(name), book.add_format({"bold": True}))
        for line, row in enumerate(rows, 1):
            for column, cell in enumerate(row):
                if isinstance(cell, str):
                    write_exactly(sheet, line, column, cell, as_text)
                else:
                    sheet.write_number(line, column, cell)
