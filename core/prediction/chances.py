"""The one interface to what each person is likely to take. Groups, their lists and people's lists are made from it."""

from typing import Protocol

import numpy as np

from core.arrays import Floats, Indices, Mask, Sparse, places_among
from core.data import Ratings


class Chances(Protocol):
    """An item's appeal to a person is their chance of taking it, times how much that person counts."""

    items: Indices  # the ascending items that the model links with people's tastes
    ceilings: Floats  # for every item outside `items`, its greatest appeal to anyone who has not had it
    repeats: "Sparse | None"  # people x all items: the appeal of what they have had. None if that has no appeal
    stakes: Floats | None  # for each person, the appeal of all items together. None if the model does not tell

    def appeal(self, users: Indices, items: Indices, only_these: bool = False) -> Floats:
        """A new table of people x ascending items.

        With `only_these` it is far quicker for a few items, but the figures compare only within a person's row.
        """


def columns_of(table: Floats, places: Indices) -> Floats:
    """The table's columns at these ascending places. All of them need no copy."""
    return table if len(places) == table.shape[1] else table.take(places, axis=1)


def for_all_items(of_linked: Floats, is_linked: Mask, others: Floats) -> Floats:
    """People x items, from the table of the linked ones, and from a value for each of the others."""
    if not len(others):
        return of_linked
    # Taking columns is several times quicker than assigning to them.
    table = np.hstack((np.tile(others.astype(of_linked.dtype), (len(of_linked), 1)), of_linked))
    return table.take(np.argsort(np.argsort(is_linked, kind="stable")), axis=1)


def with_what_they_had(
    appeal: Floats, ratings: Ratings, users: Indices, items: Indices, repeats: "Sparse | None" = None
) -> Floats:
    """The table of people x items, overwritten where they have had the item. `repeats` has the ratings' cells."""
    positions, rows = ratings.of_users(users)
    places = places_among(items, len(ratings.items)).take(ratings.item_of.take(positions))
    is_listed = np.flatnonzero(places >= 0)
    appeal[rows[is_listed], places[is_listed]] = 0 if repeats is None else repeats.data[positions[is_listed]]
    return appeal
