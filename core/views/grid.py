"""The ratings as a grid of people x items. Cells are looked up as they come into view."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from core.data import Dataset, Group, Groups, ValueKind, natural_order
from core.data.edits import Edits, RatingEdit
from core.errors import InputError
from core.reading.exports.own_grid import corner
from core.rules import Rules
from core.rules.rules import IN_THE_RATINGS
from core.words import count_of

VETO = "Veto"
MOST_SHOWN_WHOLE = 200  # people, or items
_MOST_EXPORTED = 5_000_000  # cells
_MOST_COLUMNS = 16_383  # beside the names, in a sheet of Excel


@dataclass(frozen=True, eq=False)
class Grid:
    dataset: Dataset
    edits: Edits
    vetoes: frozenset[tuple[str, str]]
    vetoes_of_file: frozenset[tuple[str, str]]
    people: list[str]
    items: list[str]
    others: frozenset[str]  # people without ratings, shown or not

    def name_of(self, item: str) -> str:
        position = self.dataset.item_ids.position(item)
        return item if position is None else self.dataset.titles[position]

    def text(self, user: str, item: str) -> str:
        if (user, item) in self.vetoes:
            return VETO
        return self.text_of(self.dataset.ratings.value_of(user, item))

    def text_of(self, value: float | None) -> str:
        return "" if value is None else "Yes" if self.dataset.ratings.kind is ValueKind.PRESENCE else f"{value:.10g}"

    def files_answer(self, edit: RatingEdit) -> str:
        return VETO if edit.was_veto else self.text_of(edit.was)

    def about(self, edit: RatingEdit) -> str:
        was = self.files_answer(edit) or "no rating"
        return (
            f"The file has since been answered with {was}. Your edit stands."
            if edit.clashes
            else f"The file has {was}."
        )

    @property
    def hint(self) -> str:
        if not (self.people and self.items):
            return "Add the people and what they choose among, or paste a table with its names from a spreadsheet."
        what = {
            ValueKind.RATINGS: f"a rating from {self.dataset.ratings.scale}",
            ValueKind.COUNTS: "a count",
            ValueKind.PRESENCE: "Yes",
        }[self.dataset.ratings.kind]
        waiting = " The other pages open once two people have ratings." * (len(self.dataset.ratings.users) < 2)
        return f"Type {what}, or V for a veto. An empty cell is a gap.{waiting}"

    @property
    def clash_notice(self) -> str:
        clashes = sum(own.clashes for own in self.edits.ratings)
        said = f"The file has a newer answer for {count_of(clashes, 'cell')} that you edited."
        return f"{said} Type over a red cell to keep yours, or right-click it to take the file's." * bool(clashes)

    def as_table(self, is_empty: bool) -> tuple[list[str], Iterator[list[str | float]]]:
        """A header and rows that open again as these ratings. Empty, it is a sheet to send round."""
        if len(self.people) * len(self.items) > _MOST_EXPORTED or len(self.items) > _MOST_COLUMNS:
            raise InputError(
                f"A grid is exported with up to {_MOST_COLUMNS:,} items and {_MOST_EXPORTED:,} cells. "
                "Choose a smaller group, or search to narrow it."
            )
        ratings, names = self.dataset.ratings, list(map(self.name_of, self.items))
        uses = Counter(map(str.casefold, names))
        names = [
            name if uses[name.casefold()] == 1 else f"{name} ({item})"
            for name, item in zip(names, self.items, strict=True)
        ]
        columns, values = ratings.items.positions(self.items), ratings.on_scale

        def row(user: str) -> list[str | float]:
            given = {}
            if not is_empty and (at := ratings.users.position(user)) is not None:
                span = slice(*ratings.starts[at : at + 2])
                given = dict(zip(ratings.item_of[span].tolist(), values[span].tolist(), strict=True))
            cells = (
                VETO if (user, item) in self.vetoes and not is_empty else _plain(given.get(column))
                for item, column in zip(self.items, columns.tolist(), strict=True)
            )
            return [user, *cells]

        return [corner(ratings.scale), *names], map(row, self.people)


def _plain(value: float | None) -> str | float:
    return "" if value is None else int(value) if value.is_integer() else value


def grid_of(dataset: Dataset, edits: Edits, rules: Rules, groups: Groups, group: Group | None, query: str = "") -> Grid:
    """Of everybody, or on large data of the group. A query narrows the side on which it finds something."""
    ratings, others = dataset.ratings, frozenset((*groups.unrated.members, *edits.people.added))
    if group is not None and len(ratings.users) > MOST_SHOWN_WHOLE:
        members, people = group.members, _merged(list(ratings.users.take(group.members)), group.unrated)
    else:
        members, people = np.arange(len(ratings.users)), _merged(list(ratings.users), tuple(others))
    if len(dataset.item_ids) <= MOST_SHOWN_WHOLE:
        items = _merged(list(ratings.items), tuple(dataset.catalogue.unrated.ids))
    else:
        rated = np.flatnonzero(np.bincount(ratings.item_of[ratings.of_users(members)[0]]))
        typed = (*edits.items.added, *(own.item for own in edits.ratings))
        items = _merged(
            list(ratings.items.take(rated)), [own for own in typed if dataset.item_ids.position(own) is not None]
        )
    if query:
        titled = set(dataset.item_ids.take(dataset.titles.containing(query)))
        found = (
            [user for user in people if query.casefold() in user.casefold()],
            [own for own in items if own in titled],
        )
        people, items = (found[0] or people, found[1] or items) if any(found) else found
    vetoes = frozenset(pair for rule in rules.essence.vetoes for pair in rule.pairs)
    of_file = frozenset(pair for rule in rules.vetoes if rule.origin == IN_THE_RATINGS for pair in rule.pairs)
    return Grid(dataset, edits, vetoes, of_file, people, items, others)


def _merged(in_order: list[str], more: Sequence[str]) -> list[str]:
    """In id order, so that a row does not move when it gets its first rating."""
    both = list(dict.fromkeys((*in_order, *more)))
    return both if len(both) == len(in_order) else [both[at] for at in natural_order(both)]
