"""The rows of a long table, in blocks. Cells that recur are held once, so a writer prepares them only once."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, islice

import numpy as np

from core.arrays import Indices

Row = Sequence[str | float]

_CELLS_AT_ONCE = 300_000


@dataclass(frozen=True, eq=False)
class CellLookup:
    """Neighbouring columns, such as the items' ids and titles. A code is a place in all of them."""

    columns: Sequence[Sequence[str | float]]


@dataclass(frozen=True, eq=False)
class RowBlock:
    count: int
    parts: Sequence[tuple[CellLookup, Indices]]  # from left to right, each with a code for every row

    @classmethod
    def of(cls, rows: Sequence[Row]) -> "RowBlock":
        """A block of these rows, which are equally long."""
        columns = list(zip(*rows, strict=True))
        return cls(len(rows), [(CellLookup(columns), np.arange(len(rows)))] if columns else [])

    def __iter__(self) -> Iterator[Row]:
        columns = [map(cells.__getitem__, codes.tolist()) for lookup, codes in self.parts for cells in lookup.columns]
        return zip(*columns, strict=True) if columns else iter([()] * self.count)


@dataclass(frozen=True, eq=False)
class CodedRows:
    """Rows that are made a block at a time, and can be gone through once."""

    blocks: Iterator[RowBlock]

    @classmethod
    def of(cls, rows: Iterable[Row]) -> "CodedRows":
        return rows if isinstance(rows, CodedRows) else cls(_in_blocks(rows))

    def __iter__(self) -> Iterator[Row]:
        return chain.from_iterable(self.blocks)


def rows_at_once(width: int) -> int:
    """How many rows of so many cells make a block."""
    return max(1, _CELLS_AT_ONCE // max(1, width))


def _in_blocks(rows: Iterable[Row]) -> Iterator[RowBlock]:
    for width, alike in groupby(rows, len):
        while some := list(islice(alike, rows_at_once(width))):
            yield RowBlock.of(some)
