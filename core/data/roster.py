"""Who belongs together, by id. Unlike positions, that holds whatever ratings there are."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Indices, Mask, starts_of
from core.data.labels import Labels

NO_GROUP = ""  # the key of those who were asked for, but whose group is not known


@dataclass(frozen=True, eq=False)
class Roster:
    """Group g's members stand from `starts[g]` to `starts[g + 1]` in `members` and `weights`."""

    keys: Labels
    names: Labels
    starts: Indices
    members: Labels
    weights: Floats

    @classmethod
    def of(cls, rows: Iterable[tuple[str, str, float]]) -> "Roster":
        """From rows of a group's key, a member's id and their weight."""
        keys, members, weights = tuple(zip(*rows, strict=True)) or ((), (), ())
        distinct = Labels.of(dict.fromkeys(keys))
        names = Labels.of([""] * len(distinct))
        return cls._packed(
            distinct, names, distinct.positions(keys), Labels.of(members), np.array(weights, dtype=float)
        )

    @classmethod
    def _packed(cls, keys: Labels, names: Labels, group_of: Indices, members: Labels, weights: Floats) -> "Roster":
        order, sizes = np.argsort(group_of, kind="stable"), np.bincount(group_of, minlength=len(keys))
        used = np.flatnonzero(sizes)
        return cls(keys.take(used), names.take(used), starts_of(sizes[used]), members.take(order), weights[order])

    def __len__(self) -> int:
        return len(self.members)

    @property
    def group_of(self) -> Indices:
        return np.repeat(np.arange(len(self.keys)), np.diff(self.starts))

    def members_of(self, key: str) -> tuple[str, ...]:
        group = self.keys.position(key)
        return () if group is None else tuple(self.members.take(np.arange(*self.starts[group : group + 2])))

    def only(self, kept: Mask) -> "Roster":
        """With some of its members. A group that has none of them goes."""
        places = np.flatnonzero(kept)
        return self._packed(
            self.keys, self.names, self.group_of[places], self.members.take(places), self.weights[places]
        )

    def __add__(self, other: "Roster") -> "Roster":
        """The other's members join the group with their key, which keeps its name."""
        if not other:
            return self
        places = self.keys.positions(other.keys)
        places = np.where(places >= 0, places, len(self.keys) + np.arange(len(places)))
        return self._packed(
            self.keys + other.keys,
            self.names + other.names,
            np.concatenate((self.group_of, places[other.group_of])),
            self.members + other.members,
            np.concatenate((self.weights, other.weights)),
        )


NOBODY = Roster.of([])
