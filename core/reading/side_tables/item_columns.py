"""Which cells of a list name the items, where it may have ids, titles and other numbers side by side."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from core.data import Dataset
from core.data.item_facts import YEAR_IN_TITLE
from core.data.item_search import as_codes, is_code_column, with_id, with_title
from core.reading.cells import quoted
from core.reading.guessing.fields import Field
from core.reading.names import Role, is_year, role_of, says_id
from core.reading.side_tables.table import SideTable

_NEVER_ITEMS = (Role.USER, Role.GROUP, Role.RANK)


@dataclass
class Mentions:
    """Texts that name items, each with the place of its row, and what is in doubt about them."""

    lines: list[tuple[int, str]] = field(default_factory=list)  # each an id or a title
    titles: list[tuple[int, str]] = field(default_factory=list)  # known to be no ids, though `300` looks like one
    remarks: list[str] = field(default_factory=list)


class ItemColumn:
    def __init__(self, dataset: Dataset, name: str, cells: list[str]) -> None:
        self._dataset, self.name, self.role = dataset, name, role_of(name)
        self.cells = as_codes(dataset, name, cells)
        self.filled = [(row, text) for row, text in enumerate(self.cells) if text]
        self._counts = Counter(filter(None, self.cells))

    @cached_property
    def titles(self) -> int:
        """How many cells are known titles."""
        return sum(
            self._counts[text] for text in self._counts if not text.isdigit() and with_title(self._dataset, text)
        )

    @cached_property
    def ids(self) -> int:
        """How many cells are known ids."""
        return sum(count for text, count in self._counts.items() if with_id(self._dataset, text))

    @property
    def has_only_digits(self) -> bool:
        return all(map(str.isdigit, self._counts))

    @property
    def counts_rows(self) -> bool:
        texts = [text for _, text in self.filled]
        return len(texts) > 1 and any(texts == [str(first + row) for row in range(len(texts))] for first in (0, 1))

    @property
    def is_named_for_titles(self) -> bool:
        return self.role is Role.TITLE or (self.role is Role.ITEM and not says_id(self.name) and self.titles > self.ids)

    @property
    def is_named_for_ids(self) -> bool:
        """Whether it is named for our ids or codes, as `tmdbId` is only if the items file has that column."""
        return self.role is Role.ITEM or self.name.casefold() == "id" or is_code_column(self._dataset, self.name)


def item_columns(dataset: Dataset, table: SideTable, columns: Iterable[Field]) -> list[ItemColumn]:
    """Those of the columns that could name items."""
    cells = {column: table.cells(column) for column in columns if column.role not in _NEVER_ITEMS}
    return [ItemColumn(dataset, column.name, cells[column]) for column in cells if any(cells[column])]


def mentions_in(dataset: Dataset, columns: list[ItemColumn]) -> Mentions:
    titled = [column for column in columns if column.is_named_for_titles]
    titled = titled or [column for column in columns if column.role is Role.NAME]
    if len(columns) < 2 and not titled:
        return _by_id(columns)
    guessed = [] if titled else [column for column in columns if 2 * column.titles >= len(column.filled)]
    titled += guessed
    numbered = [column for column in columns if column.ids and column not in titled and not is_year(column.name)]
    numbered = [column for column in numbered if column.role is Role.ITEM or not column.counts_rows] or numbered
    numbered = [column for column in numbered if column.is_named_for_ids] or numbered
    # Beside codes, a named column of bare numbers is a stock or a price.
    numbered = [column for column in numbered if not (column.name and column.has_only_digits)] or numbered
    if not titled:
        return _by_id(numbered or [max(columns, key=lambda column: column.titles)])
    mentions = Mentions(remarks=[f"Titles were taken from {len(guessed)} columns."] if len(guessed) > 1 else [])
    years = [column.cells for column in columns if is_year(column.name) and len(titled) == 1]
    for column in titled:
        _add_titles(dataset, list(map(_dated, column.cells, years[0])) if years else column.cells, numbered, mentions)
    if len(titled) == 1:
        # A row without a title may name its item in another cell.
        taken = {row for row, _ in (*titled[0].filled, *mentions.lines)}
        rows = enumerate(zip(*(column.cells for column in columns), strict=True))
        mentions.lines += [
            (row, " ".join(filter(None, cells))) for row, cells in rows if row not in taken and any(cells)
        ]
    return mentions


def _by_id(columns: list[ItemColumn]) -> Mentions:
    mentions = Mentions([entry for column in columns for entry in column.filled])
    if foreign := [column.name for column in columns if column.name and column.ids and not column.is_named_for_ids]:
        mentions.remarks.append(f"The numbers under {quoted(foreign)} were taken for the ids in your ratings.")
    elif len(columns) > 1 and len(columns[0].cells) > 1 and not columns[0].name:
        mentions.remarks.append(f"Ids were taken from {len(columns)} columns.")
    return mentions


def _dated(title: str, year: str) -> str:
    return f"{title} ({year})" if title and year and not YEAR_IN_TITLE.search(title) else title


def _add_titles(dataset: Dataset, titles: list[str], numbered: list[ItemColumn], mentions: Mentions) -> None:
    """Beside titles, numbers may be a row count or a licensor's ids. They are ours if they mostly agree with them."""
    by_title = {title: set(with_title(dataset, title)) if title else set() for title in set(titles)}
    meant = [by_title[title] for title in titles]

    def agreeing(column: ItemColumn) -> int:
        return sum(not meant[row].isdisjoint(with_id(dataset, text)) for row, text in column.filled)

    ids = max(numbered, key=agreeing, default=None)
    if ids is None or not (2 * agreeing(ids) > sum(map(bool, meant)) or (ids.is_named_for_ids and not any(meant))):
        mentions.titles += [(row, title) for row, title in enumerate(titles) if title]
        if ids is not None and ids.role is Role.ITEM:
            mentions.remarks.append(f"The ids under “{ids.name}” are those of other items, so the titles count.")
        return
    for row, (title, items, text) in enumerate(zip(titles, meant, ids.cells, strict=True)):
        by_id = with_id(dataset, text)
        if by_id and (not items or by_id[0] in items):
            mentions.lines.append((row, text))
        elif title:
            mentions.titles.append((row, title))
        if by_id and title and by_id[0] not in items:
            winner = "The title counts" if items else "The id counts"
            mentions.remarks.append(
                f"The id {text} beside “{title}” is that of “{dataset.titles[by_id[0]]}”. {winner}."
            )
