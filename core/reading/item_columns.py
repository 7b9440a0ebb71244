"""Which cells of a list of items name the items. What is in doubt is said, and never passed over."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from core.data import Dataset
from core.data.item_facts import YEAR_IN_TITLE
from core.data.item_search import with_id, with_title
from core.reading.cells import quoted
from core.reading.names import Role, is_year, role_of, says_id

Grid = Sequence[Sequence[str]]

OF_ITEMS = (Role.ITEM, Role.ID, Role.TITLE, Role.NAME)
_MOST_TITLE_ROWS = 10


@dataclass
class Listed:
    lines: list[str] = field(default_factory=list)  # each an id or a title
    titles: list[str] = field(default_factory=list)  # known to be no ids, though `300` looks like one
    remarks: list[str] = field(default_factory=list)


class _Column:
    def __init__(self, dataset: Dataset, name: str, cells: list[str]) -> None:
        self._dataset, self.name, self.cells = dataset, name, cells
        self.filled = list(filter(None, cells))

    @cached_property
    def titles(self) -> int:
        return sum(bool(with_title(self._dataset, text)) for text in self.filled if not text.isdigit())

    @cached_property
    def ids(self) -> int:
        return sum(bool(with_id(self._dataset, text)) for text in self.filled)

    @property
    def counts_rows(self) -> bool:
        numbers = [int(text) if text.isdecimal() and len(text) < 9 else -1 for text in self.filled]
        return (
            len(numbers) > 1 and numbers[0] in (0, 1) and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
        )

    @property
    def is_named_for_titles(self) -> bool:
        role = role_of(self.name)
        return role in (Role.TITLE, Role.NAME) or (
            role is Role.ITEM and not says_id(self.name) and self.titles > self.ids
        )

    @property
    def is_named_for_ids(self) -> bool:
        """Ours, that is: `tmdbId` is not."""
        return role_of(self.name) is Role.ITEM or self.name.casefold() == "id"


def listed_in(dataset: Dataset, grid: Grid, whole_lines: Sequence[str]) -> Listed:
    """`whole_lines` are the rows as they were written, since a title may hold the separator."""
    start = _first_row_of_items(dataset, grid, whole_lines)
    header, body = grid[start - 1] if start else [], grid[start:]
    columns = [
        _Column(dataset, "".join(header[at : at + 1]), ["".join(cells[at : at + 1]) for cells in body])
        for at in range(max(map(len, grid)))
    ]
    columns = [column for column in columns if column.filled]
    if not columns:
        return Listed()
    whole = _Column(dataset, columns[0].name, list(whole_lines[start:]))
    if sum(map(bool, header)) < 2 and whole.titles >= max(1, *(column.titles for column in columns)):
        columns = [whole]
    return _from_columns(dataset, columns)


def _first_row_of_items(dataset: Dataset, grid: Grid, whole_lines: Sequence[str]) -> int:
    """Below the header, which no title precedes. `Movie`, alone in a later row, is more likely a title."""
    for at, (cells, line) in enumerate(zip(grid[:_MOST_TITLE_ROWS], whole_lines, strict=False)):
        if with_title(dataset, line):
            break
        names_items = any(role_of(cell) in OF_ITEMS and not with_id(dataset, cell) for cell in cells)
        if names_items and (at == 0 or sum(map(bool, cells)) > 1):
            return at + 1
        if any(with_title(dataset, cell) for cell in cells if cell):
            break
    return 0


def _from_columns(dataset: Dataset, columns: list[_Column]) -> Listed:
    titled = [own for own in columns if own.is_named_for_titles]
    if len(columns) == 1 and not titled:
        return Listed(columns[0].filled, [], list(_about_ids(columns)))
    guessed = [own for own in columns if 2 * own.titles >= len(own.filled) and not titled]
    numbered = [own for own in columns if own.ids and own not in (*titled, *guessed) and not is_year(own.name)]
    numbered = [own for own in numbered if not own.counts_rows] or numbered
    numbered = [own for own in numbered if own.is_named_for_ids] or numbered
    if not (titled or guessed):
        chosen = numbered or [max(columns, key=lambda own: own.titles)]
        return Listed([text for own in chosen for text in own.filled], [], list(_about_ids(chosen)))
    listed = Listed(remarks=[f"Titles were taken from {len(guessed)} columns."] * (len(guessed) > 1))
    years = next((own.cells for own in columns if is_year(own.name)), None) if len(titled + guessed) == 1 else None
    for column in titled + guessed:
        _add_titles(
            dataset, column.cells if years is None else list(map(_dated, column.cells, years)), numbered, listed
        )
    if len(titled + guessed) == 1:
        # A row without a title may name its item in another cell.
        rows = zip(*(own.cells for own in (*titled, *guessed, *columns)), strict=True)
        taken = set(listed.lines)
        listed.lines += [
            " ".join(filter(None, row)) for row in rows if any(row) and not row[0] and taken.isdisjoint(row)
        ]
    return listed


def _dated(title: str, year: str) -> str:
    return f"{title} ({year})" if title and year and not YEAR_IN_TITLE.search(title) else title


def _add_titles(dataset: Dataset, titles: list[str], numbered: list[_Column], listed: Listed) -> None:
    """Beside titles, numbers may be a row count or a licensor's ids. They are ours if they mostly agree with them."""
    meant = [set(with_title(dataset, title)) if title else set() for title in titles]

    def agreeing(column: _Column) -> int:
        return sum(bool(items & set(with_id(dataset, text))) for items, text in zip(meant, column.cells, strict=True))

    ids = max(numbered, key=agreeing, default=None)
    if ids is None or not (2 * agreeing(ids) > sum(map(bool, meant)) or (ids.is_named_for_ids and not any(meant))):
        listed.titles += filter(None, titles)
        return
    for title, items, text in zip(titles, meant, ids.cells, strict=True):
        own = with_id(dataset, text) if text else []
        if own and (not items or own[0] in items):
            listed.lines.append(text)
        elif title:
            listed.titles.append(title)
        if own and title and own[0] not in items:
            counts = "The title counts" if items else "The id counts"
            listed.remarks.append(f"The id {text} beside “{title}” is that of “{dataset.titles[own[0]]}”. {counts}.")


def _about_ids(columns: list[_Column]) -> Iterator[str]:
    if foreign := [own.name for own in columns if own.name and own.ids and not own.is_named_for_ids]:
        yield f"The numbers under {quoted(foreign)} were taken for the ids in your ratings."
    elif len(columns) > 1 and len(columns[0].cells) > 1 and not columns[0].name:
        yield f"Ids were taken from {len(columns)} columns."
