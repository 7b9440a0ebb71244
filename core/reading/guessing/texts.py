"""The distinct texts of the value cells."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats, Mask
from core.reading.answers import answer_key
from core.reading.cells import quoted
from core.reading.guessing.scales import NumberCounts
from core.reading.import_log import RowFilter
from core.reading.notes import Note, note
from core.reading.sources.table import CellColumn


class Texts:
    """The distinct texts of a column, with how many of the kept records hold each. Masks are over the texts."""

    def __init__(self, column: CellColumn, row_filter: RowFilter) -> None:
        self.all, self._codes = column.texts, column.codes
        self._filter, self.log = row_filter, row_filter.log
        self.counts = column.counts(row_filter.kept)

    def among(self, texts: Mask) -> list[str]:
        """The chosen texts that are in use, the commonest first."""
        chosen = np.flatnonzero(texts & (self.counts > 0))
        return [self.all[code] for code in chosen[np.argsort(-self.counts[chosen], kind="stable")]]

    def listed(self, wanted: Sequence[str] | None) -> Mask:
        keys = {answer_key(text) or text for text in wanted or ()}
        return np.array([bool(keys) and (answer_key(text) or text) in keys for text in self.all], dtype=bool)

    def share(self, texts: Mask) -> float:
        return float(self.counts[texts].sum() / max(1, self.counts.sum()))

    def tally(self, numbers: Floats) -> NumberCounts:
        used = self.counts > 0
        levels, level_of = np.unique(numbers[used], return_inverse=True)
        return NumberCounts(levels, np.bincount(level_of, self.counts[used]).astype(np.int64))

    def where(self, texts: Mask) -> Note:
        return self._filter.where(texts[self._codes])

    def drop(self, reason: Note, texts: Mask) -> None:
        if examples := self.among(texts):
            reason = note("{}[ ({})]", reason, quoted(examples)) if any(examples) else reason
            self._filter.drop(reason, (texts & (self.counts > 0))[self._codes])
            self.counts[texts] = 0
