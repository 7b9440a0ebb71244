"""Lists as a table with a row for each entry."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Indices
from core.coded_rows import CellLookup, RowBlock
from core.data import Dataset

MEMBER_COLUMNS = "user", "group", "name", "rank", "item", "title"


class EntryRows:
    def __init__(self, dataset: Dataset) -> None:
        self._items = CellLookup([list(dataset.item_ids), list(dataset.titles)])

    def of(self, whose: Sequence[Sequence[str | float]], table: Indices) -> RowBlock:
        """`table` is lists x places, padded with -1. The columns of `whose` say whom each list is for."""
        lists, places = np.nonzero(table >= 0)
        ranks = CellLookup([range(1, table.shape[1] + 1)])
        return RowBlock(len(lists), [(CellLookup(whose), lists), (ranks, places), (self._items, table[lists, places])])
