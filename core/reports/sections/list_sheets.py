"""Every entry of every list, and what each member gets from them."""

import math
from collections.abc import Iterator

import numpy as np

from core import progress
from core.aggregation import METHODS
from core.lists import GroupLists
from core.reports.content.lists import LIST_COLUMNS, list_rows
from core.reports.satisfaction import satisfaction
from core.reports.sections.list_remarks import changes, remarks
from core.reports.sections.scope import Scope
from core.reports.tables import Cell, Column, Table

Row = tuple[Cell, ...]

_MOST_SERVINGS = 100_000  # members times methods; past it only the leading method's are listed
_MOST_OF_A_GROUP = 1000  # where even those are too many
_WHOSE = Column("Group"), Column("Method")


def every_list(scope: Scope) -> Iterator[Table]:
    groups = scope.findings.groups
    is_small = len(groups.members) * len(scope.methods) <= _MOST_SERVINGS
    serving = scope.methods if is_small else scope.leading_methods[:1]
    most = None if len(groups.members) <= _MOST_SERVINGS else _MOST_OF_A_GROUP
    entries: list[Row] = []
    summaries: list[Row] = []
    servings: list[Row] = []
    is_partial = False
    for place in progress.counted(range(len(groups)), "Making the lists"):
        lists = scope.lists(place)
        for key in scope.methods:
            entries += _entries(lists, key)
            summaries.append(_summary(lists, key))
        for key in serving:
            servings += (own := _servings(lists, key, most))
            is_partial |= len(own) < len(lists.group)

    columns: tuple[Column, ...] = (*LIST_COLUMNS, Column("Based on"))
    columns += (Column("Rank without variety", 0),) if scope.findings.plan.lists.variety else ()
    yield Table("Lists", columns, entries, "A blank score belongs to a method that gives only an order.")
    figures = Column("Entries", 0), Column("More that tie with the last", 0), Column("Minimum raters", 0)
    note = "A row for each list: its ties, and why it is short if it is."
    yield Table("List notes", (*_WHOSE, *figures, Column("Notes")), summaries, note)
    figures = Column("Items rated", 0), Column("Items predicted", 0), Column("Items liked", 0)
    note = "What each list holds for each member, the least well served first. Likes and means include predictions."
    note += "" if serving == scope.methods else f" With so many members, only {METHODS[serving[0]].name} is here."
    if is_partial:
        note += " Predictions for a very large group are for a random sample of its members."
        note += f" No group has more than its {most:,} least well served here." if most else ""
    yield Table("Who gets what", (*_WHOSE, Column("User"), *figures, Column("Mean rating", 2)), servings, note)


def _entries(lists: GroupLists, key: str) -> list[Row]:
    made, basis = lists.of(key), "Predicted ratings" if lists.settings.predictor_of(key) else "Given ratings"
    rows: list[Row] = [(*row, basis) for row in list_rows(lists.dataset, lists.group, [made])]
    if lists.settings.variety is None:
        return rows
    base_ranks = {item: rank for rank, item in enumerate(lists.base(key).items.tolist(), start=1)}
    return [(*row, base_ranks.get(item)) for row, item in zip(rows, made.items.tolist(), strict=True)]


def _summary(lists: GroupLists, key: str) -> Row:
    made = lists.of(key)
    said = " ".join(remarks(lists, made) + changes(lists, made))
    return lists.group.key, METHODS[key].name, len(made), made.tied, lists.candidates(key).min_raters, said


def _servings(lists: GroupLists, key: str, most: int | None) -> list[Row]:
    own, ratings, name = satisfaction(lists, key), lists.dataset.ratings, METHODS[key].name
    predicted = own.is_predicted.sum(axis=1)
    counts = np.column_stack((np.isfinite(own.stars).sum(axis=1) - predicted, predicted, own.is_liked.sum(axis=1)))
    means = [None if math.isnan(stars) else ratings.scale.from_stars(stars) for stars in own.means[:most].tolist()]
    figures = zip(own.members[:most].tolist(), counts[:most].tolist(), means, strict=True)
    return [(lists.group.key, name, ratings.users[member], *row, mean) for member, row, mean in figures]
