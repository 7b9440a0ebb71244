"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from core.errors import InputError
from core.reading import limits
from core.reading.cells import as_text
from core.reading.sources.table import Row, Table

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook


class SheetTable(Table):
    format = "Workbook"
    unit = "row"

    def __init__(self, name: str, book: "CalamineWorkbook", sheet: str, *, hidden: bool) -> None:
        self.name, self._book, self.sheet, self.hidden = name, book, sheet, hidden

    def rows(self) -> Iterator[Row]:
        with _explained(self.name):
            if self._cells.start is None:
                return
            # Rows come from the sheet's first, but cells only from its first filled column.
            margin = [""] * self._cells.start[1]
            rows: Iterator[Sequence[object]] = self._cells.iter_rows(preserve_errors=True)
            for line, values in enumerate(rows, 1):
                yield Row(line, margin + [as_text(getattr(value, "value", value)) for value in values])

    @cached_property
    def _cells(self) -> "CalamineSheet":
        return self._book.get_sheet_by_name(self.sheet, load_merged_cells=False)


def sheets_of(name: str, data: bytes) -> list[Table]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with _explained(name):
        if data.startswith(b"PK"):
            _check_limits(name, data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return [
            SheetTable(name, book, sheet.name, hidden=sheet.visible != SheetVisibleEnum.Visible)
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet
        ]


def _check_limits(name: str, data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        limits.check_size(name, sum(info.file_size for info in archive.infolist()), document=True)
        for member in archive.namelist():
            if not re.fullmatch(r"xl/worksheets/[^/]+\.xml", member):
                continue
            # A sheet is held as one rectangle, so a single cell far out would take all memory.
            with archive.open(member) as stream:
                corner = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', stream.read(4096))
            if corner:
                columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(corner[1])))
                if columns * int(corner[2]) > limits.MAX_SHEET_CELLS:
                    raise InputError(
                        f"A sheet of “{name}” reaches to cell {corner[1].decode()}{corner[2].decode()}, past the "
                        f"limit of {limits.MAX_SHEET_CELLS:,} cells. Delete what is not needed, or save it as CSV."
                    )


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except (InputError, MemoryError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:  # on some damage the library panics, and that is no Exception
        raise InputError(
            f"“{name}” could not be opened as a workbook: it is damaged, locked with a password, or another kind of "
            "document. Save it again as .xlsx or CSV."
        ) from error
