"""A file of what groups chose."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

from core.data import Choices, Dataset, Groups, Labels
from core.data.choices import UNDATED
from core.data.item_search import items_named, with_id, with_title
from core.errors import InputError, Setting
from core.reading import limits
from core.reading.cells import folded, is_no_answer, number, quoted
from core.reading.choice_columns import ONE_A_ROW, ChoiceColumns, choice_columns, tick_of
from core.reading.choice_dates import times_in
from core.reading.guessing.sheets import filled_sheets
from core.reading.options import GUESS, OpenQuestion, ReadOptions
from core.reading.reader import memory_explained
from core.reading.sources.containers import File, sources_of
from core.reading.sources.formats import tables_in, unwrapped
from core.reading.sources.table import Batch, CellColumn, Row, SourceTable
from core.words import count_of

MOST_CHOICES = 2_000_000
_ROWS_FOR_GUESSING = 300


def read_choices(path: Path, dataset: Dataset, groups: Groups, options: ReadOptions = GUESS) -> tuple[Choices, str]:
    """Rows of a group and an item, perhaps with a date or a rank. Also says what was not taken as it stood."""
    try:
        with memory_explained():
            return _read(File(path), dataset, _GroupKeys(groups), options)
    except OpenQuestion:
        raise
    except InputError as error:
        named = str(error) if path.name in str(error) else f"“{path.name}” cannot be read as choices. {error}"
        raise InputError(named, Setting.CHOICES) from error


class _GroupKeys:
    """A group goes by its key, or else by its name. Letter case and lost leading zeros do not count."""

    def __init__(self, groups: Groups) -> None:
        unrated = groups.without_ratings
        self.keys = Labels.of((*groups.keys, *(own.key for own in unrated)))
        self._loose: dict[str, set[str]] = defaultdict(set)
        for key, name in zip(self.keys, (*groups.names, *(own.name for own in unrated)), strict=True):
            for text in filter(None, (key, name)):
                self._loose[_loose(text)].add(key)

    def key_of(self, text: str) -> str | None:
        found = {text} if self.keys.position(text) is not None else self._loose.get(_loose(text), set())
        return next(iter(found)) if len(found) == 1 else None


def _loose(text: str) -> str:
    return text.removesuffix(".0").lstrip("0") or "0" if text.removesuffix(".0").isdecimal() else folded(text)


def _read(file: File, dataset: Dataset, groups: _GroupKeys, options: ReadOptions) -> tuple[Choices, str]:
    table, columns, sheets = _table(file, dataset, groups, options)
    rows = _rows(table, columns)
    batch = Batch.of(rows, len(columns.names), range(len(columns.names)), 1)
    cells, unit = batch.columns, table.unit
    if batch.overlong.any():
        raise InputError(
            f"{unit.capitalize()} {batch.lines[batch.overlong][0]} has more cells than the others. Correct it."
        )
    said = [f"Of its {sheets} sheets, “{table.sheet}” was read." * (sheets > 1)]
    if columns.unused and columns.time:
        said.append(f"The order comes from {quoted(columns.names[at] for at in columns.time)}.")
    said += [f"Columns not used: {quoted(columns.unused, 6)}."] * bool(columns.unused)
    kept = np.ones(len(rows), dtype=bool)
    for why, is_left_out in _left_out(cells, columns):
        if (is_left_out := is_left_out & kept).any():
            lines = batch.lines[is_left_out]
            said.append(f"Left out: {count_of(len(lines), 'row')} {why}, from {unit} {lines[0]}.")
            kept &= ~is_left_out
    keys, items = (
        CellColumn.of(own.texts[at] for at in own.codes[kept]) for own in (cells[columns.group], cells[columns.item])
    )
    if not any(known := list(map(groups.key_of, keys.texts))):
        raise InputError(
            f"It names none of your groups: it has {quoted(keys.texts) or 'no choice'}, "
            f"whereas your groups have ids such as “{groups.keys[0]}”."
        )
    times = times_in(batch, columns.time, options) if columns.time else np.full(len(rows), UNDATED)
    if columns.time and (undated := batch.lines[kept & (times == UNDATED)]).size:
        said.append(
            f"Counted as the oldest: {count_of(len(undated), 'choice')} with no date that can be read, "
            f"from {unit} {undated[0]}."
        )
    (source,) = sources_of([file])
    choices = Choices(
        Labels.of(key or text for key, text in zip(known, keys.texts, strict=True)).take(keys.codes),
        Labels.of(_item_ids(dataset, list(items.texts))).take(items.codes),
        times[kept],
        f"{source.name} (SHA-256 {source.sha256})",
    )
    return choices, " ".join(filter(None, said))


def _table(
    file: File, dataset: Dataset, groups: _GroupKeys, options: ReadOptions
) -> tuple[SourceTable, ChoiceColumns, int]:
    """The sheet that names most groups and items together, and how many sheets there are."""

    def is_group(text: str) -> bool:
        return bool(text) and groups.key_of(text) is not None

    def is_item(text: str) -> bool:
        return bool(text and (with_id(dataset, text) or with_title(dataset, text)))

    def promise(table: SourceTable) -> tuple[bool, float]:
        rows = [row.cells for row in table.sample[:_ROWS_FOR_GUESSING]]
        both = sum(any(map(is_group, cells)) and any(map(is_item, cells)) for cells in rows)
        return folded(table.sheet).startswith("cho") or "choice" in folded(table.sheet), both / len(rows)

    tables = None
    # An encoding that was chosen for the ratings need not be this file's.
    with suppress(OpenQuestion):
        tables = tables_in(file, GUESS)
    sheets = filled_sheets(tables or tables_in(file, ReadOptions(encoding=options.encoding)), file.name)
    table = max((unwrapped(own, GUESS) for own in sheets), key=promise)
    if len(twins := [own.sheet for own in sheets if own.sample[0].cells == table.sample[0].cells]) > 1:
        raise InputError(f"Its sheets {quoted(twins)} all hold choices. Put them on one, with a column of dates.")
    for lines in filter(None, table.unread.values()):
        raise InputError(f"Line {lines[0]} is not valid JSON. Correct it.")
    return table, choice_columns(table.sample[:_ROWS_FOR_GUESSING], is_group, is_item, options), len(sheets)


def _rows(table: SourceTable, columns: ChoiceColumns) -> list[Row]:
    rows = []
    for row in table.filled_rows():
        rows += [row] * (row.line > columns.after)
        if len(rows) > MOST_CHOICES:
            raise limits.too_large(table.name, f"{MOST_CHOICES:,} choices")
    return rows


def _left_out(cells: dict[int, CellColumn], columns: ChoiceColumns) -> Iterator[tuple[str, np.ndarray]]:
    yield "without a group", cells[columns.group].equal_to("")
    yield "without an item", cells[columns.item].where(is_no_answer)
    if columns.rank is not None:
        ranks = cells[columns.rank]
        if ranks.where(lambda cell: number(cell) < 1).any():
            raise InputError("Some ranks are below 1. Rank 1 is the choice, so number them from 1.")
        yield "with another rank than 1", ranks.where(lambda cell: number(cell) != 1)
    if columns.tick is not None:
        ticks = cells[columns.tick]
        if unclear := [text for text in ticks.texts if tick_of(text) is None]:
            raise InputError(f"“{columns.names[columns.tick]}” holds {quoted(unclear)}. Make that yes or no.")
        yield "not marked as chosen", ticks.where(lambda cell: tick_of(cell) is not columns.chosen_if)


def _item_ids(dataset: Dataset, texts: list[str]) -> Iterator[str]:
    """An item that is not known goes by its first spelling."""
    spellings: dict[str, str] = {}
    for text, found in zip(texts, items_named(dataset, texts), strict=True):
        if len(found) > 1 and dataset.item_ids.position(text) is None:
            raise InputError(f"“{text}” could be {count_of(len(found), 'item')}. Give its id, or its year too.")
        parts = [] if found else re.split(r"\s*[,;|]\s*", text)
        if len(parts) > 1 and all(items_named(dataset, parts)):
            raise InputError(f"{quoted([text])} names several items. {ONE_A_ROW}")
        yield dataset.item_ids[found[0]] if len(found) == 1 else spellings.setdefault(folded(text), text)
