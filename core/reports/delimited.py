"""Rows as CSV or as tab-separated text, for files, the clipboard and the commands alike."""

import re
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from core.arrays import Indices
from core.coded_rows import CellLookup, CodedRows, Row, RowBlock
from core.formulas import defused, may_hold_a_formula
from core.text import one_line
from core.views.tables import Cell

Guard = Callable[[str], str]


def write_csv(write: Callable[[str], object], header: Row, rows: Iterable[Row], line_end: str, guard: Guard) -> int:
    """Write the table in pieces, and return how many of its cells the guard changed."""
    lines = _Lines(",", line_end, guard)
    write(lines.of(RowBlock.of([header])))
    for block in CodedRows.of(rows).blocks:
        write(lines.of(block))
    return lines.guarded_cells


def delimited(rows: Iterable[Iterable[Cell]], delimiter: str, line_end: str = "\n") -> str:
    """The rows as text, in which no cell breaks its line or passes for a formula."""
    plain = CodedRows.of(tuple(map(_on_one_line, row)) for row in rows)
    return "".join(map(_Lines(delimiter, line_end, defused).of, plain.blocks))


def _on_one_line(cell: Cell) -> str | float:
    return cell if isinstance(cell, int | float) else "" if cell is None else one_line(str(cell))


class _Lines:
    """Makes the text of blocks. The cells of a lookup are guarded and quoted once, however many rows have them."""

    def __init__(self, delimiter: str, line_end: str, guard: Guard) -> None:
        self._delimiter, self._line_end, self._guard = delimiter, line_end, guard
        self._needs_quotes = re.compile(f'[{delimiter}"\r\n]').search
        self._prepared: dict[tuple[CellLookup, str], tuple[NDArray[np.object_], Indices]] = {}
        self._guarded: set[str] = set()
        self.guarded_cells = 0

    def of(self, block: RowBlock) -> str:
        if not block.parts:
            return self._line_end * block.count
        pieces, earlier = np.empty((block.count, len(block.parts)), dtype=object), self._prepared
        self._prepared = {}  # only what the next block may share is kept
        for place, (lookup, codes) in enumerate(block.parts):
            key = lookup, self._line_end if place == len(block.parts) - 1 else self._delimiter
            texts, guarded = self._prepared[key] = self._prepared.get(key) or earlier.get(key) or self._prepare(*key)
            pieces[:, place] = texts[codes]
            self.guarded_cells += int(guarded[codes].sum())
        if len(block.parts) == 1:
            pieces[pieces == self._line_end] = f'""{self._line_end}'  # a lone empty cell would pass for a gap
        return "".join(pieces.ravel().tolist())

    def _prepare(self, lookup: CellLookup, ending: str) -> tuple[NDArray[np.object_], Indices]:
        """The text for each of the lookup's codes, and how many cells the guard changed in it."""
        columns, count = list(map(self._column, lookup.columns)), len(lookup.columns[0])
        guarded = np.zeros(count, dtype=np.int32)
        for cells in lookup.columns if self._guarded else ():
            guarded += np.fromiter(map(self._guarded.__contains__, cells), bool, count)
        return np.fromiter(map(self._delimiter.join, zip(*columns, strict=True)), object, count) + ending, guarded

    def _column(self, cells: Sequence[str | float]) -> list[str]:
        texts = list(map(str, cells))
        if not (may_hold_a_formula(texts) or self._needs_quotes("".join(texts))):
            return texts
        written: dict[str | float, str] = {cell: self._written(cell) for cell in set(cells) if isinstance(cell, str)}
        return list(map(written.get, cells, texts))

    def _written(self, cell: str) -> str:
        if (text := self._guard(cell)) != cell:
            self._guarded.add(cell)
        return '"' + text.replace('"', '""') + '"' if self._needs_quotes(text) else text
