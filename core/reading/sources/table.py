"""What every format becomes: a sample of rows to guess from, and batches of columns to read."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Indices, Mask, counts_of
from core.gathering import gathered
from core.reading import limits
from core.reading.cells import clean
from core.reading.notes import Note

_SAMPLE_ROWS = 2000
_SAMPLE_CELLS = 500_000
_BATCH_CELLS = 2_000_000


class Row(NamedTuple):
    line: int  # from 1, as an editor or a spreadsheet shows it
    cells: list[str]


@dataclass(frozen=True, eq=False)
class CellColumn:
    """A column as its distinct texts and a code for each row, so that each text is judged only once."""

    texts: Sequence[str]
    codes: Indices

    @classmethod
    def of(cls, cells: Iterable[str]) -> "CellColumn":
        vocabulary = Vocabulary()
        codes = vocabulary.codes_of(cells)
        return cls(vocabulary.texts, codes)

    def where(self, test: Callable[[str], object]) -> Mask:
        passed = np.fromiter(map(bool, map(test, self.texts)), dtype=bool, count=len(self.texts))
        return gathered(passed, self.codes) if passed.any() else np.zeros(len(self.codes), dtype=bool)

    def equal_to(self, text: str) -> Mask:
        if text not in self.texts:
            return np.zeros(len(self.codes), dtype=bool)
        equal: Mask = self.codes == self.texts.index(text)
        return equal

    def counts(self, rows: Mask) -> Indices:
        """How many of these rows hold each text."""
        return counts_of(self.codes if rows.all() else self.codes[rows], len(self.texts))

    def take(self, rows: Indices | Mask) -> "CellColumn":
        return CellColumn(self.texts, self.codes[rows])

    def looked_up(self, numbers: Floats, rows: Indices) -> Floats:
        """For these rows, the number of each one's text. Narrow codes stay in the cache as the rows jump about."""
        return gathered(numbers, gathered(self.codes.astype(np.min_scalar_type(len(numbers))), rows))

    def joined(self, other: "CellColumn", join: Callable[[str, str], str]) -> "CellColumn":
        """A column that joins each row's two texts. `join` is called once for each distinct pair."""
        import pandas as pd

        codes, pairs = pd.factorize(self.codes.astype(np.int64) * len(other.texts) + other.codes)
        parts = zip(*np.divmod(pairs, len(other.texts)), strict=True)
        texts = (join(clean(self.texts[left]), clean(other.texts[right])) for left, right in parts)
        return CellColumn.of(texts).take(codes)

    def renamed(self, names: Mapping[str, str]) -> "CellColumn":
        return CellColumn.of(names.get(text, text) for text in self.texts).take(self.codes)

    def cleaned(self) -> "CellColumn":
        if (texts := list(map(clean, self.texts))) == self.texts:
            return self
        return CellColumn.of(texts).take(self.codes)


class ShortTexts(Sequence[str]):
    """Texts of up to seven bytes, each packed in an integer. They become strings only if they are looked at."""

    def __init__(self, packed: NDArray[np.uint64]) -> None:
        self.packed = packed

    def __len__(self) -> int:
        return len(self.packed)

    def __getitem__(self, place: Any) -> Any:
        return self._texts[place]

    def __iter__(self) -> Iterator[str]:
        return iter(self._texts)

    @cached_property
    def _texts(self) -> list[str]:
        return list(map(bytes.decode, self.packed.view("S8").tolist()))


class Vocabulary:
    """A number for each text, in the order of their first appearance."""

    def __init__(self) -> None:
        self._codes: dict[str, int] = defaultdict(count().__next__)
        self._packed: Any = None  # a pandas index
        self._packed_codes = np.empty(0, dtype=np.int32)

    @property
    def texts(self) -> list[str]:
        return list(self._codes)

    def codes_of(self, texts: Iterable[str]) -> Indices:
        if isinstance(texts, ShortTexts):
            return self._of_packed(texts.packed)
        return np.fromiter(map(self._codes.__getitem__, texts), dtype=np.int32)

    def _of_packed(self, packed: NDArray[np.uint64]) -> Indices:
        """The codes of packed texts. Only new ones become strings, as most ids come again in every batch."""
        import pandas as pd

        known: Any = pd.Index(packed[:0]) if self._packed is None else self._packed
        places: Indices = known.get_indexer(packed)
        new = packed[places < 0]
        codes = np.append(self._packed_codes, self.codes_of(iter(ShortTexts(new))))
        places[places < 0] = np.arange(len(known), len(codes))
        if len(new) > len(known) / 16:  # a longer index hashes all its texts again
            self._packed, self._packed_codes = known.append(pd.Index(new)), codes
        return codes.take(places)


@dataclass(frozen=True, eq=False)
class Batch:
    """Consecutive rows, without the empty ones."""

    lines: Indices
    columns: dict[int, CellColumn]
    overlong: Mask  # the rows with something past the table's last column
    progress: float
    numbers: Floats | None = None  # the numeric column, in place of its texts, if it holds nothing else

    @classmethod
    def of(cls, rows: Iterable[Row], width: int, wanted: Collection[int], progress: float) -> "Batch":
        lines, overlong, grid = [], [], list[str]()  # a list for each row would keep the garbage collector busy
        for line, cells in rows:
            if "".join(cells).strip():
                lines.append(line)
                overlong.append(len(cells) > width and bool("".join(cells[width:]).strip()))
                grid += cells if len(cells) == width else cells[:width] + [""] * (width - len(cells))
        columns = {position: CellColumn.of(grid[position::width]) for position in wanted}
        return cls(np.array(lines, dtype=np.int32), columns, np.array(overlong, dtype=bool), progress)


@dataclass(frozen=True, eq=False)
class Listing:
    """What a table states besides its ratings. Such a table names its people and items exactly."""

    titles: Mapping[str, str]  # of all its items, rated or not
    unrated_people: Sequence[str]
    purpose: str


class SourceTable(ABC):
    name: str
    format: str
    unit = "line"  # what the user counts to find a row
    encoding = ""
    separator = ""
    sheet = ""
    hidden = False
    has_header = False  # known for certain, as with JSON's keys
    names_tell = True  # the names of the columns come from the file
    hides_gaps = False  # an empty cell leaves no trace, as between runs of spaces
    unread: Mapping[Note, Sequence[int]] = {}  # the lines that `rows` passes over, by reason
    remarks: Sequence[Note] = ()  # for the import report's warnings
    listing: Listing | None = None
    last_line = 0  # for progress, where it is known once the rows have begun

    @abstractmethod
    def rows(self) -> Iterator[Row]: ...

    def batches(self, after: int, width: int, wanted: Collection[int], numeric: int | None) -> Iterator[Batch]:
        """The wanted columns of the rows below line `after`. One of them is expected to be `numeric`."""
        rows, step = (row for row in self.rows() if row.line > after), max(1, _BATCH_CELLS // width)
        for first in rows:
            progress = min(1, (first.line + step) / self.last_line) if self.last_line else 0
            yield Batch.of(chain([first], islice(rows, step - 1)), width, wanted, progress)

    def filled_rows(self) -> Iterator[Row]:
        for line, cells in self.rows():
            limits.check_columns(self.name, len(cells))
            if any(cleaned := [cell and clean(cell) for cell in cells]):
                yield Row(line, cleaned)

    @cached_property
    def sample(self) -> list[Row]:
        sample, cells = [], 0
        for row in self.filled_rows():
            sample.append(row)
            cells += len(row.cells)
            if len(sample) == _SAMPLE_ROWS or (cells > _SAMPLE_CELLS and len(sample) >= 20):
                break
        return sample


class Rewritten(SourceTable):
    """Another table's rows, put in order. They keep their line numbers."""

    def __init__(self, table: SourceTable, rows: Callable[[], Iterable[Row]]) -> None:
        self.name, self.format, self.unit, self.encoding = table.name, table.format, table.unit, table.encoding
        self.separator, self.sheet, self.hidden = table.separator, table.sheet, table.hidden
        self.has_header, self.unread, self.remarks = table.has_header, table.unread, table.remarks
        self.listing, self.last_line, self._rows = table.listing, table.last_line, rows

    def rows(self) -> Iterator[Row]:
        return iter(self._rows())
