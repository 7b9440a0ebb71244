"""The members who judge lists, and what can be worked out once for all the lists that they judge."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from core.arrays import Floats, Indices, runs
from core.data import Groups
from core.memo import Remembering
from core.metrics.holdout import Holdout

_DISTANCES_AT_ONCE = 5_000_000


class Judges(Remembering):
    """A *seat* is one member of one group, so a user in two groups has two. Only those with hidden ratings sit."""

    def __init__(self, holdout: Holdout, groups: Groups, lists: Sequence[Indices]) -> None:
        """`lists` holds every groups x length table of items that will be judged; -1 pads a short list."""
        self.holdout, self.groups = holdout, groups
        sits = np.diff(holdout.starts)[groups.members] > 0
        self.user_of = groups.members[sits]
        self.group_of = np.repeat(np.arange(len(groups)), groups.sizes)[sits]
        self._starts = self.group_of.searchsorted(np.arange(len(groups) + 1))
        self.wanted = holdout.wanted[self.user_of]
        self._lists = lists

    @cached_property
    def hidden(self) -> tuple[Indices, Indices]:
        """The positions of the seats' hidden ratings, and the seat of each."""
        positions, lengths = runs(self.holdout.starts, self.user_of)
        return positions, np.repeat(np.arange(len(self.user_of)), lengths)

    def by_group(self, values: Floats, combine: np.ufunc = np.add, empty: float = 0) -> Floats:
        """Combine the last axis, of seats, into one value for each group."""
        is_seated = np.diff(self._starts) > 0
        combined = np.full((*values.shape[:-1], len(self.groups)), empty, dtype=np.float64)
        combined[..., is_seated] = combine.reduceat(values, self._starts[:-1][is_seated], axis=-1)
        return combined

    def kept_stars(self, lists: Indices) -> Floats:
        """Seats x k; 0 where the member has no such rating."""
        return self._look_up(self._narrowed[0], lists)

    def hidden_stars(self, lists: Indices) -> Floats:
        return self._look_up(self._narrowed[1], lists)

    def distances_within(self, lists: Indices) -> Floats:
        """Groups x k x k. NaN where undefined, and for padding."""
        between, _ = self._distances
        places = self._places(lists)
        return np.array([table[own[:, None], own] for table, own in zip(between, places, strict=True)])

    def distances_to_rated(self, lists: Indices) -> tuple[Floats, Floats]:
        """Seats x k, twice: the summed distance to the items that the member rated, and how many of those count."""
        _, to_rated = self._distances
        both = np.concatenate([table[:, :, own] for table, own in zip(to_rated, self._places(lists), strict=True)], 1)
        return both[0], both[1]

    @cached_property
    def _listed(self) -> list[Indices]:
        """For each group, every item that any of its lists holds."""
        return [np.unique(row[row >= 0]) for row in np.hstack(self._lists)]

    @cached_property
    def _narrowed(self) -> list[list[Floats]]:
        """The kept stars and the hidden ones: for each group, members x its listed items."""
        return [
            [
                np.pad(table[self._seated(group)][:, listed].toarray(), ((0, 0), (0, 1)))
                for group, listed in enumerate(self._listed)
            ]
            for table in (self.holdout.kept.ratings.matrix(), self.holdout.matrix)
        ]

    def _seated(self, group: int) -> Indices:
        return self.user_of[self._starts[group] : self._starts[group + 1]]

    def _look_up(self, tables: list[Floats], lists: Indices) -> Floats:
        return np.concatenate([table[:, own] for table, own in zip(tables, self._places(lists), strict=True)])

    def _places(self, lists: Indices) -> Iterator[Indices]:
        """Padding gets the place -1, for which the tables end in a blank."""
        return (
            np.where(row >= 0, listed.searchsorted(row), -1) for listed, row in zip(self._listed, lists, strict=True)
        )

    @cached_property
    def _distances(self) -> tuple[list[Floats], list[Floats]]:
        kept = self.holdout.kept
        others = np.union1d(kept.ratings.item_of[kept.ratings.of_users(self.user_of)[0]], np.concatenate(self._listed))
        rated = kept.ratings.matrix(np.ones(len(kept.ratings)))[:, others]
        between, to_rated = [], []
        for batch, items in self._batches(len(others)):
            to_all = kept.distances(items, others)
            for group in batch:
                listed, profiles = self._listed[group], rated[self._seated(group)]
                own = to_all[items.searchsorted(listed)]
                between.append(np.pad(own[:, others.searchsorted(listed)], (0, 1), constant_values=np.nan))
                defined = ~np.isnan(own.T)
                sums = profiles @ np.where(defined, own.T, 0)
                counts = np.outer(profiles @ defined.any(axis=1), defined.any(axis=0))
                to_rated.append(np.pad([sums, counts], ((0, 0), (0, 0), (0, 1))))
        return between, to_rated

    def _batches(self, others: int) -> Iterator[tuple[list[int], Indices]]:
        """Groups list much the same items, so those items' distances are worked out for many groups at once."""
        batch: list[int] = []
        items: Indices = np.empty(0, dtype=np.int64)
        for group, listed in enumerate(self._listed):
            batch.append(group)
            items = np.union1d(items, listed)
            if len(items) * others > _DISTANCES_AT_ONCE or group == len(self.groups) - 1:
                yield batch, items
                batch, items = [], items[:0]
