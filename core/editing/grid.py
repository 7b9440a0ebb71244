"""The ratings as a grid of people x items. Cells are looked up as they come into view."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from core.arrays import Indices
from core.data import Attribute, Dataset, Group, Groups, Labels, ValueKind
from core.data.edits import Edits, RatingEdit
from core.data.identity import familiar_names
from core.data.labels import merged_ids
from core.errors import InputError
from core.lists.purpose import Purpose
from core.meetings.head_counts import PLAYERS, usual_columns
from core.reading.cells import YES
from core.reading.exports.own_grid import corner, corner_to_fill_in, item_cell, person_cell
from core.rules import Rules
from core.words import count_of

VETO = "Veto"
AMOUNTS = "minutes", "pages", "price"
MOST_SHOWN_WHOLE = 200  # people, or items
_MOST_AT_A_GLANCE = 20  # people, or items
_MOST_EXPORTED = 5_000_000  # cells
_MOST_COLUMNS = 16_383  # beside the names, in a sheet of Excel


@dataclass(frozen=True, eq=False)
class Grid:
    dataset: Dataset
    edits: Edits
    vetoes: frozenset[tuple[str, str]]
    vetoes_of_file: frozenset[tuple[str, str]]
    people: list[str]
    rows: Indices  # the position of each of them in the ratings, or -1
    items: list[str]
    others: frozenset[str]  # people without ratings, shown or not
    is_narrowed: bool  # by a query
    is_of_group: bool  # the data is too large to show everybody

    def name_of(self, user: str) -> str:
        """What the person is called here, as at meetings."""
        return self._names.get(user, user) if "@" in user else user

    @cached_property
    def _names(self) -> dict[str, str]:
        return familiar_names((*self.others, *self.dataset.ratings.users))

    def text(self, user: str, item: str) -> str:
        if (user, item) in self.vetoes:
            return VETO
        return self.text_of(self.dataset.ratings.value_of(user, item))

    def text_of(self, value: float | None) -> str:
        return "" if value is None else YES if self.dataset.ratings.kind is ValueKind.PRESENCE else f"{value:.10g}"

    @cached_property
    def facts(self) -> dict[str, Attribute]:
        """The facts that can be typed, with a row for each item shown: the usual ones, and any from an items file."""
        given = self.dataset.catalogue.attributes.about(Labels.of(self.items))
        spellings = {name.casefold(): name for name in given}
        usual = AMOUNTS if any(usual_columns(given)) and PLAYERS not in spellings else (PLAYERS, *AMOUNTS)
        blank = [""] * len(self.items)
        return {spellings.get(name, name): Attribute.of(name, blank) for name in usual} | given

    def fact(self, row: int, name: str) -> str:
        column = self.facts[name]
        return column.values[column.codes[row]] if column.codes[row] >= 0 else ""

    def files_answer(self, edit: RatingEdit) -> str:
        return VETO if edit.was_veto else self.text_of(edit.was)

    def about(self, edit: RatingEdit) -> str:
        was = self.files_answer(edit) or "no rating"
        if edit.clashes:
            return f"The file has since been answered with {was}. Your edit stands."
        return f"The file has {was}."

    def ratings_given(self) -> list[int]:
        """For each person shown, the number of the items shown that they have rated."""
        ratings, rows = self.dataset.ratings, self.rows
        given = np.zeros(len(rows), dtype=np.int64)
        given[rows >= 0] = ratings.activity[rows[rows >= 0]]
        if self.is_narrowed:
            positions, whose = ratings.of_users(rows[rows >= 0])
            is_hidden = ~np.isin(ratings.item_of[positions], ratings.items.positions(self.items))
            given[rows >= 0] -= np.bincount(whose[is_hidden], minlength=np.count_nonzero(rows >= 0))
        return list(given.tolist())

    @property
    def needs_search(self) -> bool:
        return self.is_narrowed or max(len(self.people), len(self.items)) > _MOST_AT_A_GLANCE

    @property
    def clash_notice(self) -> str:
        clashes = sum(edit.clashes for edit in self.edits.ratings)
        news = f"The file has a newer answer for {count_of(clashes, 'cell')} that you edited."
        return f"{news} Type over a red cell to keep yours, or right-click it to take the file's." if clashes else ""

    def as_table(self, purpose: Purpose | None) -> tuple[list[str], Iterator[list[str | float]]]:
        """A header and rows that open again as these ratings. Without a purpose, it is an empty sheet to send round."""
        if not self._fits(self.items):
            raise InputError(
                f"A grid is exported with up to {_MOST_COLUMNS:,} items and {_MOST_EXPORTED:,} cells. "
                "Choose a smaller group, or search to narrow it."
            )
        ratings, items = self.dataset.ratings, self.items
        with_unrated = _as_added(merged_ids(items, self.dataset.catalogue.unrated.ids), self.edits.items.added)
        if purpose and not self.is_narrowed and self._fits(with_unrated):
            items = with_unrated
        columns = ratings.items.positions(items).tolist()

        def row(user: str) -> list[str | float]:
            if not purpose:
                return [person_cell(user), *[""] * len(items)]
            given = {}
            if (at := ratings.users.position(user)) is not None:
                span = slice(*ratings.starts[at : at + 2])
                given = dict(zip(ratings.item_of[span].tolist(), ratings.values[span].tolist(), strict=True))
            cells = zip(items, map(given.get, columns), strict=True)
            return [person_cell(user), *(self._exported(value, (user, item) in self.vetoes) for item, value in cells)]

        first_cell = corner(ratings, purpose.label) if purpose else corner_to_fill_in(ratings)
        return [first_cell, *(item_cell(item, self.dataset.title_of(item)) for item in items)], map(row, self.people)

    def _fits(self, items: Sequence[str]) -> bool:
        return len(self.people) * len(items) <= _MOST_EXPORTED and len(items) <= _MOST_COLUMNS

    def _exported(self, value: float | None, is_vetoed: bool) -> str | float:
        """What a cell is written as. A plain veto is read as the lowest rating, so any other states its rating."""
        ratings = self.dataset.ratings
        if value is None:
            return f"{VETO} (not rated)" if is_vetoed else ""
        if is_vetoed and value == ratings.scale.low:
            return VETO
        written = YES if ratings.kind is ValueKind.PRESENCE else int(value) if value.is_integer() else value
        return f"{VETO} ({written})" if is_vetoed else written


def _as_added(ids: list[str], added: Sequence[str]) -> list[str]:
    """The ids with those that were added by hand at the end, in that order. So a first rating moves no row."""
    places = {name: place for place, name in enumerate(added)}
    return sorted(ids, key=lambda name: places.get(name, -1))


# A typed rating seldom changes a side, which may have a million entries.
@lru_cache(maxsize=2)
def _side(ids: Labels, positions: bytes, more: frozenset[str], added: tuple[str, ...]) -> tuple[list[str], Indices]:
    """The ids at these packed positions and some more, in the order of the grid, and their positions in that order."""
    side = _as_added(merged_ids(ids.take(np.frombuffer(positions, np.int64)), more), added)
    return side, ids.positions(side)


def grid_of(dataset: Dataset, edits: Edits, rules: Rules, groups: Groups, group: Group | None, query: str = "") -> Grid:
    """The grid of everybody or, on large data, of the group. A query narrows the side that it matches."""
    ratings, others = dataset.ratings, frozenset((*groups.unrated.members, *edits.people.added))
    if group is not None and len(ratings.users) > MOST_SHOWN_WHOLE:
        members, more_people = group.members, frozenset(group.unrated)
    else:
        members, more_people = np.arange(len(ratings.users)), others
    people, rows = _side(ratings.users, members.astype(np.int64).tobytes(), more_people, edits.people.added)
    vetoes = frozenset(pair for rule in rules.essence.vetoes for pair in rule.pairs)
    is_shown = np.full(len(dataset.item_ids), len(dataset.item_ids) <= MOST_SHOWN_WHOLE)
    is_shown[ratings.item_of[ratings.of_users(members)[0]]] = True
    shown = set(people if vetoes else ())
    vetoed = (item for user, item in vetoes if user in shown)
    typed = dataset.item_ids.positions((*edits.items.added, *(edit.item for edit in edits.ratings), *vetoed))
    is_shown[typed[typed >= 0]] = True
    rated, unrated = map(np.flatnonzero, np.split(is_shown, [len(ratings.items)]))
    more_items = frozenset(dataset.catalogue.unrated.ids.take(unrated))
    items, _ = _side(ratings.items, rated.astype(np.int64).tobytes(), more_items, edits.items.added)
    if query:
        titled = set(dataset.item_ids.take(dataset.titles.containing(query)))
        found = (
            [user for user in people if query.casefold() in user.casefold()],
            [item for item in items if item in titled],
        )
        people, items = (found[0] or people, found[1] or items) if any(found) else found
        rows = ratings.users.positions(people)
    is_of_group = len(members) < len(ratings.users)
    return Grid(
        dataset, edits, vetoes, frozenset(rules.vetoes_of_file), people, rows, items, others, bool(query), is_of_group
    )
