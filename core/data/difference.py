"""The few ratings in which two data sets differ. With those, either one can be made from the other."""

import weakref
from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Indices, Mask, starts_of
from core.data.catalogue import Catalogue
from core.data.dataset import Dataset
from core.data.labels import Labels
from core.data.ratings import Ratings


@dataclass(frozen=True, eq=False)
class Remainder:
    """What one data set holds besides the ratings that it shares with another."""

    places: Indices  # where its unshared ratings stand among all of its ratings
    user_of: Indices  # for each of those
    ratings: Ratings  # with its ids and scale, but only those values
    catalogue: Catalogue
    whole: "weakref.ref[Dataset]"  # the data set itself, for as long as something else keeps it

    @classmethod
    def of(cls, dataset: Dataset, is_shared: Mask) -> "Remainder":
        ratings, places = dataset.ratings, np.flatnonzero(~is_shared)
        unshared = replace(
            ratings,
            starts=np.empty(0, np.int64),
            item_of=ratings.item_of[places],
            values=ratings.values[places],
            times=None if ratings.times is None else ratings.times[places],
        )
        user_of = np.searchsorted(ratings.starts, places, "right") - 1
        return cls(places, user_of, unshared, dataset.catalogue, weakref.ref(dataset))

    def completed(self, other: Dataset, others_remainder: "Remainder") -> Dataset:
        """The whole data set again, with the shared ratings taken from the other one."""
        if (whole := self.whole()) is not None:
            return whole
        ours, theirs = self.ratings, other.ratings
        slots = self.places - np.arange(len(self.places))

        def merged(of_other: np.ndarray, unshared: np.ndarray) -> np.ndarray:
            shared = np.delete(of_other, others_remainder.places).astype(unshared.dtype, copy=False)
            return np.insert(shared, slots, unshared)

        user_of = merged(np.repeat(_positions(theirs.users, ours.users), theirs.activity), self.user_of)
        ratings = replace(
            ours,
            starts=starts_of(np.bincount(user_of, minlength=len(ours.users))),
            item_of=merged(_positions(theirs.items, ours.items)[theirs.item_of], ours.item_of),
            values=merged(theirs.values, ours.values),
            times=None if theirs.times is None or ours.times is None else merged(theirs.times, ours.times),
        )
        return Dataset(ratings, self.catalogue)


def remainders(first: Dataset, second: Dataset) -> tuple[Remainder, Remainder]:
    """Of two data sets that both have times, or both have none."""
    one, other = first.ratings, second.ratings
    width = len(other.items)
    users = np.repeat(_positions(one.users, other.users), one.activity)
    items = _positions(one.items, other.items)[one.item_of]
    # Both are sorted by user and then item, so each cell of the first can be looked up in the second.
    other_cells = np.repeat(np.arange(len(other.users)) * width, other.activity) + other.item_of
    cells = np.where((users >= 0) & (items >= 0), users * width + items, -1)
    places = np.searchsorted(other_cells, cells)
    is_shared = (np.append(other_cells, -2)[places] == cells) & (np.append(other.values, 0)[places] == one.values)
    if one.times is not None and other.times is not None:
        is_shared &= np.append(other.times, 0)[places] == one.times
    is_shared_by_other = np.zeros(len(other), dtype=bool)
    is_shared_by_other[places[is_shared]] = True
    return Remainder.of(first, is_shared), Remainder.of(second, is_shared_by_other)


def _positions(ids: Labels, among: Labels) -> Indices:
    return np.arange(len(ids)) if ids is among else among.positions(ids)
