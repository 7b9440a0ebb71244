"""An Excel workbook: the report's text on the first sheet, then a sheet for each table, then the charts."""

import io
import math
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from core import progress
from core.reports.drawing import natural_height, printed
from core.reports.model import Block, Callout, Facts, Heading, Illustration, Paragraph, Points, Report
from core.reports.writers.excel_cells import MOST_ROWS, workbook, write_text
from core.text import one_line, shortened
from core.views.tables import Column, Table

_LONGEST_NAME = 31
_LONGEST_PARAGRAPH = 2000  # that the tallest row can show
_NAME_WIDTH, _VALUE_WIDTH = 36, 96
_CHART_WIDTH, _ROW_PIXELS = 720, 20
_ACCENT, _FAINT, _TINT = "#0b6fb0", "#5d6773", "#edf5fb"


def write(report: Report) -> bytes:
    stream = io.BytesIO()
    with workbook(stream, report.row_count) as book:
        book.set_properties({"title": one_line(shortened(report.title, 250)), "author": "Common Ground"})
        _Workbook(book).fill(report)
    return stream.getvalue()


class _Workbook:
    def __init__(self, book: Any) -> None:
        self._book = book
        self._style = cache(lambda **looks: book.add_format(looks))
        self._front = book.add_worksheet("Report")
        self._row = 0
        self._tables: list[tuple[str, Table, range]] = []
        self._illustrations: list[Illustration] = []

    def fill(self, report: Report) -> None:
        front = self._front
        front.hide_gridlines(2)
        front.set_column(0, 0, _NAME_WIDTH)
        front.set_column(1, 1, _VALUE_WIDTH)
        front.fit_to_pages(1, 0)
        self._add_text(report.title, size=18, bold=True)
        self._add_text(report.subtitle, font_color=_FAINT)
        for notice in report.notices:
            self._add_text(notice, bold=True)
        for part in report.parts:
            self._row += 1
            self._add_text(part.title, size=14, bold=True, font_color=_ACCENT)
            for block in part.blocks:
                self._add(block)
            if any(isinstance(block, Illustration) for block in part.blocks):
                self._add_pair("Charts", "Every chart of the report.", is_link=True)
        done, total = 0, sum(len(places) for _, _, places in self._tables) + 1
        for name, table, places in self._tables:
            with progress.stage(0.7 * done / total, 0.7 * (done + len(places)) / total):
                self._add_sheet(name, table, places)
            done += len(places)
        if self._illustrations:
            self._add_charts()

    def _add(self, block: Block) -> None:
        match block:
            case Heading():
                self._row += 1
                self._add_text(block.text, size=12, bold=True)
            case Paragraph():
                self._add_text(block.text)
            case Points():
                for text in block.texts:
                    self._add_text(f"• {text}")
            case Callout():
                self._add_text(block.headline, size=13, bold=True, bg_color=_TINT)
                for text in block.texts:
                    self._add_text(text, bg_color=_TINT)
            case Facts():
                self._add_text(block.title, bold=True, bg_color=_TINT)
                for name, value in block.pairs:
                    self._add_pair(name, value)
            case Table():
                for name, places in _sheets(block):
                    self._tables.append((name, block.for_spreadsheet(), places))
                    rows = f"Rows {places.start + 1:,} to {places.stop:,} of {len(block.rows):,}. "
                    self._add_pair(name, rows + block.note if len(block.rows) > MOST_ROWS else block.note, is_link=True)
            case Illustration():
                self._illustrations.append(block)

    def _add_text(self, text: str, size: int = 11, **looks: Any) -> None:
        """Write across both columns. Merged cells do not grow with their text, so each row is given its height."""
        style = self._style(text_wrap=True, valign="top", font_size=size, **looks)
        most = _LONGEST_PARAGRAPH * 11**2 // size**2
        for start in range(0, len(text), most):
            piece = text[start : start + most]
            lines = _lines(piece, (_NAME_WIDTH + _VALUE_WIDTH) * 11 / size)
            self._front.set_row(self._row, min(1.36 * size * lines + 3, 409))
            self._front.merge_range(self._row, 0, self._row, 1, "", style)
            write_text(self._front, self._row, 0, piece, style)
            self._row += 1

    def _add_pair(self, name: str, value: str | int, is_link: bool = False) -> None:
        front, style = self._front, self._style(text_wrap=True, valign="top", align="left", num_format="#,##0")
        front.set_row(self._row, min(15 * max(_lines(name, _NAME_WIDTH), _lines(str(value), _VALUE_WIDTH)) + 2, 409))
        if is_link:
            link = self._style(valign="top", font_color=_ACCENT, underline=1)
            front.write_url(self._row, 0, f"internal:'{name}'!A1", link, f"Sheet: {name}")
        else:
            write_text(front, self._row, 0, name, style)
        if isinstance(value, str):
            write_text(front, self._row, 1, value, style)
        else:
            front.write_number(self._row, 1, value, style)
        self._row += 1

    def _add_sheet(self, name: str, table: Table, places: range) -> None:
        sheet = self._book.add_worksheet(name)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(places), len(table.columns) - 1)
        sheet.repeat_rows(0)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sample = table.rows[places.start : places.stop : max(len(places) // 300, 1)]
        widths = [_width(column, [row[index] for row in sample]) for index, column in enumerate(table.columns)]
        header_lines = (_lines(column.title, width - 3) for column, width in zip(table.columns, widths, strict=True))
        sheet.set_row(0, 4 + 15 * max(header_lines))
        for index, (column, width) in enumerate(zip(table.columns, widths, strict=True)):
            sheet.set_column(index, index, width)
            # The indent keeps a heading clear of the filter's button.
            side = {"align": "right", "indent": 2} if any(isinstance(row[index], int | float) for row in sample) else {}
            header = self._style(bold=True, font_color="white", bg_color=_ACCENT, text_wrap=True, valign="top", **side)
            write_text(sheet, 0, index, column.title, header)
        styles = [self._style(num_format=_number_format(column)) for column in table.columns]
        # Marked as text, an id such as 007 stays so when its cell is edited.
        as_text = self._style(quote_prefix=True)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        for line, place in enumerate(places, start=1):
            if not line % 20_000:
                progress.report("Writing the tables", line / len(places))
            for index, cell in enumerate(table.rows[place]):
                if isinstance(cell, str):
                    write_text(sheet, line, index, cell, as_text)
                elif cell is not None:
                    sheet.write_number(line, index, cell, styles[index])

    def _add_charts(self) -> None:
        sheet, row = self._book.add_worksheet("Charts"), 1
        sheet.hide_gridlines(2)
        sheet.fit_to_pages(1, 0)
        for illustration in self._illustrations:
            for chart in illustration.charts:
                height = natural_height(chart, _CHART_WIDTH)
                picture = io.BytesIO(printed(chart, _CHART_WIDTH, height, "png"))
                about = one_line(shortened(chart.title, 200))
                sheet.insert_image(row, 1, "chart.png", {"image_data": picture, "description": about})
                row += math.ceil(height / _ROW_PIXELS) + 1
            write_text(sheet, row - 1, 1, illustration.caption, self._style(font_color=_FAINT))
            row += 2


def _sheets(table: Table) -> Iterator[tuple[str, range]]:
    """The name of each sheet that a table needs, and its rows."""
    places = range(len(table.rows))
    for number, start in enumerate(places[::MOST_ROWS] or [0], start=1):
        ending = f" ({number})" if number > 1 else ""
        yield table.title[: _LONGEST_NAME - len(ending)] + ending, places[start : start + MOST_ROWS]


def _lines(text: str, width: float) -> int:
    """How many lines the text wraps to, erring on the high side. CJK characters are twice as wide."""
    return max(math.ceil((len(text) + len(text.encode(errors="replace"))) / 2 / width), 1)


def _width(column: Column, cells: Sequence[Any]) -> float:
    """A column's width. Its header may wrap, and needs room for the filter's button."""
    texts = (column.text(cell) if column.decimals else f"{cell or ''}"[:60] for cell in cells)
    longest = max(map(len, texts), default=0)
    if any(isinstance(cell, float) for cell in cells) and not column.decimals:
        longest = min(longest, 11)
    longest_word = max((len(word) for word in column.title.split()), default=0)
    return max(longest + 2, longest_word + 5, min(len(column.title), 16) + 4)


def _number_format(column: Column) -> str:
    if column.decimals is None:
        return "General"
    digits = "#,##0." + "0" * column.decimals if column.decimals else "#,##0"
    return f"{digits}%" if column.is_share else digits
