"""The members who judge lists, and what can be worked out once for all the lists that they judge."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats, Indices, Mask, places_among, runs
from core.data import Groups
from core.memo import Remembering
from core.metrics.holdout import Holdout

_DISTANCES_AT_ONCE = 3_000_000
_CELLS_IN_A_BLOCK = 1_000_000


class Judges(Remembering):
    """The members who have hidden ratings. A *seat* is one member of one group, so a user in two groups has two."""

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
        """Seats x k: the member's kept rating of each listed item, or 0."""
        return self._look_up([kept for kept, _ in self._stars], lists)

    def hidden_stars(self, lists: Indices) -> Floats:
        return self._look_up([hidden for _, hidden in self._stars], lists)

    def distances_within(self, lists: Indices) -> Floats:
        """Groups x k x k: the distances between listed items. They are NaN where undefined, and for padding."""
        pairs = zip(self._distances[0], (block.places(lists) for block in self._blocks), strict=True)
        return np.concatenate([table[places[:, :, None], places[:, None]] for table, places in pairs])

    def distances_to_rated(self, lists: Indices) -> tuple[Floats, Floats]:
        """Seats x k, twice: the summed distance to the items that the member rated, and how many of those count."""
        _, sums, rated_with_distance, has_distance = self._distances
        return self._look_up(sums, lists), rated_with_distance[:, None] * has_distance[lists][self.group_of]

    def _look_up(self, tables: Sequence[Floats], lists: Indices) -> Floats:
        return np.concatenate([block.look_up(table, lists) for block, table in zip(self._blocks, tables, strict=True)])

    @cached_property
    def _blocks(self) -> list["_Block"]:
        """The groups in blocks. Groups list much the same items, so many small ones share their tables."""
        listed = np.hstack(self._lists)
        blocks = []
        first = 0
        is_in = np.zeros(len(self.holdout.in_genre) + 1, dtype=bool)
        for group, row in enumerate(listed, 1):
            is_in[row] = True
            item_count = np.count_nonzero(is_in)
            seats = slice(self._starts[first], self._starts[group])
            if item_count * max(item_count, seats.stop - seats.start) > _CELLS_IN_A_BLOCK or group == len(listed):
                items = np.flatnonzero(is_in[:-1])
                blocks.append(_Block(slice(first, group), self.user_of[seats], self.group_of[seats] - first, items))
                is_in[...], first = False, group
        return blocks

    @cached_property
    def _stars(self) -> list[list[Floats]]:
        """For each block, the kept stars and the hidden ones."""
        tables = self.holdout.kept.ratings.matrix(), self.holdout.matrix
        return [
            [np.pad(table[block.users][:, block.items].toarray(), ((0, 0), (0, 1))) for table in tables]
            for block in self._blocks
        ]

    @cached_property
    def _distances(self) -> tuple[list[Floats], list[Floats], Floats, Mask]:
        """By block, the distances between items and their sums over each member's ratings; then which ones exist."""
        kept, blocks = self.holdout.kept, self._blocks
        has_distance = np.append(kept.catalogue.in_genre.any(axis=1) | (not kept.has_genres), False)
        listed = np.unique(np.concatenate([block.items for block in blocks]))
        rated = kept.ratings.matrix(np.ones(len(kept.ratings)))
        others = np.union1d(np.flatnonzero(np.bincount(rated[self.user_of].indices)), listed)
        profiles = [rated[block.users][:, others] for block in blocks]
        between: list[Floats] = [np.full((len(block.items) + 1,) * 2, np.nan) for block in blocks]
        sums: list[Floats] = [np.zeros((len(block.users), len(block.items) + 1)) for block in blocks]
        for items in np.array_split(listed, len(listed) * len(others) // _DISTANCES_AT_ONCE + 1) if len(listed) else ():
            to_all = kept.distances(others, items)
            defined = np.nan_to_num(to_all) if kept.has_genres else to_all
            for block, profile, table, totals in zip(blocks, profiles, between, sums, strict=True):
                span = slice(*block.items.searchsorted((items[0], items[-1] + 1)))
                columns = items.searchsorted(block.items[span])
                table[:-1, span] = to_all.take(others.searchsorted(block.items), axis=0).take(columns, axis=1)
                # Picking the columns first pays only for many members.
                is_crowd = profile.nnz > len(others)
                summed = profile @ defined.take(columns, axis=1) if is_crowd else (profile @ defined)[:, columns]
                totals[:, span] = summed
        return between, sums, rated[self.user_of] @ has_distance[:-1], has_distance


@dataclass(frozen=True, eq=False)
class _Block:
    """Consecutive groups, and every item that any of their lists holds. Its tables end in a blank, for the padding."""

    groups: slice
    users: Indices  # of its seats
    group_of: Indices  # each seat's, from the block's first
    items: Indices

    def places(self, lists: Indices) -> Indices:
        return self._place_of.take(lists[self.groups])

    @cached_property
    def _place_of(self) -> Indices:
        """Each item's place in the block's tables, and last that of the padding."""
        return places_among(np.append(self.items, -1), self.items.max(initial=0) + 2)

    def look_up(self, table: Floats, lists: Indices) -> Floats:
        """Seats x k: each listed item's value in a table of seats x items."""
        rows = np.arange(0, table.size, table.shape[1])[:, None]
        return table.take(self.places(lists).take(self.group_of, axis=0) + rows)
