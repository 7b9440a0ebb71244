"""Delimited text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from typing import Any

import numpy as np

from core.reading.table import Block, Column, Row, Table

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces", "::": "double colons"}
_FIRST_CHARACTERS = 1 << 18
_BLOCK_CHARACTERS = 1 << 23
_LINES_IN_A_CELL = 200
_UNIT_SEPARATOR = "\x1f"  # stands in for "::", as the parsers take one character


class DelimitedTable(Table):
    def __init__(
        self, name: str, opened: Callable[[], io.TextIOWrapper], size: int, encoding: str, separator: str | None
    ) -> None:
        self.name, self.encoding, self._opened, self._size = name, encoding, opened, size
        head = [line for line in next(self._texts(), "").split("\n")[:300] if line.strip()]
        self.separator = separator or _separator_of(head)
        self.format = f"Text separated by {SEPARATORS.get(self.separator, self.separator)}"
        self._mark = _UNIT_SEPARATOR if self.separator == "::" else self.separator
        self._quoting: Any = csv.QUOTE_NONE if self.separator == "::" else csv.QUOTE_MINIMAL
        # Spaces line columns up, unless there is exactly one between any two cells, empty or not.
        bare = [re.sub(r'"[^"]*"', "x", line) for line in head]
        evenly = len({line.count(" ") for line in bare}) == 1 < len({len(line.split()) for line in bare})
        self.hides_gaps = self.separator == " " and not evenly
        widths = Counter(len(self._split(self._marked(line))) for line in bare)
        self._usual_width = max(widths, key=widths.__getitem__, default=1)

    def rows(self) -> Iterator[Row]:
        line = 1
        for text in map(self._marked, self._texts()):
            yield from self._parsed_with_care(text, line)
            line += text.count("\n")

    def blocks(self, after: int, width: int, wanted: Collection[int]) -> Iterator[Block]:
        line, done = 1, 0
        long_columns: set[int] = set()
        for text in map(self._marked, self._texts()):
            done += len(text)
            lines, progress = text.count("\n"), min(1, done / self._size)
            block = self._parsed_quickly(text, line, width, wanted, long_columns, progress) if line > after else None
            if block is None:
                rows = (row for row in self._parsed_with_care(text, line) if row.line > after)
                block = Block.of(rows, width, wanted, progress)
            yield block
            line += lines

    def _texts(self) -> Iterator[str]:
        """Pieces of whole lines, which do not end inside a quoted cell. The first, with the header, is short."""
        stream, size = self._opened(), _FIRST_CHARACTERS
        while text := stream.read(size):
            pieces = [text.removeprefix("\ufeff"), stream.readline()]
            quotes = text.count('"') + pieces[1].count('"')
            while quotes % 2 and len(pieces) < _LINES_IN_A_CELL:
                pieces.append(stream.readline())
                quotes += pieces[-1].count('"')
            text = "".join(pieces).replace("\0", "")
            yield text if text.endswith("\n") else text + "\n"
            size = _BLOCK_CHARACTERS

    def _marked(self, text: str) -> str:
        return text.replace("\t", " ") if self.hides_gaps else text.replace(self.separator, self._mark)

    def _split(self, line: str) -> list[str]:
        return line.split() if self.hides_gaps else line.split(self._mark)

    def _parsed_quickly(
        self, text: str, line: int, width: int, wanted: Collection[int], long_columns: set[int], progress: float
    ) -> Block | None:
        """By pandas, or None unless every line is one row that fits the table.

        Cells of up to seven bytes are read as bytes and compared as integers, which saves making millions of
        strings. A column found to hold longer ones joins `long_columns`.
        """
        import pandas as pd

        full_row = self._mark.join("x" * width) + "\n"  # pandas would take an overlong first row for an index
        try:
            frame = pd.read_csv(
                io.BytesIO((full_row + text).encode()),
                sep=r"\s+" if self.hides_gaps else self._mark,
                header=None,
                dtype={position: object if position in long_columns else "S8" for position in range(width)},
                quoting=self._quoting,
                skipinitialspace=self.separator != " ",
                na_filter=False,
                skip_blank_lines=False,
                low_memory=False,
            )
        except pd.errors.ParserError:
            return None
        if frame.shape != (text.count("\n") + 1, width):
            return None
        arrays = [cells.to_numpy()[1:] for _, cells in frame.items()]
        arrays = [cells if at in long_columns else cells.astype("S8").view("<u8") for at, cells in enumerate(arrays)]
        if cut := {at for at in wanted if at not in long_columns and (arrays[at] >> 56).any()}:
            long_columns |= cut
            return self._parsed_quickly(text, line, width, wanted, long_columns, progress)
        filled = np.zeros(len(frame) - 1, dtype=bool)
        for cells in arrays:
            if not filled.all():
                filled |= cells.astype(bool)
        columns = {}
        for position in wanted:
            codes, distinct = pd.factorize(arrays[position][filled])
            texts = distinct.tolist() if position in long_columns else map(bytes.decode, distinct.view("S8").tolist())
            columns[position] = Column(list(texts), codes)
        lines = (line + np.flatnonzero(filled)).astype(np.int32)
        return Block(lines, columns, np.zeros(len(lines), dtype=bool), progress)

    def _parsed_with_care(self, text: str, first_line: int) -> Iterator[Row]:
        """Row by row, so that a stray quote costs no more than its own line."""
        lines = [line + "\n" for line in text.split("\n")]
        at = 0
        while at < len(lines) - 1:
            cells, taken = self._split(lines[at][:-1]), 1
            if '"' in lines[at] and self._quoting != csv.QUOTE_NONE:
                cells, taken = self._quoted_row(lines, at) or (cells, 1)
            yield Row(first_line + at, cells)
            at += taken

    def _quoted_row(self, lines: list[str], at: int) -> tuple[list[str], int] | None:
        """The cells of the row that starts here and the lines that it takes, or None if its quote is a stray."""
        dialect: dict[str, Any] = {
            "delimiter": self._mark,
            "skipinitialspace": self.separator != " " or self.hides_gaps,
        }
        reader = csv.reader(map(lines.__getitem__, range(at, min(at + _LINES_IN_A_CELL, len(lines)))), **dialect)
        try:
            cells = next(reader)
            taken = lines[at : at + reader.line_num]
            if len(taken) > 1:
                next(csv.reader(taken, strict=True, **dialect))
                if all(len(self._split(line)) >= self._usual_width for line in (taken[0], taken[-1])):
                    return None
        except csv.Error:
            return None
        return cells, len(taken)


def _separator_of(lines: list[str]) -> str:
    from clevercsv import Detector

    if lines and (declared := re.fullmatch(r'"?sep=([,;\t|])"?\W*', lines[0], re.IGNORECASE)):
        return declared[1]
    if sum(line.count("::") >= 1 and bool(re.match(r"[^,;\t|]*::", line)) for line in lines) > len(lines) / 2:
        return "::"
    # A separator stands in most lines. Spaces are the last resort, as titles and padded cells hold them too.
    common = [mark for mark in ",;\t|" if sum(mark in line for line in lines) >= len(lines) / 2]
    if common == [","] and all(re.fullmatch(r"[^\s,]+ +[^\s,]+( +-?\d+(,\d+)?)+\s*", line) for line in lines[1:]):
        return " " if len(lines) > 2 else ","  # spaces between numbers that have decimal commas
    if len(common) < 2:
        return common[0] if common else " "
    sample = "\n".join(line[:2000] for line in lines[-40:])
    dialect = Detector().detect(sample, delimiters=common)
    return dialect.delimiter if dialect and dialect.delimiter in common else common[-1]
