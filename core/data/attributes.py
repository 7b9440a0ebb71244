"""Columns of facts about people or items. They go by id, so they hold whoever and whatever has ratings."""

import math
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, repeat
from typing import Annotated

import numpy as np

from core.arrays import Floats, Indices
from core.data.contact_columns import names_a_person
from core.data.edits import IdEdits
from core.data.ids import Holds, PlainText
from core.data.labels import Labels

_NUMBER = re.compile(r"[-+]?(?:[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?|\d+(?:[.,]\d+)?|\.\d+)")
_MOST_NUMBERS_AS_THEY_ARE = 8  # more than these are put in bands
_BANDS = 5


def number_in(text: str) -> float:
    """The number that the text is, or else NaN. A comma before three digits sets thousands apart."""
    if not _NUMBER.fullmatch(text := text.strip().strip("$€£% ")):
        return math.nan
    return float(re.sub(r"(?<!^0),(?=\d{3}\b)", "", text).replace(",", "."))


@dataclass(frozen=True, eq=False)
class Attribute:
    name: PlainText
    values: Annotated[Labels, Holds.NO_IDS]  # each once
    codes: Indices  # for each row, its place in `values`; -1 where it has none

    @classmethod
    def of(cls, name: str, cells: Iterable[str]) -> "Attribute":
        """A column of these cells. Values that differ only in letter case take the spelling that sorts first."""
        cells = list(cells)
        fold = str if names_a_person(name) else str.casefold  # one “ANN” must not rename every Ann
        texts = sorted(filter(None, dict.fromkeys(cells)), reverse=True)
        spellings = dict(zip(map(fold, texts), texts, strict=True))
        places = dict(zip(sorted(spellings), range(len(spellings)), strict=True))
        codes = np.fromiter(map(places.get, map(fold, cells), repeat(-1)), np.int32, len(cells))
        return cls(name, Labels.of(map(spellings.__getitem__, places)), codes)

    def __iter__(self) -> Iterator[str]:
        return map([*self.values, ""].__getitem__, self.codes.tolist())

    def take(self, rows: Indices) -> "Attribute":
        """The column with only these rows. Row -1 has no value."""
        return Attribute(self.name, self.values, np.append(self.codes, -1)[rows])

    @cached_property
    def numbers(self) -> Floats:
        """The number that each of the values is, or NaN."""
        return np.fromiter(map(number_in, self.values), np.float64, len(self.values))

    @cached_property
    def is_numeric(self) -> bool:
        """Whether nine in ten cells are numbers, so that a stray word does not make it a column of words."""
        given = self.codes[self.codes >= 0]
        return bool(len(given) and np.isfinite(self.numbers)[given].mean() >= 0.9)

    def in_categories(self) -> "Attribute":
        """The column as it is or, if it has many different numbers, in bands of about equally many rows."""
        if not self.is_numeric or len(self.values) <= _MOST_NUMBERS_AS_THEY_ARE:
            return self
        numbers = np.append(self.numbers, np.nan)[self.codes]
        present = numbers[np.isfinite(numbers)]
        fifths = np.unique(np.quantile(present, np.arange(1, _BANDS) / _BANDS, method="lower"))
        cuts = fifths[fifths > present.min()].tolist() or np.unique(present)[:2].tolist()[-1:]
        step = not (present % 1).any()
        between = [
            f"{low:.10g}" if high - step == low else f"{low:.10g} to {'' if step else 'under '}{high - step:.10g}"
            for low, high in pairwise(cuts)
        ]
        bands = Labels.of([f"under {cuts[0]:.10g}", *between, f"{cuts[-1]:.10g} or over"])
        return Attribute(self.name, bands, np.where(np.isfinite(numbers), np.searchsorted(cuts, numbers, "right"), -1))


@dataclass(frozen=True, eq=False)
class Attributes:
    ids: Labels  # of people or of items, as the field that holds the table says
    columns: tuple[Attribute, ...]  # each has a row for each id

    @classmethod
    def of(cls, ids: Sequence[str], columns: Mapping[str, Iterable[str]]) -> "Attributes":
        made = [column for name, cells in columns.items() if len((column := Attribute.of(name, cells)).values)]
        return cls(Labels.of(ids if made else ()), tuple(made))

    def __bool__(self) -> bool:
        return bool(self.columns)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def about(self, ids: Labels) -> dict[str, Attribute]:
        """The columns by name, with a row for each of these ids."""
        rows = self.ids.positions(ids) if self else np.empty(0, np.int64)
        return {column.name: column.take(rows) for column in self.columns}

    def edited(self, edits: IdEdits) -> "Attributes":
        """The table with the new ids. A removed id loses its row, so that no namesake inherits it."""
        if not (self and (edits.removed or edits.renamed)):
            return self
        ids = edits.among(self.ids)
        kept = np.flatnonzero(list(map(bool, ids)))
        return Attributes.of(list(filter(None, ids)), {column.name: column.take(kept) for column in self.columns})

    def with_values(self, cells: Sequence[tuple[str, str, str]]) -> "Attributes":
        """The table with each value under its id and column. An empty one clears the cell."""
        if not cells:
            return self
        ids = Labels.of(dict.fromkeys((*self.ids, *(key for key, _, _ in cells))))
        columns = {name: list(column) for name, column in self.about(ids).items()}
        for (_, name, value), row in zip(cells, ids.positions(key for key, _, _ in cells).tolist(), strict=True):
            if name not in columns:
                columns[name] = [""] * len(ids)
            columns[name][row] = value
        return Attributes.of(list(ids), columns)

    def without_columns(self, names: Collection[str]) -> "Attributes":
        """The table without these columns, and without any id that has no value left."""
        columns = [column for column in self.columns if column.name not in names]
        if len(columns) == len(self.columns):
            return self
        rows = np.flatnonzero(np.any([column.codes >= 0 for column in columns], axis=0))
        return Attributes(self.ids.take(rows), tuple(column.take(rows) for column in columns))

    def followed_by(self, newer: "Attributes") -> "Attributes":
        """Both tables as one. A newer one about mostly the same ids replaces its columns whole, so leavers drop out."""
        is_newer_version = 2 * np.count_nonzero(newer.ids.positions(self.ids) >= 0) > len(self.ids)
        return (self.without_columns(newer.names) if is_newer_version else self).updated(newer)

    def updated(self, newer: "Attributes") -> "Attributes":
        """A table of all that either knows. Where both have a value, the newer one counts."""
        if not (self and newer):
            return self or newer
        ids = list(dict.fromkeys((*self.ids, *newer.ids)))
        old, new = self.about(Labels.of(ids)), newer.about(Labels.of(ids))
        both = {name: (b or a for a, b in zip(old[name], new[name], strict=True)) for name in old if name in new}
        return Attributes.of(ids, {**old, **new, **both})


NO_ATTRIBUTES = Attributes.of((), {})
