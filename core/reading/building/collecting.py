"""From tables of any shape to one list of who, what, which value and when, still as text."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core import progress
from core.arrays import Indices, Mask
from core.errors import InputError
from core.reading import limits
from core.reading.cells import clean
from core.reading.guessing.arrangement import Arrangement
from core.reading.guessing.heading import Heading
from core.reading.guessing.wide_tables import column_ids
from core.reading.ledger import Ledger
from core.reading.options import DateOrder, Layout
from core.reading.sources.table import Batch, Column, Table, Vocabulary
from core.reading.sources.times import UNKNOWN, Times
from core.words import count_of


@dataclass(frozen=True, eq=False)
class Records:
    users: Column
    items: Column
    values: Column | None
    groups: Column | None
    times: Times | None
    places: Indices
    gapless: bool  # a wide table with no empty cell, where "not rated" must be written some other way


class _Growing:
    """A column that is gathered batch by batch."""

    def __init__(self) -> None:
        self.vocabulary = Vocabulary()
        self.pieces: list[Indices] = []

    def coded(self, column: Column) -> Indices:
        return self.vocabulary.codes_of(column.texts)[column.codes]

    def whole(self) -> Column:
        codes = np.concatenate([np.empty(0, dtype=np.int32), *self.pieces])
        self.pieces.clear()
        return Column(self.vocabulary.texts, codes).cleaned()


class Collector:
    def __init__(self, ledger: Ledger) -> None:
        self.titles: dict[str, str] = {}
        self.genres: dict[str, str] = {}
        self.count = 0
        self._ledger = ledger
        self._users, self._items, self._values, self._groups = _Growing(), _Growing(), _Growing(), _Growing()
        self._years = _Growing()
        self._times = Times()
        self._places: list[Indices] = [np.empty(0, dtype=np.int32)]
        self._overlong: list[Indices] = []
        self._arrangements: list[Arrangement] = []
        self._gapless = True

    def add(self, table: Table, heading: Heading, arrangement: Arrangement, enough: int | None = None) -> bool:
        """Take in a table, and say whether all of it was read before there were `enough` records."""
        if self._arrangements and (bool(arrangement.values), arrangement.kind) != (
            bool(self._arrangements[0].values),
            self._arrangements[0].kind,
        ):
            raise InputError(f"“{table.name}” holds another kind of values than the files before it. Open it alone.")
        self._arrangements.append(arrangement)
        self._times.begin_file()
        self._ledger.begin(table)
        self._ledger.rows += len(table.broken_lines)
        self._ledger.leave_out("Not valid JSON", self._ledger.places(np.array(table.broken_lines, dtype=np.int32)))
        numeric = (
            arrangement.time.position
            if arrangement.time and arrangement.time.is_numeric and arrangement.time is not arrangement.group
            else None
        )
        for batch in table.batches(heading.body[0].line - 1, len(arrangement.fields), arrangement.roles, numeric):
            if enough is not None and self.count >= enough:
                return False
            self._add_batch(batch, arrangement)
            if self.count > limits.MAX_RATINGS:
                raise limits.too_large(table.name, f"{limits.MAX_RATINGS:,} ratings")
            progress.report(f"Reading {table.name}", batch.progress)
        return True

    def records(self) -> Records:
        if len(overlong := np.concatenate([np.empty(0, dtype=np.int32), *self._overlong])):
            self._ledger.warnings.append(
                f"The extra cells at the end of {count_of(len(overlong), 'row')} were ignored "
                f"({self._ledger.where(overlong)})."
            )
        first = self._arrangements[0]
        return Records(
            self._users.whole(),
            _with_years(self._items.whole(), self._years.whole()),
            self._values.whole() if first.values else None,
            self._groups.whole() if first.group else None,
            self._times if any(arrangement.time for arrangement in self._arrangements) else None,
            np.concatenate(self._places),
            self._gapless and first.layout is not Layout.LONG,
        )

    def _add_batch(self, batch: Batch, arrangement: Arrangement) -> None:
        places = self._ledger.places(batch.lines)
        if arrangement.user and arrangement.last_name:
            firsts, lasts = (batch.columns[field.position] for field in (arrangement.user, arrangement.last_name))
            batch.columns[arrangement.user.position] = _joined(firsts, lasts, lambda first, last: f"{first} {last}")
        times = self._times.parse(batch, arrangement.time.position) if arrangement.time else None
        sound = self._sound_rows(batch, arrangement, times)
        self._ledger.leave_out("More cells than the table has columns", places[~sound])
        self._overlong.append(places[batch.overlong & sound])
        if arrangement.user and arrangement.item:
            rows = np.flatnonzero(sound)
            for growing, field in ((self._users, arrangement.user), (self._items, arrangement.item)):
                growing.pieces.append(growing.coded(batch.columns[field.position])[rows])
            for field in arrangement.values:
                self._values.pieces.append(self._values.coded(batch.columns[field.position])[rows])
            self._describe_items(batch, arrangement, batch.columns[arrangement.item.position])
        else:
            rows = self._unfold(batch, arrangement, sound)
            rated = np.bincount(rows, minlength=len(places)) > 0
            self._ledger.leave_out("A row with no rating", places[sound & ~rated])
        if arrangement.group:
            self._groups.pieces.append(self._groups.coded(batch.columns[arrangement.group.position])[rows])
        if arrangement.year:
            self._years.pieces.append(self._years.coded(batch.columns[arrangement.year.position])[rows])
        if times:
            self._times.add(times, rows, self.count)
        self._places.append(places[rows])
        self._ledger.rows += len(places)
        self.count += len(rows)

    def _unfold(self, batch: Batch, arrangement: Arrangement, sound: Mask) -> Indices:
        """Make a record of each filled cell of a wide table, and return the row that each came from."""
        down, across = (self._users, self._items) if arrangement.layout is Layout.WIDE else (self._items, self._users)
        found = []
        for field, code in zip(
            arrangement.values, across.vocabulary.codes_of(column_ids(arrangement.values)), strict=True
        ):
            column = batch.columns[field.position]
            filled = column.where(str.strip)
            self._gapless &= bool(filled.all())
            found.append(np.flatnonzero(filled & sound))
            across.pieces.append(np.full(len(found[-1]), code))
            self._values.pieces.append(self._values.coded(column.take(found[-1])))
        rows = np.concatenate(found)
        if labels := arrangement.user or arrangement.item:
            down.pieces.append(down.coded(batch.columns[labels.position])[rows])
        else:
            numbers = range(self._ledger.rows + 1, self._ledger.rows + len(sound) + 1)
            down.pieces.append(down.vocabulary.codes_of(map(str, numbers))[rows])
        return rows

    def _sound_rows(self, batch: Batch, arrangement: Arrangement, times: dict[DateOrder, Indices] | None) -> Mask:
        """An extra cell may have pushed the others along. A row is trusted if the table's end shows no harm."""
        if (
            arrangement.fields[-1] in (arrangement.user, arrangement.item, *arrangement.values)
            or arrangement.layout is not Layout.LONG
        ):
            return ~batch.overlong
        if times is None or arrangement.time is None or not batch.overlong.any():
            return np.ones(len(batch.lines), dtype=bool)
        moments = np.maximum(*times.values())
        earliest = moments[~batch.overlong & (moments != UNKNOWN)].min(initial=np.iinfo(np.int64).max)
        sound: Mask = ~batch.overlong | (moments >= earliest // 2)
        return sound

    def _describe_items(self, batch: Batch, arrangement: Arrangement, items: Column) -> None:
        for texts, field in ((self.titles, arrangement.title), (self.genres, arrangement.genres)):
            if field:
                column = batch.columns[field.position]
                filled = np.flatnonzero(column.where(str.strip))
                for row in filled[np.unique(items.codes[filled], return_index=True)[1]]:
                    texts.setdefault(clean(items.texts[items.codes[row]]), clean(column.texts[column.codes[row]]))


def _joined(first: Column, second: Column, join: Callable[[str, str], str]) -> Column:
    import pandas as pd

    codes, pairs = pd.factorize(first.codes.astype(np.int64) * len(second.texts) + second.codes)
    parts = zip(*np.divmod(pairs, len(second.texts)), strict=True)
    joined = Column.of(join(clean(first.texts[one]), clean(second.texts[two])) for one, two in parts)
    return joined.take(codes)


def _with_years(items: Column, years: Column) -> Column:
    """A title that comes with several years is several items, such as a film and its remake."""
    if not len(years.codes) or len(years.codes) != len(items.codes):
        return items
    dated = years.where(str.isdigit)
    titles, own = items.codes[dated], years.codes[dated]
    one_year = np.zeros(len(items.texts), dtype=own.dtype)
    one_year[titles] = own
    shared = {items.texts[code] for code in np.unique(titles[one_year[titles] != own])} - {""}
    if not shared:
        return items
    return _joined(items, years, lambda title, year: f"{title} ({year})" if year and title in shared else title)
