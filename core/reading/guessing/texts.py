"""The distinct texts of the value cells."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats, Mask
from core.reading.answers import answer_key
from core.reading.cells import quoted
from core.reading.guessing.scales import Tally
from core.reading.import_log import RowFilter
from core.reading.notes import Note, note
from core.reading.sources.table import CellColumn


class Texts:
    """With how many records that are still in hold each."""

    def __init__(self, column: CellColumn, row_filter: RowFilter) -> None:
        self.all, self._codes, self.log, self._sieve = column.texts, column.codes, row_filter.log, row_filter
        self.counts = column.counts(row_filter.kept)

    def among(self, texts: Mask) -> list[str]:
        """Those in use, the commonest first."""
        chosen = np.flatnonzero(texts & (self.counts > 0))
        return [self.all[at] for at in chosen[np.argsort(-self.counts[chosen], kind="stable")]]

    def listed(self, wanted: Sequence[str] | None) -> Mask:
        keys = {answer_key(text) or text for text in wanted or ()}
        return np.array([bool(keys) and (answer_key(text) or text) in keys for text in self.all], dtype=bool)

    def share(self, texts: Mask) -> float:
        return float(self.counts[texts].sum() / max(1, self.counts.sum()))

    def tally(self, numbers: Floats) -> Tally:
        used = self.counts > 0
        levels, level_of = np.unique(numbers[used], return_inverse=True)
        return Tally(levels, np.bincount(level_of, self.counts[used]).astype(np.int64))

    def where(self, texts: Mask) -> Note:
        return self._sieve.where(texts[self._codes])

    def drop(self, reason: Note, texts: Mask) -> None:
        if found := self.among(texts):
            reason = note("{}[ ({})]", reason, quoted(found)) if any(found) else reason
            self._sieve.drop(reason, (texts & (self.counts > 0))[self._codes])
            self.counts[texts] = 0
