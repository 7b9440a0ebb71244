"""Excel and OpenDocument workbooks."""

import io
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from core.errors import InputError
from core.reading.cells import as_text
from core.reading.notes import Note, counted, listed, note
from core.reading.sources.markup import Markup, Span
from core.reading.sources.table import Row, SourceTable

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook


class SheetTable(SourceTable):
    format = "Workbook"
    unit = "row"

    def __init__(self, name: str, book: "CalamineWorkbook", sheet: str, markup: Markup | None, *, hidden: bool) -> None:
        self.name, self._book, self.sheet, self._markup, self.hidden = name, book, sheet, markup, hidden

    def rows(self) -> Iterator[Row]:
        with _explaining_errors(self.name):
            if self._cells.start is None:
                return
            self.last_line = self._cells.start[0] + self._cells.height
            shown = self._markup.shown_digits(self.sheet) if self._markup else {}
            starts = defaultdict(list)
            for (top, left), (bottom, _) in self._merged():
                starts[top + 1].append((left, bottom + 1))
            merged: list[tuple[int, int, str]] = []  # each with its column, its last row and its text
            # Rows come from the sheet's first, but cells only from its first filled column.
            margin = [""] * self._cells.start[1]
            rows: Iterator[Sequence[object]] = self._cells.iter_rows(preserve_errors=True)
            for line, values in enumerate(rows, 1):
                cells = margin + [as_text(getattr(value, "value", value)) for value in values]
                for column, text in shown.get(line, ()):
                    cells[column] = text
                merged = merged and [(column, last, text) for column, last, text in merged if line <= last]
                for column, _, text in merged if any(cells) else ():
                    cells[column] = text
                for column, last in starts.get(line, ()):
                    merged += [(column, last, cells[column])] if column < len(cells) else []
                yield Row(line, cells)

    @cached_property
    def remarks(self) -> Sequence[Note]:  # type: ignore[override]
        with _explaining_errors(self.name):
            hidden = self._markup.hidden_rows(self.sheet) if self._markup else set()
        lines = [note("{}", row.line) for row in self.filled_rows() if row.line in hidden] if hidden else []
        if not lines:
            return ()
        advice = note("Hidden rows are read like the others, so delete any that should not count")
        rows = note("{} ({})", counted(len(lines), "row"), listed(lines, 8))
        return (note("The sheet hides {}. {}[ (sheet “{}”)].", rows, advice, self.sheet),)

    @cached_property
    def _cells(self) -> "CalamineSheet":
        is_open_document = bool(self._markup and self._markup.is_open_document)
        return self._book.get_sheet_by_name(self.sheet, load_merged_cells=not is_open_document)

    def _merged(self) -> Sequence[Span]:
        if self._markup and self._markup.is_open_document:
            return self._markup.open_document_sheet(self.sheet)[0]
        return self._cells.merged_cell_ranges or ()


def sheets_of(name: str, data: bytes) -> list[SourceTable]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with _explaining_errors(name):
        markup = Markup(name, data) if data.startswith(b"PK") else None
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return [
            SheetTable(name, book, sheet.name, markup, hidden=sheet.visible != SheetVisibleEnum.Visible)
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet
        ]


@contextmanager
def _explaining_errors(name: str) -> Iterator[None]:
    try:
        yield
    except (InputError, MemoryError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:  # on some damage the library panics, and that is no Exception
        raise InputError(
            f"“{name}” could not be opened as a workbook: it is damaged, locked with a password, or another kind of "
            "document. Save it again as .xlsx or CSV."
        ) from error
