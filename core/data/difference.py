"""The few rows in which two data sets, or two logs, differ. With those, either one can be made from the other."""

import weakref
from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from core.arrays import Indices, Mask, runs, starts_of
from core.data.catalogue import Catalogue
from core.data.dataset import Dataset
from core.data.events import Events
from core.data.labels import Labels
from core.data.ratings import Ratings
from core.data.splicing import Splice, users_at

_COMPARED_AT_ONCE = 50_000  # ratings


@dataclass(frozen=True, eq=False)
class Remainder:
    """What one data set holds besides the ratings that it shares with another."""

    places: Indices  # where its unshared ratings stand among all of its ratings
    user_of: Indices  # for each of those
    ratings: Ratings  # with its ids and scale, but only those values
    catalogue: Catalogue
    log: "LogRemainder | None"  # None if both have the same events
    whole: "weakref.ref[Dataset]"  # the data set itself, for as long as something else keeps it

    @classmethod
    def of(cls, dataset: Dataset, places: Indices, log: "LogRemainder | None") -> "Remainder":
        ratings = dataset.ratings
        unshared = replace(
            ratings,
            starts=np.empty(0, np.int64),
            item_of=ratings.item_of[places],
            values=ratings.values[places],
            times=None if ratings.times is None else ratings.times[places],
        )
        return cls(places, users_at(ratings, places), unshared, dataset.catalogue, log, weakref.ref(dataset))

    def completed(self, other: Dataset, others_remainder: "Remainder") -> Dataset:
        """The whole data set again, with the shared ratings taken from the other one."""
        if (whole := self.whole()) is not None:
            return whole
        ours, theirs, removed = self.ratings, other.ratings, others_remainder.places
        if ours.users is not theirs.users or ours.items is not theirs.items:
            theirs, removed = _under_ids_of(ours, theirs, removed), removed[:0]
        among_shared = self.places - np.arange(len(self.places))
        before = among_shared + (removed - np.arange(len(removed))).searchsorted(among_shared, "right")
        ratings = Splice(removed, before).of_ratings(theirs, self.user_of, ours)
        events = self.log.completed(other.events) if self.log and other.events is not None else other.events
        return Dataset(ratings, self.catalogue, events)


def _under_ids_of(ours: Ratings, theirs: Ratings, unshared: Indices) -> Ratings:
    """Their ratings without the unshared ones, by the positions that their people and items have in ours."""
    user_of = np.delete(np.repeat(_positions(theirs.users, ours.users), theirs.activity), unshared)
    return replace(
        ours,
        starts=starts_of(np.bincount(user_of, minlength=len(ours.users))),
        item_of=_positions(theirs.items, ours.items).astype(ours.item_of.dtype)[np.delete(theirs.item_of, unshared)],
        values=np.delete(theirs.values, unshared),
        times=None if theirs.times is None else np.delete(theirs.times, unshared),
    )


def remainders(
    first: Dataset, second: Dataset, people: Collection[str] = (), items: Collection[str] = ()
) -> tuple[Remainder, Remainder]:
    """What is left of each without the rows that they share. Both have times, or both have none.

    The names of these `people` and `items` may have passed to others.
    """
    one, other = first.ratings, second.ratings
    ours, theirs = _unshared(one, other)
    our_log, their_log = _log_remainders(first.events, second.events, people, items)
    return Remainder.of(first, ours, our_log), Remainder.of(second, theirs, their_log)


def _unshared(one: Ratings, other: Ratings) -> tuple[Indices, Indices]:
    """The positions in each of the ratings that the other lacks."""
    ours, theirs = _in_doubt(one, other)
    rows = _positions(one.users, other.users)[users_at(one, ours)]
    columns = _positions(one.items, other.items)[one.item_of[ours]]
    cells = np.where((rows >= 0) & (columns >= 0), rows * len(other.items) + columns, -1)
    other_cells = users_at(other, theirs) * len(other.items) + other.item_of[theirs]
    here = np.flatnonzero(cells <= other_cells.max(initial=-2))
    there = other_cells.searchsorted(cells[here])
    is_same = (cells[here] == other_cells[there]) & (one.values[ours[here]] == other.values[theirs[there]])
    if one.times is not None and other.times is not None:
        is_same &= one.times[ours[here]] == other.times[theirs[there]]
    return np.delete(ours, here[is_same]), np.delete(theirs, there[is_same])


@dataclass(frozen=True, eq=False)
class LogRemainder:
    """What one log holds besides the events that it shares with another, after a renaming or a removal."""

    events: Events  # with all its ids
    people: frozenset[str]  # whose events are not shared
    items: frozenset[str]

    def completed(self, other: Events) -> Events:
        shared = other.take(~_are_of(other, self.people, self.items))
        return Events.joined([shared, self.events], self.events.users, self.events.items)


def _log_remainders(
    first: Events | None, second: Events | None, people: Collection[str], items: Collection[str]
) -> tuple[LogRemainder | None, LogRemainder | None]:
    if first is None or second is None or first is second:
        return None, None
    people = frozenset({*people, *({*first.users} ^ {*second.users})})
    items = frozenset({*items, *({*first.items} ^ {*second.items})})
    one, other = (LogRemainder(log.take(_are_of(log, people, items)), people, items) for log in (first, second))
    return one, other


def _are_of(events: Events, people: Collection[str], items: Collection[str]) -> Mask:
    of_people = np.isin(events.user_of, events.users.positions(people))
    return of_people | np.isin(events.item_of, events.items.positions(items))


def _in_doubt(one: Ratings, other: Ratings) -> tuple[Indices, Indices]:
    """The positions in each, without the runs of people whose ratings are the same in both."""
    if one.users is not other.users or one.items is not other.items:
        return np.arange(len(one)), np.arange(len(other))
    pairs = (one.item_of, other.item_of), (one.values, other.values), (one.times, other.times)

    def are_same(first: int, end: int) -> bool:
        here, there = (slice(ratings.starts[first], ratings.starts[end]) for ratings in (one, other))
        return np.array_equal(one.activity[first:end], other.activity[first:end]) and all(
            ours is None or theirs is None or (ours is theirs and here == there) or (ours[here] == theirs[there]).all()
            for ours, theirs in pairs
        )

    edges = np.unique([*one.starts.searchsorted(range(0, len(one), _COMPARED_AT_ONCE)), len(one.users)])
    differs = np.array([not are_same(*run) for run in pairwise(edges)], dtype=bool)
    ours, theirs = (runs(ratings.starts[edges], np.flatnonzero(differs))[0] for ratings in (one, other))
    return ours, theirs


def _positions(ids: Labels, among: Labels) -> Indices:
    return np.arange(len(ids)) if ids is among else among.positions(ids)
