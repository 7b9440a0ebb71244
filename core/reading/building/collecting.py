"""From tables of any shape to records."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce

import numpy as np

from core import progress
from core.arrays import Indices, Mask
from core.errors import InputError
from core.parallel import map_on_threads
from core.reading import limits
from core.reading.building.side_columns import SideColumns, side_fields
from core.reading.cells import as_text, clean, listed_in, money, number
from core.reading.guessing.arrangement import Arrangement
from core.reading.guessing.fields import Field
from core.reading.import_log import ImportLog
from core.reading.import_report import Fact
from core.reading.notes import Note, counted, note
from core.reading.options import GUESS, Blanks, Layout, ReadOptions, Values
from core.reading.records import Records
from core.reading.sources.table import Batch, CellColumn, Listing, SourceTable, Vocabulary
from core.reading.sources.times import UNKNOWN, Times

_KEPT_COMMA = "\x1e"  # no text holds it
_ACCOUNTANTS_MINUS = re.compile(r"\([\d.,]+\)|[\d.,]+-")


class _Growing:
    """A column that is gathered batch by batch."""

    def __init__(self) -> None:
        self.vocabulary = Vocabulary()
        self.pieces: list[Indices] = []

    def add(self, column: CellColumn, rows: Indices) -> None:
        self.pieces.append(self.vocabulary.codes_of(column.texts).take(column.codes.take(rows)))

    def repeat(self, text: str, count: int) -> None:
        self.pieces.append(self.vocabulary.codes_of([text]).repeat(count))

    def whole(self) -> CellColumn:
        codes = np.concatenate([np.empty(0, dtype=np.int32), *self.pieces])
        self.pieces.clear()
        return CellColumn(self.vocabulary.texts, codes).cleaned()


class Collector:
    def __init__(self, log: ImportLog, enough: int | None) -> None:
        self._log, self._enough = log, enough
        self.about_people, self.about_items = SideColumns(), SideColumns()
        self.titles: dict[str, str] = {}
        self.genres: dict[str, str] = {}
        self.unrated_people: list[str] = []
        self.stated_purpose = ""
        self.count = 0
        self._options = GUESS
        self._users, self._items, self._values = _Growing(), _Growing(), _Growing()
        self._extras: dict[str, _Growing] = {}
        self._times = Times()
        self._places: list[Indices] = [np.empty(0, dtype=np.int32)]
        self._overlong: list[Indices] = []
        self._arrangements: list[Arrangement] = []
        self._gapless = True
        self._last_order: dict[tuple[int, str], str] = {}  # what the order at the end of a batch has in a column

    def add(self, table: SourceTable, start: int, arrangement: Arrangement, owner: str, options: ReadOptions) -> bool:
        """Take in a table from line `start`, and say whether all of it was read before there were `enough` records.

        `owner` is the person or the item that the whole table is about, if any.
        """
        if not self._arrangements:
            self._extras = {name: _Growing() for name, fields in _extras(arrangement).items() if fields}
        elif _holds(arrangement) != _holds(self._arrangements[0]):
            raise InputError(f"“{table.name}” holds another kind of values than the files before it. Open it alone.")
        self._arrangements.append(arrangement)
        self._options, self._times.typical = options, None
        if table.listing and arrangement.layout is Layout.WIDE:
            self._take_listing(table.listing, arrangement)
        for reason, lines in table.unread.items():
            self._log.rows += len(lines)
            self._log.leave_out(reason, self._log.places(np.array(lines, dtype=np.int32)))
        time, extras = arrangement.time, [field for fields in _extras(arrangement).values() for field in fields]
        numeric = time.position if time and time.is_numeric and time not in extras and not arrangement.order else None
        of_people, of_items = side_fields(arrangement, self._options)
        wanted = {*arrangement.uses, *(field.position for field in (*of_people, *of_items, arrangement.order) if field)}
        for batch in table.batches(start - 1, len(arrangement.fields), sorted(wanted), numeric):
            if self._enough is not None and self.count >= self._enough:
                return False
            places = self._log.places(batch.lines)
            self.about_people.add(batch, of_people, places)
            self.about_items.add(batch, of_items, places)
            self._add_batch(batch, arrangement, owner, places)
            if self.count > limits.MAX_RATINGS:
                raise limits.too_large(table.name, f"{limits.MAX_RATINGS:,} ratings")
            progress.report(f"Reading {table.name}", batch.progress)
        return True

    def records(self) -> Records:
        if len(overlong := np.concatenate([np.empty(0, dtype=np.int32), *self._overlong])):
            rows, where = counted(len(overlong), "row"), self._log.where(overlong)
            self._log.warnings.append(note("The extra cells at the end of {} were ignored ({}).", rows, where))
        first, extras = self._arrangements[0], {name: growing.whole() for name, growing in self._extras.items()}
        statuses = [extras.pop(f"status {field.option}") for field in first.statuses]
        users, items, cells = map_on_threads(_Growing.whole, (self._users, self._items, self._values), self.count)
        if first.kind is Values.COUNTS and (returns := list(filter(_ACCOUNTANTS_MINUS.fullmatch, cells.texts))):
            cells = cells.renamed({text: f"-{text.strip('()-')}" for text in returns})
        values = cells if first.values and first.layout is not Layout.TICKS else None
        times = self._times if any(arrangement.time for arrangement in self._arrangements) else None
        places, gapless = np.concatenate(self._places), self._gapless and first.layout.is_wide
        options, log, kept = self._options, self._log, np.ones(len(places), dtype=bool)
        return Records(
            first, options, log, users, items, values, times, places, kept, gapless, self.titles, statuses, **extras
        )

    def _take_listing(self, listing: Listing, arrangement: Arrangement) -> None:
        items = [field.name for field in arrangement.values if field.is_only_one and field.name]
        self.titles |= {item: listing.titles[item] for item in items}
        self.unrated_people += listing.unrated_people
        if listing.purpose and len(self._arrangements) == 1:
            self.stated_purpose = listing.purpose
            self._log.facts.append(Fact("The lists are for", Note(listing.purpose)))

    def _add_batch(self, batch: Batch, arrangement: Arrangement, owner: str, places: Indices) -> None:
        layout = arrangement.layout
        if arrangement.user and arrangement.last_name:
            batch.columns[arrangement.user.position] = _joined(batch, [arrangement.user, arrangement.last_name], " ")
        if arrangement.order:
            self._fill_orders(batch, arrangement.order, (arrangement.user, arrangement.time, *arrangement.statuses))
        if arrangement.time and arrangement.clock:
            batch.columns[arrangement.time.position] = _joined(batch, [arrangement.time, arrangement.clock], " ")
        if arrangement.returned:
            _take_off_returns(batch, arrangement, batch.columns[arrangement.returned.position])
        cells = batch.columns.get(arrangement.time.position, batch.numbers) if arrangement.time else None
        times = None if cells is None else self._times.parse(cells)
        sound = _sound_rows(batch, arrangement, times)
        self._log.leave_out(note("More cells than the table has columns"), places[~sound])
        self._overlong.append(places[batch.overlong & sound])
        if layout.has_a_rating_a_row:
            rows = np.flatnonzero(sound)
            for growing, field in ((self._users, arrangement.user), (self._items, arrangement.item)):
                growing.add(batch.columns[field.position], rows) if field else growing.repeat(owner, len(rows))
            for field in arrangement.values:
                self._values.add(batch.columns[field.position], rows)
        else:
            rows = self._unfold(batch, arrangement, sound) if layout.is_wide else self._list(batch, arrangement, sound)
            self._name_rows(batch, arrangement, rows)
            is_unrated = np.bincount(rows, minlength=len(places)) == 0
            self._log.leave_out(note("A row with no rating"), places[sound & is_unrated])
        if arrangement.item:
            self._describe_items(batch, arrangement, batch.columns[arrangement.item.position])
        for name, growing in self._extras.items():
            fields = _extras(arrangement).get(name)
            growing.add(_joined(batch, fields, ", "), rows) if fields else growing.repeat("", len(rows))
        if times is not None:
            self._times.pieces.append((self.count, times.take(rows, axis=1)))
        self._places.append(places[rows])
        self._log.rows += len(places)
        self.count += len(rows)

    def _fill_orders(self, batch: Batch, order: Field, fields: Sequence[Field | None]) -> None:
        """Give an order's later lines what only its first line says. An order may run on from the last batch."""
        orders = batch.columns[order.position]
        if not len(orders.codes):
            return
        is_first = np.append(True, np.diff(orders.codes) != 0) | orders.equal_to("")
        first_line = np.flatnonzero(is_first)[np.cumsum(is_first) - 1]
        for field in filter(None, fields):
            column = batch.columns[field.position]
            texts, codes = list(column.texts), column.codes.copy()
            carried = self._last_order.get((field.position, orders.texts[orders.codes[0]]))
            if carried and not texts[codes[0]]:
                texts, codes[0] = [*texts, carried], len(texts)
            codes = np.where(column.equal_to(""), codes[first_line], codes)
            batch.columns[field.position] = CellColumn(texts, codes)
            self._last_order[field.position, orders.texts[orders.codes[-1]]] = texts[codes[-1]]

    def _unfold(self, batch: Batch, arrangement: Arrangement, sound: Mask) -> Indices:
        """Make a record of each filled cell of a wide table, and return the row that each came from."""
        across = self._items if arrangement.layout is Layout.WIDE else self._users
        rows = []
        for field, name in zip(arrangement.values, _column_ids(arrangement.values), strict=True):
            column = batch.columns[field.position]
            filled = column.where(str.strip)
            self._gapless &= bool(filled.all())
            rows.append(np.flatnonzero(sound if self._options.blanks is Blanks.LOWEST else filled & sound))
            across.repeat(name, len(rows[-1]))
            self._log.has_numbered_people |= across is self._users and name not in (field.name, field.short)
            self._values.add(column, rows[-1])
        return np.concatenate(rows)

    def _list(self, batch: Batch, arrangement: Arrangement, sound: Mask) -> Indices:
        """Make a record of each item that a ballot names, and return the row that each came from."""
        rows, again, items, ranks = [], [], list[str](), list[str]()
        columns = [batch.columns[field.position] for field in arrangement.values]
        for row in np.flatnonzero(sound).tolist():
            ballot: dict[str, int] = {}
            for item, place in _named_in([column.texts[column.codes[row]] for column in columns], arrangement):
                if item in ballot:
                    again.append(row)
                ballot.setdefault(item, place)
            rows += [row] * len(ballot)
            items += ballot
            ranks += map(str, ballot.values())
        self._items.pieces.append(self._items.vocabulary.codes_of(items))
        self._values.pieces.append(self._values.vocabulary.codes_of(ranks))
        self._log.leave_out(note("Named again on the same ballot"), self._log.places(batch.lines[again]))
        return np.array(rows, dtype=np.int64)

    def _name_rows(self, batch: Batch, arrangement: Arrangement, rows: Indices) -> None:
        down = self._items if arrangement.layout is Layout.WIDE_BY_ITEM else self._users
        if labels := arrangement.user or arrangement.item:
            down.add(batch.columns[labels.position], rows)
        else:
            first = self._log.rows + 1
            self._log.has_numbered_people |= down is self._users
            down.add(CellColumn.of(map(str, range(first, first + len(batch.lines)))), rows)

    def _describe_items(self, batch: Batch, arrangement: Arrangement, items: CellColumn) -> None:
        for texts, field in ((self.titles, arrangement.title), (self.genres, arrangement.genres)):
            if field:
                column = batch.columns[field.position]
                filled = np.flatnonzero(column.where(str.strip))
                for row in filled[np.unique(items.codes[filled], return_index=True)[1]]:
                    texts.setdefault(clean(items.texts[items.codes[row]]), clean(column.texts[column.codes[row]]))


def _column_ids(block: list[Field]) -> list[str]:
    """What the columns are called, without a question that they all repeat. No two are called the same."""
    names = [field.short for field in block]
    if len(set(names)) < len(names):
        names = [field.name for field in block]
    if not any(names):
        return [str(place) for place in range(1, len(block) + 1)]
    repeats = Counter(names)
    return [
        name if name and repeats[name] == 1 else f"{name} (column {field.position + 1})".strip()
        for name, field in zip(names, block, strict=True)
    ]


def _holds(arrangement: Arrangement) -> tuple[object, ...]:
    return bool(arrangement.values), arrangement.kind, bool(arrangement.price), arrangement.best


def _extras(arrangement: Arrangement) -> dict[str, Sequence[Field]]:
    """The columns behind the records' further texts, by their names in `Records`."""
    is_stamped = arrangement.time and not arrangement.layout.has_a_rating_a_row
    single = {
        "groups": arrangement.group,
        "years": arrangement.year,
        "money": arrangement.price or arrangement.amount,
        **{f"status {field.option}": field for field in arrangement.statuses},
        "stamps": arrangement.time if is_stamped else None,
    }
    about = {"about_person": arrangement.about_person, "about_item": arrangement.about_item}
    return about | {name: [field] if field else [] for name, field in single.items()}


def _joined(batch: Batch, fields: Sequence[Field], between: str) -> CellColumn:
    def join(*texts: str) -> str:
        return between.join(filter(None, texts))

    return reduce(lambda left, right: left.joined(right, join), (batch.columns[field.position] for field in fields))


def _take_off_returns(batch: Batch, arrangement: Arrangement, returned: CellColumn) -> None:
    """Leaves each line the quantity that was kept, and that share of its amount."""

    def share_kept(sold: str, back: str) -> str:
        return str(1 - abs(number(back)) / number(sold)) if number(sold) > 0 and abs(number(back)) > 0 else ""

    def reduced(whole: str, share: str) -> str:
        return as_text(round(money(whole) * float(share), 2)) if share else whole

    shares = batch.columns[arrangement.values[0].position].joined(returned, share_kept)
    for field in filter(None, (arrangement.values[0], arrangement.amount)):
        batch.columns[field.position] = batch.columns[field.position].joined(shares, reduced)


def _named_in(cells: list[str], arrangement: Arrangement) -> Iterator[tuple[str, int]]:
    """The items on a ballot, with their places. An empty first choice does not promote the second."""
    for before, cell in enumerate(cells):
        for title in arrangement.whole_titles:
            cell = cell.replace(title, title.replace(",", _KEPT_COMMA))
        for item, place in listed_in(cell, arrangement.list_mark):
            yield item.replace(_KEPT_COMMA, ","), before + place


def _sound_rows(batch: Batch, arrangement: Arrangement, times: Indices | None) -> Mask:
    """The rows to trust. An extra cell may have pushed the others along, unless the row's end shows no harm."""
    ends_in_use = arrangement.fields[-1] in (arrangement.user, arrangement.item, *arrangement.values)
    if ends_in_use or not arrangement.layout.has_a_rating_a_row:
        return ~batch.overlong
    if times is None or not batch.overlong.any():
        return np.ones(len(batch.lines), dtype=bool)
    moments = times.max(axis=0)
    earliest = moments[~batch.overlong & (moments != UNKNOWN)].min(initial=np.iinfo(np.int64).max)
    sound: Mask = ~batch.overlong | (moments >= earliest // 2)
    return sound
