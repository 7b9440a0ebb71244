"""What a workbook says that the library does not pass on: its extent, hidden rows and the digits that it shows."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import PurePosixPath
from xml.etree import ElementTree

from core.reading import limits

Span = tuple[tuple[int, int], tuple[int, int]]  # the row and column of two corners, from 0
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_MOST_ROWS = 1 << 20
_CHUNK = 1 << 22
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>(?!</|<(?:\w+:)?v(?: ?/>|></))')
_PAST_COLUMN_Z = re.compile(rb' r="[A-Z]{2}')
_HIDDEN_ROW = re.compile(rb'<row (?=[^>]*\bhidden="(?:1|true)")[^>]*?\br="(\d+)"')
_WHOLE_NUMBER = re.compile(rb'<c (?![^>]*\bt="[^n])([^>]*?\br="([A-Z]+)(\d+)"[^>]*)><v>(\d+)</v>')
_MOST_EXACT_DIGITS = 15  # of a number that the library hands over as a float


class Markup:
    """The XML inside a workbook. Making one refuses a workbook that is past the limits."""

    def __init__(self, name: str, data: bytes) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self.is_open_document = "content.xml" in self._archive.namelist()
        unpacked = sum(info.file_size for info in self._archive.infolist())
        limits.check_size(name, unpacked, document=True)
        limits.check_packing(name, unpacked, len(data))
        for member in self._archive.namelist():
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", member):
                self._check_extent(name, member)

    def hidden_rows(self, sheet: str) -> set[int]:
        if self.is_open_document:
            return self.open_document_sheet(sheet)[1]
        chunks = (chunk for chunk in self._chunks(self._members.get(sheet)) if b"hidden=" in chunk)
        return {int(line) for chunk in chunks for line in _HIDDEN_ROW.findall(chunk)}

    def shown_digits(self, sheet: str) -> dict[int, list[tuple[int, str]]]:
        """For each row, the column and text of ids that a format pads with zeros, or that are too long for a float."""
        shown = defaultdict(list)
        for chunk in self._chunks(self._members.get(sheet)):
            if not self._widths and not re.search(rb"<v>\d{16}", chunk):
                continue
            for attributes, letters, line, digits in _WHOLE_NUMBER.findall(chunk):
                style = re.search(rb'\bs="(\d+)"', attributes)
                width = self._widths.get(int(style[1]), 0) if style else 0
                if width > len(digits) or len(digits) > _MOST_EXACT_DIGITS:
                    shown[int(line)].append((_column_number(letters) - 1, digits.decode().zfill(width)))
        return shown

    def open_document_sheet(self, sheet: str) -> tuple[list[Span], set[int]]:
        """The merged cells and the hidden rows of an OpenDocument sheet."""
        merged, hidden = [], set[int]()
        line = 0
        for row in self._open_document_rows.get(sheet, ()):
            count, column = int(row.get(f"{_TABLE}number-rows-repeated", 1)), 0
            if row.get(f"{_TABLE}visibility") in ("collapse", "filter") and any(map(len, row)):
                hidden.update(range(line + 1, line + min(count, _MOST_ROWS) + 1))
            for cell in row:
                if (rows := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
                    merged.append(((line, column), (line + rows - 1, column)))
                column += int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            line += count
        return merged, hidden

    @cached_property
    def _open_document_rows(self) -> dict[str, list[ElementTree.Element]]:
        """The rows of each sheet. Parsing is slow, so it is done only if there is something to find."""
        if not re.search(rb'number-rows-spanned="(?!1")|:visibility="', self._archive.read("content.xml")):
            return {}
        tables = self._elements("content.xml", f".//{_TABLE}table")
        return {table.get(f"{_TABLE}name", ""): list(table.iter(f"{_TABLE}table-row")) for table in tables}

    def _check_extent(self, name: str, member: str) -> None:
        """Refuse a sheet that reaches too far. It is held as one rectangle, so one far cell would take all memory.

        The corner that a sheet states is no help: some programs leave it out, and others always write A1.
        """
        is_narrow = not any(map(_PAST_COLUMN_Z.search, self._chunks(member)))
        if is_narrow and _column_number(b"Z") * _MOST_ROWS <= limits.MAX_SHEET_CELLS:
            return
        right, bottom = b"A", 1
        for chunk in self._chunks(member):
            cells = _FILLED_CELL.findall(chunk)
            right = max({right, *(letters for letters, _ in cells)}, key=_column_number)
            bottom = max([bottom, *(int(line) for _, line in cells)])
            if _column_number(right) * bottom > limits.MAX_SHEET_CELLS:
                raise limits.PastLimitError(
                    f"A sheet of “{name}” reaches to cell {right.decode()}{bottom}, past the limit of "
                    f"{limits.MAX_SHEET_CELLS:,} cells. Delete what is not needed, or save it as CSV."
                )

    def _chunks(self, member: str | None) -> Iterator[bytes]:
        """Pieces of a sheet's XML that end between cells."""
        if member not in self._archive.namelist():
            return
        with self._archive.open(member) as stream:
            rest = b""
            while chunk := stream.read(_CHUNK):
                whole, end, rest = (rest + chunk).rpartition(b"c>")  # of </c>, or of </x:c>
                yield whole + end
                rest = rest[-_CHUNK:]
            yield rest

    def _elements(self, member: str, path: str) -> list[ElementTree.Element]:
        exists = member in self._archive.namelist()
        return ElementTree.fromstring(self._archive.read(member)).findall(path) if exists else []

    @cached_property
    def _members(self) -> dict[str, str]:
        links = self._elements("xl/_rels/workbook.xml.rels", "{*}Relationship")
        targets = {link.get("Id"): str(PurePosixPath("/xl", link.get("Target", "")))[1:] for link in links}
        return {
            sheet.get("name", ""): targets.get(value, "")
            for sheet in self._elements("xl/workbook.xml", "{*}sheets/{*}sheet")
            for key, value in sheet.items()
            if key.endswith("}id")
        }

    @cached_property
    def _widths(self) -> dict[int, int]:
        """The number of digits of each style whose format is like 00000."""
        formats = self._elements("xl/styles.xml", "{*}numFmts/{*}numFmt")
        codes = {element.get("numFmtId"): element.get("formatCode", "") for element in formats}
        zeros = {format_id: len(code) for format_id, code in codes.items() if re.fullmatch("00+", code)}
        styles = self._elements("xl/styles.xml", "{*}cellXfs/{*}xf") if zeros else []
        return {place: width for place, style in enumerate(styles) if (width := zeros.get(style.get("numFmtId")))}


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
